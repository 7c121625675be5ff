#include "process/file_writer.h"

#include "lib/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int nq_write_all(int descriptor, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(descriptor, bytes + done, size - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static bool write_piece(const char *bytes, size_t size, void *user) {
    nq_file_writer *file = user;
    if (!file->failure) file->failure = nq_write_all(file->descriptor, bytes, size);
    return !file->failure && !(file->deadline && nq_deadline_passed(file->deadline));
}

static void begin(nq_file_writer *file, int descriptor, const char *path,
                  const nq_deadline *deadline) {
    file->failure = descriptor < 0 ? errno : 0;
    file->descriptor = descriptor;
    file->path = path;
    file->deadline = deadline;
    nq_writer_init(&file->writer, write_piece, file);
}

void nq_file_writer_open(nq_file_writer *file, const char *path, const nq_deadline *deadline) {
    begin(file, open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), path, deadline);
}

void nq_file_writer_fill(nq_file_writer *file, const nq_draft *draft, const nq_deadline *deadline) {
    const int descriptor = draft->is_open ? open(draft->path, O_WRONLY | O_TRUNC | O_CLOEXEC) : -1;
    begin(file, descriptor, draft->target, deadline);
}

nqsat_status nq_file_writer_close(nq_file_writer *file, const char *remedy, nqsat_error *error) {
    const bool whole = nq_writer_flush(&file->writer);
    if (file->descriptor >= 0 && close(file->descriptor) != 0 && !file->failure)
        file->failure = errno;
    if (!file->failure) return whole ? NQSAT_OK : NQSAT_STOPPED;
    return NQ_FAIL(error, NQSAT_SYSTEM_ERROR, "cannot write %s: %s; %s", nq_quote(file->path).text,
                   strerror(file->failure), remedy);
}

enum { ROOM_FOR_NAMES = 128 };

static int make_folders(const char *folder) {
    if (strlen(folder) + ROOM_FOR_NAMES > PATH_MAX) return ENAMETOOLONG;
    nq_path path = nq_path_in(folder, "");
    for (char *slash = path.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path.text, 0777) != 0 && access(path.text, F_OK) != 0 && errno != ENOENT)
            return errno;
        *slash = '/';
    }
    if (access(folder, F_OK) != 0 && mkdir(folder, 0777) != 0) return errno;
    return access(path.text, W_OK | X_OK) == 0 ? 0 : errno;
}

nqsat_status nq_prepare_folder(const char *folder, nqsat_error *error) {
    if (!*folder || strcmp(folder, "-") == 0)
        return NQ_FAIL(error, NQSAT_BAD_INPUT, "-o needs the name of a folder here");
    const int failure = make_folders(folder);
    if (!failure) return NQSAT_OK;
    return NQ_FAIL(error, NQSAT_SYSTEM_ERROR,
                   "cannot write in the folder %s: %s; choose another with -o",
                   nq_quote(folder).text, strerror(failure));
}

nq_path nq_path_in(const char *folder, const char *name) {
    nq_path path;
    const bool has_slash = *folder && folder[strlen(folder) - 1] == '/';
    snprintf(path.text, sizeof path.text, "%s%s%s", folder, has_slash ? "" : "/", name);
    return path;
}

nq_writer *nq_folder_file_open(nq_folder_file *file, const char *folder, const char *name,
                               const nq_deadline *deadline) {
    const int failure = nq_draft_open(&file->draft, nq_path_in(folder, name).text);
    nq_file_writer_fill(&file->file, &file->draft, deadline);
    if (failure) file->file.failure = failure;
    return &file->file.writer;
}

nqsat_status nq_folder_file_close(nq_folder_file *file, nqsat_error *error) {
    static const char remedy[] = "free some space, or choose another folder";
    const nqsat_status status = nq_file_writer_close(&file->file, remedy, error);
    const int failure = nq_draft_close(&file->draft, status == NQSAT_OK);
    if (!failure) return status;
    return NQ_FAIL(error, NQSAT_SYSTEM_ERROR, "cannot write %s: %s; %s",
                   nq_quote(file->draft.target).text, strerror(failure), remedy);
}
