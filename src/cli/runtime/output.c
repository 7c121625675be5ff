#include "cli/runtime/output.h"

#include "cli/runtime/say.h"
#include "cli/runtime/watch.h"
#include "lib/base/text.h"
#include "process/file_writer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SEPARATOR_SLACK = 8 };

static nqsat_status cannot_write(const nq_output *output, int failure, nqsat_error *error) {
    const bool full = failure == ENOSPC || failure == EDQUOT;
    return NQ_FAIL(
        error, NQSAT_SYSTEM_ERROR, "cannot write %s: %s; %s",
        output->path ? nq_quote(output->path).text : "to standard output", strerror(failure),
        full ? "free some space, or write elsewhere with -o" : "choose another place with -o");
}

/* `old` is NULL where there is no file yet. */
static int open_replacement(nq_output *output, const struct stat *old) {
    if (old && access(output->path, W_OK) != 0) return errno;
    char target[PATH_MAX];
    int failure = nq_follow_links(output->path, target);
    if (!failure) failure = nq_draft_open(&output->draft, target);
    if (failure) return failure;
    output->replaces_file = true;
    output->descriptor = output->draft.descriptor;
    if (!old) return 0;
    (void)!fchown(output->descriptor, old->st_uid, old->st_gid);
    fchmod(output->descriptor, old->st_mode & 0777);
    return 0;
}

bool nq_is_open_as(int descriptor, const struct stat *file) {
    struct stat other;
    return fstat(descriptor, &other) == 0 && other.st_dev == file->st_dev &&
           other.st_ino == file->st_ino;
}

static int open_path(nq_output *output) {
    struct stat old;
    if (stat(output->path, &old) != 0)
        return errno == ENOENT && *output->path ? open_replacement(output, NULL) : errno;
    if (nq_is_open_as(STDOUT_FILENO, &old)) return 0;
    if (nq_is_open_as(STDERR_FILENO, &old)) {
        output->descriptor = STDERR_FILENO;
        return 0;
    }
    if (S_ISREG(old.st_mode)) return open_replacement(output, &old);
    output->descriptor = open(output->path, O_WRONLY | O_CLOEXEC);
    return output->descriptor < 0 ? errno : 0;
}

nqsat_status nq_output_open(nq_output *output, const char *path, nqsat_error *error) {
    output->path = path && strcmp(path, "-") != 0 ? path : NULL;
    output->descriptor = STDOUT_FILENO;
    output->replaces_file = false;
    output->failure = output->path ? open_path(output) : 0;
    if (output->failure) return cannot_write(output, output->failure, error);
    struct stat file;
    const bool pipe = fstat(output->descriptor, &file) == 0 && S_ISFIFO(file.st_mode);
    /* A pipe takes a piece of this size whole or not at all. */
    output->piece_size = pipe ? PIPE_BUF : NQ_WRITER_CAPACITY;
    output->terminal = isatty(output->descriptor);
    nq_writer_init(&output->writer, nq_output_write, output);
    return NQSAT_OK;
}

bool nq_output_write(const char *bytes, size_t size, void *user) {
    nq_output *output = user;
    if (output->terminal) nq_progress_erase();
    if (!output->failure) output->failure = nq_write_all(output->descriptor, bytes, size);
    if (output->failure == EPIPE) nq_note_signal(SIGPIPE);
    return !output->failure;
}

/* -1 for anything but a regular file. */
static off_t size_of_file(const nq_output *output) {
    struct stat file;
    return fstat(output->descriptor, &file) == 0 && S_ISREG(file.st_mode) ? file.st_size : -1;
}

/* Truncates the file only if it has grown by just this record, since others may write to it too. */
static bool take_back_record(const nq_output *output) {
    const off_t size = output->size_before;
    return size >= 0 && size_of_file(output) == size + output->sent_early &&
           ftruncate(output->descriptor, size) == 0 &&
           lseek(output->descriptor, size, SEEK_SET) == size;
}

static bool write_part_of_record(const char *bytes, size_t size, void *user) {
    nq_output *output = user;
    if (output->sent_early == 0) {
        const off_t before = size_of_file(output);
        output->size_before = before < 0 ? before : before + (off_t)output->record_start;
    } else if (nq_must_stop(NULL) && !nq_watch_in_overtime() && take_back_record(output)) {
        output->taken_back = true;
        return false;
    }
    output->sent_early += (off_t)(size - output->record_start);
    output->record_start = 0;
    return nq_output_write(bytes, size, output);
}

void nq_output_begin_record(nq_output *output) {
    output->writer.write = write_part_of_record;
    output->record_start = output->writer.used;
    output->sent_early = 0;
    output->taken_back = false;
}

/* The records of one list are about equally long, so the last one says whether another fits. */
bool nq_output_end_record(nq_output *output) {
    if (output->taken_back) {
        nq_writer_init(&output->writer, nq_output_write, output);
        return false;
    }
    output->writer.write = nq_output_write;
    if (output->sent_early > 0 ||
        2 * output->writer.used - output->record_start + SEPARATOR_SLACK > output->piece_size)
        nq_writer_flush(&output->writer);
    return true;
}

void nq_output_publish(nq_output *output) {
    if (!nq_writer_flush(&output->writer) || !output->replaces_file) return;
    output->descriptor = fcntl(output->descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    output->failure = output->descriptor < 0 ? errno : nq_draft_close(&output->draft, true);
    output->replaces_file = output->draft.is_open;
}

nqsat_status nq_output_close(nq_output *output, bool whole, nqsat_error *error) {
    nq_writer_flush(&output->writer);
    int failure = 0;
    if (output->replaces_file) {
        failure = nq_draft_close(&output->draft, whole && !output->failure);
    } else if (output->descriptor > STDERR_FILENO && close(output->descriptor) != 0) {
        failure = errno;
    }
    if (!output->failure) output->failure = failure;
    /* A closed pipe, as after `| head`, needs no message. */
    if (output->failure == EPIPE) return NQ_FAIL(error, NQSAT_SYSTEM_ERROR, "%s", "");
    return output->failure ? cannot_write(output, output->failure, error) : NQSAT_OK;
}

bool nq_terminal_has_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(no_colour && *no_colour) && !(terminal && !strcmp(terminal, "dumb"));
}

bool nq_terminal_has_unicode(void) {
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < NQ_LENGTH(variables); i++) {
        const char *locale = getenv(variables[i]);
        if (locale && *locale) return strcasestr(locale, "utf-8") || strcasestr(locale, "utf8");
    }
    return false;
}
