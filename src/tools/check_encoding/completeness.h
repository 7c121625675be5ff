/* Does the formula keep every solution, for some values of its helper variables?
 *
 * Clauses that share helpers form a group, and a board is kept if each group alone keeps it. A
 * group that mentions few squares, or one line, is tried on every way to put queens there that do
 * not attack each other. Only if some group is too wide for that are the solutions listed. */
#ifndef NQ_CHECK_ENCODING_COMPLETENESS_H
#define NQ_CHECK_ENCODING_COMPLETENESS_H

#include "tools/check_encoding/numbering.h"
#include "tools/check_encoding/rule_list.h"

typedef struct {
    bool all_kept, some_lost;
    uint64_t listed;                       /* solutions that were found to be kept, one by one */
    int lost[NQ_LARGEST_CHECKED_ENCODING]; /* the columns of a solution that is not */
} nq_completeness;

/* With `briefly` it does less work, for a formula that is known to be wrong. Fails with
 * NQSAT_STOPPED or NQSAT_NO_MEMORY, or with a message. */
nqsat_status nq_test_completeness(const nq_numbered_cnf *numbered, bool briefly,
                                  const nq_deadline *deadline, nq_completeness *out,
                                  nqsat_error *error);

#endif
