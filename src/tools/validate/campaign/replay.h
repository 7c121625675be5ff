/* One given case: a saved failure, or a formula that the user brings. A saved command is never run;
 * the saved options go to the solver that the plan names. */
#ifndef NQ_VALIDATE_CAMPAIGN_REPLAY_H
#define NQ_VALIDATE_CAMPAIGN_REPLAY_H

#include "tools/validate/campaign/campaign.h"

typedef struct {
    nq_finding finding;
    nq_text expected;
    nq_solver_options options;
    bool strict; /* as it was saved, or as the plan says */
} nq_replay_result;

/* `path` is the folder, or a case in it. The question and the time-out are the saved ones, unless
 * the plan has a time-out. A case that was edited gets its answer from the oracle. */
nqsat_status nq_replay(const nq_campaign_plan *plan, const char *path, nq_replay_result *result,
                       nqsat_error *error);

typedef struct {
    nq_budget budget;
    nq_case item;       /* the smallest so far */
    nq_example example; /* its outcome is a failure, or else says why there is nothing to shrink */
    bool fails;
} nq_shrink_result;

/* `path` is as above, or any formula. A saved failure sets the plan's question and strictness. The
 * result must not move, and must be freed whatever the status. */
nqsat_status nq_shrink_file(nq_campaign_plan *plan, const char *path, nq_shrink_result *result,
                            nqsat_error *error);

void nq_shrink_result_free(nq_shrink_result *result);

#endif
