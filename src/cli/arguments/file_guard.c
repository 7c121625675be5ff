#include "cli/arguments/arguments.h"

#include "cli/arguments/commands.h"
#include "cli/runtime/output.h"
#include "tools/certificate/certificate.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A file that the command will replace or make. */
typedef struct {
    nq_option option;
    char path[PATH_MAX];
} written_file;

typedef struct {
    written_file items[2 + NQ_CERTIFICATE_FILES];
    size_t count;
} written_files;

static bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

static bool same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Returns the file's name within its folder, or NULL if there is no such folder. */
static const char *find_folder(char *path, struct stat *folder) {
    char *slash = strrchr(path, '/');
    if (!slash) return stat(".", folder) == 0 ? path : NULL;
    *slash = '\0';
    return stat(slash == path ? "/" : path, folder) == 0 ? slash + 1 : NULL;
}

/* A device or a pipe may be named twice, since writing to it destroys nothing. */
static bool same_file(const char *path, const char *other) {
    struct stat a, b;
    if (stat(path, &a) == 0)
        return S_ISREG(a.st_mode) && stat(other, &b) == 0 && same_inode(&a, &b);
    if (strcmp(path, other) == 0) return true;
    char targets[2][PATH_MAX];
    if (nq_follow_links(path, targets[0]) || nq_follow_links(other, targets[1])) return false;
    const char *name = find_folder(targets[0], &a), *other_name = find_folder(targets[1], &b);
    return name && other_name && strcmp(name, other_name) == 0 && same_inode(&a, &b);
}

static void add_written(written_files *files, const nq_arguments *arguments, nq_option option,
                        const char *name) {
    const char *path = nq_argument(arguments, option);
    if (!path || (!name && is_standard_stream(path))) return;
    assert(files->count < NQ_LENGTH(files->items));
    written_file *file = &files->items[files->count++];
    file->option = option;
    snprintf(file->path, sizeof file->path, "%s%s%s", path, name ? "/" : "", name ? name : "");
}

static void list_written(const nq_arguments *arguments, written_files *files) {
    files->count = 0;
    add_written(files, arguments, NQ_OPTION_OUTPUT, NULL);
    add_written(files, arguments, NQ_OPTION_CHECKPOINT, NULL);
    for (size_t i = 0; i < NQ_CERTIFICATE_FILES; i++)
        add_written(files, arguments, NQ_OPTION_CERTIFICATE, nq_certificate_file_names[i]);
}

static nqsat_status keep_outputs_apart(const written_files *files, nqsat_error *error) {
    for (const written_file *a = files->items; a < files->items + files->count; a++) {
        for (const written_file *b = a + 1; b < files->items + files->count; b++) {
            if (!same_file(a->path, b->path)) continue;
            return NQ_FAIL(error, NQSAT_BAD_INPUT,
                           "%s and %s both name %s; each needs a file of its own",
                           nq_option_spelling(a->option).text, nq_option_spelling(b->option).text,
                           nq_quote(a->path).text);
        }
    }
    return NQSAT_OK;
}

static nqsat_status protect_input(const char *path, const written_files *files,
                                  nqsat_error *error) {
    struct stat input, output;
    const int found = is_standard_stream(path) ? fstat(STDIN_FILENO, &input) : stat(path, &input);
    if (found != 0 || !S_ISREG(input.st_mode)) return NQSAT_OK;
    for (const written_file *file = files->items; file < files->items + files->count; file++) {
        if (stat(file->path, &output) != 0 || !same_inode(&input, &output)) continue;
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "%s would overwrite %s, which is an input of this command; write elsewhere",
                       nq_option_spelling(file->option).text, nq_quote(file->path).text);
    }
    return NQSAT_OK;
}

static nqsat_status guard_setting(const nq_arguments *arguments, nq_setting setting,
                                  const written_files *files, nqsat_error *error) {
    if (!nq_info_of(setting.option).names_input) return NQSAT_OK;
    const char *last = nq_argument(arguments, setting.option);
    if (strcmp(setting.value, last) == 0) return protect_input(last, files, error);
    return NQ_FAIL(error, NQSAT_BAD_INPUT,
                   "%s is given twice, as %s and %s, and only one can be read; run the command "
                   "once for each",
                   nq_option_spelling(setting.option).text, nq_quote(setting.value).text,
                   nq_quote(last).text);
}

nqsat_status nq_guard_files(const nq_arguments *arguments, nqsat_error *error) {
    written_files files;
    list_written(arguments, &files);
    NQ_TRY(keep_outputs_apart(&files, error));
    for (size_t i = 0; i < arguments->setting_count; i++)
        NQ_TRY(guard_setting(arguments, arguments->settings[i], &files, error));
    for (size_t i = 0; i < arguments->operand_count; i++)
        NQ_TRY(protect_input(arguments->operands[i], &files, error));
    for (char **word = arguments->solver; word && *word; word++)
        NQ_TRY(protect_input(*word, &files, error));
    return protect_input("-", &files, error);
}

nqsat_status nq_guard_input(const nq_arguments *arguments, const char *path, nqsat_error *error) {
    written_files files;
    list_written(arguments, &files);
    return protect_input(path, &files, error);
}
