#include "tools/validate/campaign/failure.h"

#include "tools/validate/campaign/saved.h"
#include "tools/validate/cases/oracle.h"
#include "tools/validate/shrink/shrink.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEPT_BYTES = 16384, SECONDS_TO_CONFIRM = 1 };

typedef struct {
    const nq_campaign_plan *plan;
    nq_trial *trial;
    nq_example *example;
    const nq_deadline *deadline;
    double seconds; /* for each run */
    nqsat_status status;
    nqsat_error *error;
} investigation;

nq_case_summary nq_summarise_case(const nq_case *item, const nq_finding *finding) {
    return (nq_case_summary){item->formula.sink.size, item->layouts, nq_truth_text(item),
                             finding->text};
}

/* Before a solver is blamed, the oracle gets a short look at the very clauses that it was given. */
static nqsat_status confirm_truth(const investigation *self, const nq_case *item) {
    nq_deadline soon = *self->deadline;
    if (soon.at > nq_now() + SECONDS_TO_CONFIRM) soon.at = nq_now() + SECONDS_TO_CONFIRM;
    nq_case checked = *item; /* shares the clauses */
    mpz_init(checked.truth.count);
    nq_value *model = nq_new_values(&item->formula);
    const bool known = model && nq_find_truth(&checked, &soon, model);
    free(model);
    const bool agrees =
        checked.truth.satisfiable == item->truth.satisfiable &&
        (!nq_wants_count(item->question) || mpz_cmp(checked.truth.count, item->truth.count) == 0);
    mpz_clear(checked.truth.count);
    if (!known || agrees) return NQSAT_OK;
    return NQ_FAIL(self->error, NQSAT_SYSTEM_ERROR,
                   "this is a fault in nq-sat, not in the solver: it has two answers to case %s "
                   "of seed %" PRIu64 "; please report it",
                   nq_case_name(self->example->id).text, self->plan->seed);
}

/* Each smaller case is saved at once, so that an interrupt loses nothing. */
static bool still_fails(const nq_case *candidate, void *user) {
    investigation *self = user;
    if (self->status != NQSAT_OK) return false;
    self->status = nq_try_case(self->trial, candidate, self->seconds, self->deadline, self->error);
    if (self->status != NQSAT_OK || self->trial->finding.fact != self->example->outcome)
        return false;
    self->example->small = nq_summarise_case(candidate, &self->trial->finding);
    if (self->example->folder)
        self->status =
            nq_save_small(self->plan, self->example, candidate, self->trial, self->error);
    return true;
}

static bool append_if_short(const char *bytes, size_t size, void *text) {
    const size_t used = strlen(text);
    if (used + size >= MOST_KEPT_BYTES) return false;
    memcpy((char *)text + used, bytes, size);
    return true;
}

static char *text_if_short(const nq_case *item) {
    char *text = calloc(MOST_KEPT_BYTES, 1);
    if (!text) return NULL;
    nq_writer writer;
    nq_writer_init(&writer, append_if_short, text);
    nq_write_case(item, &writer);
    if (nq_writer_flush(&writer)) return text;
    free(text);
    return NULL;
}

/* To shrink a time-out, candidates need the same limit. For any other failure, a candidate that
 * hangs is not worth waiting for. */
static double seconds_for_candidate(const nq_campaign_plan *plan, const nq_trial *trial) {
    const double ample = 0.5 + 5 * trial->run.wall_seconds;
    return nq_hit_a_limit(trial->finding.fact) || ample > plan->timeout ? plan->timeout : ample;
}

nqsat_status nq_investigate_failure(const nq_campaign_plan *plan, nq_case *item, nq_trial *trial,
                                    const nq_deadline *deadline, nq_example *example,
                                    nqsat_error *error) {
    const double began = nq_now();
    investigation self = {plan,     trial, example, deadline, seconds_for_candidate(plan, trial),
                          NQSAT_OK, error};
    NQ_TRY(confirm_truth(&self, item));
    example->small = example->original;
    if (plan->folder) NQ_TRY(nq_save_original(plan, example, item, trial, error));
    if (plan->on_failure) plan->on_failure(example);
    if (plan->shrink) nq_shrink(item, still_fails, &self, deadline);
    example->small_text = text_if_short(item);
    example->shrink_seconds = nq_now() - began;
    return self.status;
}
