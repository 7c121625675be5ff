#include "process/command.h"

#include "lib/base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const spellings[NQ_PLACEHOLDER_COUNT] = {"{cnf}", "{out}", "{proof}"};

static const char *const size_spelling = "{n}";

typedef struct {
    const char *const *spellings, *const *values;
    size_t count;
} replacements;

static bool mentions(const char *const *command, const char *spelling) {
    for (; *command; command++)
        if (strstr(*command, spelling)) return true;
    return false;
}

bool nq_command_uses(const char *const *command, nq_placeholder placeholder) {
    return mentions(command, spellings[placeholder]);
}

bool nq_command_takes_size(const char *const *command) {
    return mentions(command, size_spelling);
}

/* Returns the size with the terminator. Only measures if `out` is NULL. */
static size_t fill_word(const char *word, replacements with, char *out) {
    size_t size = 0;
    while (*word) {
        size_t i = 0;
        while (i < with.count && strncmp(word, with.spellings[i], strlen(with.spellings[i])) != 0)
            i++;
        const bool found = i < with.count;
        const size_t length = found ? strlen(with.values[i]) : 1;
        if (out) memcpy(out + size, found ? with.values[i] : word, length);
        size += length;
        word += found ? strlen(with.spellings[i]) : 1;
    }
    if (out) out[size] = '\0';
    return size + 1;
}

static char **fill(const char *const *command, replacements with) {
    size_t count = 0;
    size_t text_size = 0;
    for (; command[count]; count++) text_size += fill_word(command[count], with, NULL);
    char **words = malloc((count + 1) * sizeof *words + text_size);
    if (!words) return NULL;
    char *text = (char *)(words + count + 1);
    for (size_t i = 0; i < count; i++) {
        words[i] = text;
        text += fill_word(command[i], with, text);
    }
    words[count] = NULL;
    return words;
}

char **nq_command_fill(const char *const *command, const char *const paths[NQ_PLACEHOLDER_COUNT]) {
    return fill(command, (replacements){spellings, paths, NQ_PLACEHOLDER_COUNT});
}

char **nq_command_for_size(const char *const *command, int n) {
    const nq_text size = nq_format_text("%d", n);
    const char *const value = size.text;
    return fill(command, (replacements){&size_spelling, &value, 1});
}

/* NULL if nothing keeps the file from running. */
static const char *obstacle(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) return errno == ENOENT ? "there is no such file" : strerror(errno);
    if (S_ISDIR(file.st_mode)) return "it is a folder";
    return access(path, X_OK) == 0 ? NULL : "it is not executable; try chmod +x";
}

static bool search_path(const char *name, char *path) {
    const char *folders = getenv("PATH");
    if (!folders) folders = "/usr/local/bin:/usr/bin:/bin";
    for (;;) {
        const int length = (int)strcspn(folders, ":");
        const int size =
            snprintf(path, PATH_MAX, "%.*s%s/%s", length, folders, length ? "" : ".", name);
        if (size < PATH_MAX && !obstacle(path)) return true;
        if (!folders[length]) return false;
        folders += length + 1;
    }
}

nqsat_status nq_find_program(const char *name, char path[PATH_MAX], nqsat_error *error) {
    const char *cause = NULL;
    if (strchr(name, '/')) {
        snprintf(path, PATH_MAX, "%s", name);
        cause = obstacle(name);
    } else if (!search_path(name, path)) {
        cause = obstacle(name) ? "it is not on PATH; install it, or give its path"
                               : "it is not on PATH; for the one in this folder, put ./ before it";
    }
    if (!cause) return NQSAT_OK;
    if (strchr(name, ' ') && access(name, F_OK) != 0)
        cause = "no shell splits a command, so write its words without quotes around them";
    return NQ_FAIL(error, NQSAT_SYSTEM_ERROR, "cannot start %s: %s", nq_quote(name).text, cause);
}
