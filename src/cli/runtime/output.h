/* Where results go. A regular file is written as a draft, and takes the place of the old
 * one only when it is whole. Anything else is written in place. */
#ifndef NQ_CLI_RUNTIME_OUTPUT_H
#define NQ_CLI_RUNTIME_OUTPUT_H

#include "lib/base/writer.h"
#include "process/draft.h"

#include <stdbool.h>
#include <sys/stat.h>

typedef struct {
    const char *path; /* NULL for standard output */
    int descriptor;
    bool terminal;
    int failure; /* the errno of the first write that failed */
    size_t piece_size, record_start;

    /* Of a record that was too long for the writer, and has gone out in part. */
    off_t sent_early, size_before;
    bool taken_back;

    bool replaces_file;
    nq_draft draft;
    nq_writer writer;
} nq_output;

/* NULL and "-" are standard output. The output must not move until it is closed. */
nqsat_status nq_output_open(nq_output *output, const char *path, nqsat_error *error);

/* An nqsat_write_fn that bypasses the writer's buffer. */
bool nq_output_write(const char *bytes, size_t size, void *output);

/* Around each solution. Writes end between them, so that a sudden stop cuts none in two. A stop
 * within a very long one takes it back from a regular file, and then the end returns false. */
void nq_output_begin_record(nq_output *output);
bool nq_output_end_record(nq_output *output);

/* Sends all that has been written. A file takes the place of the old one now, and from then on
 * grows in place. */
void nq_output_publish(nq_output *output);

bool nq_is_open_as(int descriptor, const struct stat *file);

/* Unless the output is `whole`, a file stays as it was. Fails if any write did. */
nqsat_status nq_output_close(nq_output *output, bool whole, nqsat_error *error);

/* What a terminal can show, going by the environment. */

bool nq_terminal_has_colour(void);
bool nq_terminal_has_unicode(void);

#endif
