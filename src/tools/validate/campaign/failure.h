/* What happens to the first failure of each kind: it is confirmed, shrunk and saved. */
#ifndef NQ_VALIDATE_CAMPAIGN_FAILURE_H
#define NQ_VALIDATE_CAMPAIGN_FAILURE_H

#include "tools/validate/campaign/campaign.h"
#include "tools/validate/campaign/trial.h"

nq_case_summary nq_summarise_case(const nq_case *item, const nq_finding *finding);

/* `trial` has just failed on `item`. Replaces that by the small case, and completes the example. */
nqsat_status nq_investigate_failure(const nq_campaign_plan *plan, nq_case *item, nq_trial *trial,
                                    const nq_deadline *deadline, nq_example *example,
                                    nqsat_error *error);

#endif
