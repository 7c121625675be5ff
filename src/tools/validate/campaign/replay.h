/* Puts a saved failure to a solver again. Nothing in the folder is ever run. */
#ifndef NQ_VALIDATE_CAMPAIGN_REPLAY_H
#define NQ_VALIDATE_CAMPAIGN_REPLAY_H

#include "tools/validate/campaign/campaign.h"

typedef struct {
    nq_finding finding;
    nq_text expected;
    bool strict; /* as it was saved, or as the plan says */
} nq_replay_result;

/* `path` is the folder, or a case in it. The question and the time-out are the saved ones, unless
 * the plan has a time-out. A case that was edited gets its answer from the oracle. */
nqsat_status nq_replay(const nq_campaign_plan *plan, const char *path, nq_replay_result *result,
                       nqsat_error *error);

#endif
