/* What happens to a failing case: its cause is sought, and it is kept, saved and later shrunk. */
#ifndef NQ_VALIDATE_CAMPAIGN_FAILURE_H
#define NQ_VALIDATE_CAMPAIGN_FAILURE_H

#include "tools/validate/campaign/campaign.h"
#include "tools/validate/campaign/probes.h"

/* A failure as it shows in a run, so that it can be known again. */
typedef struct {
    nq_fact fact;
    nq_text signature;
    double seconds; /* enough for a run that shows it */
    bool demands_model;
} nq_symptom;

/* `trial` has just failed on `item`. */
nq_symptom nq_symptom_of(const nq_campaign_plan *plan, const nq_trial *trial, const nq_case *item);

bool nq_is_same_symptom(const nq_symptom *a, const nq_symptom *b);

/* Runs the case, with the symptom's time limit and not the prober's. */
nqsat_status nq_shows_symptom(const nq_prober *prober, const nq_symptom *symptom,
                              const nq_case *item, bool *shows);

/* The layouts and oddities without which the case does not fail in this way. */
nqsat_status nq_find_cause(const nq_prober *prober, const nq_symptom *symptom, const nq_case *item,
                           nq_traits *cause);

nq_case_summary nq_summarise_case(const nq_case *item, const nq_finding *finding);

/* `trial` has just failed on `item`, which the example describes. Saves it if the plan says so. */
nqsat_status nq_keep_failure(const nq_campaign_plan *plan, const nq_case *item,
                             const nq_trial *trial, const nq_deadline *deadline,
                             nq_example *example, nqsat_error *error);

/* Replaces the case by a small one with the same symptom, in the example and its folder too. */
nqsat_status nq_shrink_failure(const nq_campaign_plan *plan, const nq_prober *prober,
                               const nq_symptom *symptom, nq_case *item, nq_example *example);

#endif
