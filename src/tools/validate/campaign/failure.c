#include "tools/validate/campaign/failure.h"

#include "tools/validate/campaign/saved.h"
#include "tools/validate/cases/oracle.h"
#include "tools/validate/cases/traits.h"
#include "tools/validate/shrink/shrink.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEPT_BYTES = 16384, SECONDS_TO_CONFIRM = 1 };

/* In a larger case, any change may put the search on a path that misses the fault. */
enum { MOST_CLAUSES_TO_BLAME_ODDITY = 200 };

/* ---- Symptoms ---- */

/* A limit that was hit needs the same time again. Otherwise a slow run is not worth waiting for. */
static double seconds_to_show(const nq_campaign_plan *plan, const nq_trial *trial) {
    const double ample = trial->finding.fact == NQ_FACT_HANG ? 0.25 + 20 * trial->answer_seconds
                                                             : 0.5 + 5 * trial->run.wall_seconds;
    return nq_hit_a_limit(trial->finding.fact) || ample > plan->timeout ? plan->timeout : ample;
}

nq_symptom nq_symptom_of(const nq_campaign_plan *plan, const nq_trial *trial, const nq_case *item) {
    return (nq_symptom){trial->finding.fact, nq_signature_of(trial, item),
                        seconds_to_show(plan, trial), trial->demands_model};
}

bool nq_is_same_symptom(const nq_symptom *a, const nq_symptom *b) {
    return a->fact == b->fact && strcmp(a->signature.text, b->signature.text) == 0;
}

nqsat_status nq_shows_symptom(const nq_prober *prober, const nq_symptom *symptom,
                              const nq_case *item, bool *shows) {
    nq_trial *trial = prober->trial;
    trial->demands_model |= symptom->demands_model;
    trial->demands_answer = symptom->fact == NQ_FACT_HANG;
    const nqsat_status status =
        nq_try_case(trial, item, symptom->seconds, prober->deadline, prober->error);
    trial->demands_answer = false;
    const nq_symptom shown = {trial->finding.fact, .signature = nq_signature_of(trial, item)};
    *shows = status == NQSAT_OK && trial->is_certain && nq_is_same_symptom(&shown, symptom);
    return status;
}

/* ---- Causes ---- */

static nqsat_status fails_without(const nq_prober *prober, const nq_symptom *symptom,
                                  const nq_case *item, nq_traits traits, bool *fails) {
    nq_case plainer = nq_case_without(item, traits);
    nqsat_status status = NQ_OUT_OF_MEMORY(prober->error);
    if (nq_case_is_whole(&plainer)) status = nq_shows_symptom(prober, symptom, &plainer, fails);
    nq_case_free(&plainer);
    return status;
}

nqsat_status nq_find_cause(const nq_prober *prober, const nq_symptom *symptom, const nq_case *item,
                           nq_traits *cause) {
    const bool small = item->formula.sink.size.clauses <= MOST_CLAUSES_TO_BLAME_ODDITY;
    const nq_traits all = {.layouts = item->layouts,
                           .oddities = nq_oddities_of(item, small ? NQ_ALL_ODDITIES : 0)};
    *cause = (nq_traits){0};
    bool fails = true;
    if (nq_has_traits(all)) NQ_TRY(fails_without(prober, symptom, item, all, &fails));
    if (fails) return NQSAT_OK;
    /* A solver that fails by chance must not get a layout blamed. */
    NQ_TRY(nq_shows_symptom(prober, symptom, item, &fails));
    if (!fails) return NQSAT_OK;
    nq_traits harmless = {0};
    for (nq_traits one = {0}; nq_next_trait(all, &one);) {
        nq_traits more = harmless;
        nq_add_traits(&more, one);
        NQ_TRY(fails_without(prober, symptom, item, more, &fails));
        if (fails) harmless = more;
    }
    if (nq_deadline_passed(prober->deadline)) return NQSAT_OK;
    cause->layouts = all.layouts & ~harmless.layouts;
    cause->oddities = all.oddities & ~harmless.oddities;
    return NQSAT_OK;
}

/* ---- Keeping ---- */

nq_case_summary nq_summarise_case(const nq_case *item, const nq_finding *finding) {
    return (nq_case_summary){item->formula.sink.size, item->layouts, item->options,
                             nq_truth_text(item), finding->text};
}

