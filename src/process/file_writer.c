#include "process/file_writer.h"

#include "lib/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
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
