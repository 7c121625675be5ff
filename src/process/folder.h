/* The folders that -o names. */
#ifndef NQ_PROCESS_FOLDER_H
#define NQ_PROCESS_FOLDER_H

#include "io/json.h"
#include "process/file_writer.h"

#include <limits.h>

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
