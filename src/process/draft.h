/* A file that takes its name only once it is whole, in one step that replaces any old one.
 *
 * Until then it has no name, so that not even `kill -9` leaves it behind. On a file system without
 * O_TMPFILE it has a hidden name, which is removed at any other exit. */
#ifndef NQ_PROCESS_DRAFT_H
#define NQ_PROCESS_DRAFT_H

#include <limits.h>
#include <stdbool.h>

/* All zeros is no draft. */
typedef struct {
    bool is_open;
    int descriptor;
    char path[PATH_MAX];   /* by which this process can open it again */
    char target[PATH_MAX]; /* its name to be */
    char hidden[PATH_MAX]; /* its name for now, or empty */
} nq_draft;

/* These two return 0 or an errno. An open draft must not move, and must be closed. */
int nq_draft_open(nq_draft *draft, const char *target);

/* Closes it. Unless it is to be published and that works, it is gone and the target as it was. */
int nq_draft_close(nq_draft *draft, bool publish);

/* Where a file of that name is, or would be made. Returns 0 or an errno. */
int nq_follow_links(const char *path, char target[PATH_MAX]);

#endif
