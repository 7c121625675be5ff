/* What happens to the first failure of each kind: it is confirmed, shrunk and saved. */
#ifndef NQ_VALIDATE_FAILURE_H
#define NQ_VALIDATE_FAILURE_H

#include "validate/campaign.h"
#include "validate/trial.h"

nq_exhibit nq_exhibit_of(const nq_case *item, const nq_finding *finding);

/* `trial` has just failed on `item`. Replaces that by the small case, and completes the example. */
nqsat_status nq_pursue_failure(const nq_campaign_plan *plan, nq_case *item, nq_trial *trial,
                               const nq_deadline *deadline, nq_example *example,
                               nqsat_error *error);

#endif
