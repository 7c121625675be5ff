/* A new file, written through a writer that fails when the disk or the time runs out. */
#ifndef NQ_PROCESS_FILE_WRITER_H
#define NQ_PROCESS_FILE_WRITER_H

#include "lib/base/deadline.h"
#include "lib/base/writer.h"
#include "process/draft.h"

#include <limits.h>

typedef struct {
    nq_writer writer;
    const char *path;
    const nq_deadline *deadline;
    int descriptor;
    int failure; /* an errno, or 0 */
} nq_file_writer;

/* A failure shows on closing, which must follow. Until then the file must not move. `deadline` may
 * be NULL. */
void nq_file_writer_open(nq_file_writer *file, const char *path, const nq_deadline *deadline);

/* The same for a draft. Messages name its target. */
void nq_file_writer_fill(nq_file_writer *file, const nq_draft *draft, const nq_deadline *deadline);

/* `remedy` ends the message of a failed write. NQSAT_STOPPED comes without a message. */
nqsat_status nq_file_writer_close(nq_file_writer *file, const char *remedy, nqsat_error *error);

/* For a file without a writer. Returns 0 or an errno. */
int nq_write_all(int descriptor, const char *bytes, size_t size);

/* The folders that -o names. */

typedef struct {
    char text[PATH_MAX];
} nq_path;

/* Makes the folder and its parents, unless they exist, and sees that files can be made in it. */
nqsat_status nq_prepare_folder(const char *folder, nqsat_error *error);

/* For a folder that was prepared, or one within it. */
nq_path nq_path_in(const char *folder, const char *name);

/* A file in such a folder, which replaces any of that name. It must not move until it is closed. */
typedef struct {
    nq_draft draft;
    nq_file_writer file;
} nq_folder_file;

nq_writer *nq_folder_file_open(nq_folder_file *file, const char *folder, const char *name,
                               const nq_deadline *deadline);

/* The file appears only if it is whole. */
nqsat_status nq_folder_file_close(nq_folder_file *file, nqsat_error *error);

#endif