/* Before a solver is blamed, the oracle gets a short look at the very clauses that it was given. */
static bool oracle_disagrees(const nq_case *item, const nq_deadline *deadline) {
    nq_case checked = *item; /* shares the clauses */
    mpz_init(checked.truth.count);
    const bool known = !item->unsettled && nq_settle(&checked, SECONDS_TO_CONFIRM, deadline);
    const bool agrees =
        item->question.mode == NQ_MODE_IPASIR ||
        (checked.truth.satisfiable == item->truth.satisfiable &&
         (!nq_wants_count(item->question) || mpz_cmp(checked.truth.count, item->truth.count) == 0));
    mpz_clear(checked.truth.count);
    return known && !agrees;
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

static void keep_text(const nq_case *item, nq_example *example) {
    free(example->small_text);
    example->small_text = text_if_short(item);
}

nqsat_status nq_keep_failure(const nq_campaign_plan *plan, const nq_case *item,
                             const nq_trial *trial, const nq_deadline *deadline,
                             nq_example *example, nqsat_error *error) {
    if (oracle_disagrees(item, deadline)) {
        return NQ_FAIL(error, NQSAT_SYSTEM_ERROR,
                       "this is a fault in nq-sat, not in the solver: it has two answers to case "
                       "%s of seed %" PRIu64 "; please report it",
                       example->name.text, plan->seed);
    }
    example->small = example->original;
    keep_text(item, example);
    return plan->folder ? nq_save_original(plan, example, item, trial, error) : NQSAT_OK;
}

/* ---- Shrinking ---- */

typedef struct {
    const nq_campaign_plan *plan;
    nq_prober prober;
    const nq_symptom *symptom;
    nq_example *example;
    nqsat_status status;
} investigation;

static bool still_fails(const nq_case *candidate, void *user) {
    investigation *self = user;
    bool fails = false;
    if (self->status == NQSAT_OK)
        self->status = nq_shows_symptom(&self->prober, self->symptom, candidate, &fails);
    return fails;
}

/* Each smaller case is saved at once, so that an interrupt loses nothing. */
static void keep_smaller(const nq_case *item, void *user) {
    investigation *self = user;
    const nq_trial *trial = self->prober.trial;
    self->example->small = nq_summarise_case(item, &trial->finding);
    if (self->example->folder)
        self->status = nq_save_small(self->plan, self->example, item, trial, self->prober.error);
}

/* Shrinking gives each run so little time that a slow case may pass for a hang. So the result gets
 * a longer look, and if the solver answers it, the original takes its place again. */
static void shrink_hang(investigation *self, nq_shrink_plan *shrinking, nq_case *item) {
    const nq_symptom *brief = self->symptom;
    nq_symptom patient = *brief;
    const double half = (shrinking->deadline.at - nq_now()) / 2;
    patient.seconds = self->plan->timeout < half ? self->plan->timeout : half;
    if (patient.seconds < brief->seconds) return;
    shrinking->deadline.at -= patient.seconds + brief->seconds;
    nq_case original = nq_case_without(item, (nq_traits){0});
    if (nq_case_is_whole(&original)) nq_shrink(item, shrinking);
    self->symptom = &patient;
    const bool confirmed = still_fails(item, self);
    self->symptom = brief;
    if (confirmed) {
        keep_smaller(item, self);
    } else if (self->prober.trial->finding.fact != NQ_FACT_ABANDONED &&
               still_fails(&original, self)) {
        const nq_case slow = *item;
        *item = original;
        original = slow;
        self->prober.trial->finding.text = self->example->original.actual;
        keep_smaller(item, self);
    }
    nq_case_free(&original);
}

nqsat_status nq_shrink_failure(const nq_campaign_plan *plan, const nq_prober *prober,
                               const nq_symptom *symptom, nq_case *item, nq_example *example) {
    const double began = nq_now();
    investigation self = {plan, *prober, symptom, example, NQSAT_OK};
    self.prober.seconds = symptom->seconds;
    nq_shrink_plan shrinking = {.still_fails = still_fails,
                                .on_smaller = keep_smaller,
                                .user = &self,
                                .any_truth =
                                    symptom->fact == NQ_FACT_CRASH || symptom->fact == NQ_FACT_HANG,
                                .deadline = *prober->deadline};
    NQ_TRY(nq_probe_redundancies(&self.prober, item, &shrinking.tolerated));
    shrinking.tolerated &= ~item->question.skipped.oddities;
    if (symptom->fact == NQ_FACT_HANG)
        shrink_hang(&self, &shrinking, item);
    else
        nq_shrink(item, &shrinking);
    if (item->unsettled && nq_settle(item, SECONDS_TO_CONFIRM, prober->deadline))
        example->small.expected = nq_truth_text(item);
    keep_text(item, example);
    example->shrink_seconds += nq_now() - began;
    return self.status;
}
