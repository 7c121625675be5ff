#include "tools/validate/campaign/campaign.h"

#include "lib/base/machine.h"
#include "lib/base/thread.h"
#include "tools/validate/campaign/failure.h"
#include "tools/validate/campaign/schedule.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

/* The whole run must end within ten seconds of its time. */
static const double seconds_to_finish_small_case = 2.5;
static const double seconds_to_shrink = 8;

/* Without --timeout, a case gets this many times what others of its level took, plus a minimum. */
static const double patience = 30;
static const double least_patience_seconds = 0.5;

typedef struct {
    const nq_campaign_plan *plan;
    nq_campaign_result *result;
    nq_budget budget;
    double began;
    atomic_bool stopping; /* no case is worth finishing */

    pthread_mutex_t mutex; /* for the result and all below */
    nq_schedule schedule;
    uint64_t running;
    nqsat_status status;
    nqsat_error error;
} campaign;

nq_text nq_case_name(nq_case_id id) {
    nq_text name = {""};
    nq_text_append(&name, "%s-%d-%" PRIu64, nq_case_family_name(id.family), id.level + 1,
                   id.serial + 1);
    return name;
}

static bool must_stop(void *user) {
    campaign *self = user;
    return self->stopping || nq_deadline_passed(&self->plan->interrupt);
}

static nq_deadline end_of_time(campaign *self, double overtime) {
    const double seconds = self->plan->seconds;
    return (nq_deadline){seconds > 0 ? self->began + seconds + overtime : 0, must_stop, self};
}

static bool next_case(campaign *self, nq_scheduled_case *scheduled) {
    const nq_deadline end = end_of_time(self, 0);
    const uint64_t cases = self->plan->cases;
    pthread_mutex_lock(&self->mutex);
    const bool reserved = !nq_deadline_passed(&end) &&
                          (cases == 0 || self->result->total.cases + self->running < cases) &&
                          nq_schedule_case(&self->schedule, scheduled);
    self->running += reserved;
    pthread_mutex_unlock(&self->mutex);
    return reserved;
}

static double allowance(const campaign *self, const nq_scheduled_case *scheduled) {
    const nq_campaign_plan *plan = self->plan;
    if (!plan->impatient || self->schedule.fixed || scheduled->likely_cost == 0)
        return plan->timeout;
    const double share_of_run = (nq_now() - self->began) / 20;
    const double seconds =
        least_patience_seconds + patience * scheduled->likely_cost + share_of_run;
    return seconds < plan->timeout ? seconds : plan->timeout;
}

/* ---- Keeping count ---- */

static void count_in(nq_tally *tally, const nq_trial *trial, int level, bool strict) {
    const nq_fact outcome = trial->finding.fact;
    tally->cases++;
    tally->passed += outcome == NQ_FACT_PASSED;
    tally->failures += nq_is_failure(outcome, strict);
    tally->notes += nq_is_note(outcome) && !strict;
    tally->solver_seconds += trial->run.cpu_seconds;
    if (nq_is_decided_rightly(outcome) && level >= tally->top_level) tally->top_level = level + 1;
}

static void count_layouts(nq_campaign_result *result, const nq_case *item, nq_fact outcome) {
    for (unsigned i = 0; i < NQ_LAYOUTS; i++) {
        if (item->layouts != 1U << i) continue;
        result->layouts_tried[i]++;
        result->layouts_refused[i] += outcome == NQ_FACT_REFUSED;
    }
}

/* Returns the example if this case is the first with its outcome, else NULL. */
static nq_example *record(campaign *self, nq_case_id id, const nq_case *item,
                          const nq_trial *trial) {
    nq_campaign_result *result = self->result;
    const nq_fact outcome = trial->finding.fact;
    count_in(&result->total, trial, id.level, self->plan->strict);
    count_in(&result->families[id.family], trial, id.level, self->plan->strict);
    count_layouts(result, item, outcome);
    result->decided += nq_is_decided_rightly(outcome);
    result->live_cases = result->total.cases;
    result->live_failures = result->total.failures;
    if (result->outcomes[outcome]++ > 0) return NULL;
    result->examples[outcome] = (nq_example){.outcome = outcome,
                                             .id = id,
                                             .origin = item->origin,
                                             .rewrites = item->rewrites,
                                             .after_cases = result->total.cases,
                                             .after_seconds = nq_now() - self->began,
                                             .original = nq_summarise_case(item, &trial->finding)};
    return &result->examples[outcome];
}

static nq_example *settle(campaign *self, const nq_scheduled_case *scheduled, const nq_case *item,
                          const nq_trial *trial, double seconds) {
    const nq_fact outcome = trial->finding.fact;
    pthread_mutex_lock(&self->mutex);
    self->running--;
    nq_record_outcome(&self->schedule, scheduled, outcome, seconds);
    nq_example *first =
        outcome == NQ_FACT_ABANDONED ? NULL : record(self, scheduled->id, item, trial);
    pthread_mutex_unlock(&self->mutex);
    return first;
}

/* ---- A thread's work ---- */

static nqsat_status investigate(campaign *self, nq_case *item, nq_trial *trial, nq_example *example,
                                nqsat_error *error) {
    const nq_campaign_plan *plan = self->plan;
    if (plan->fail_fast) self->stopping = true;
    /* A long run can afford a longer look, and so can one without a time. */
    const double share = plan->seconds > 0 ? plan->seconds / 5 : 30;
    nq_deadline deadline = plan->interrupt;
    deadline.at = nq_now() + (share > seconds_to_shrink ? share : seconds_to_shrink);
    const double last_moment = end_of_time(self, seconds_to_shrink).at;
    if (last_moment > 0 && deadline.at > last_moment) deadline.at = last_moment;
    return nq_investigate_failure(plan, item, trial, &deadline, example, error);
}

static nqsat_status run_case(campaign *self, const nq_scheduled_case *scheduled, nq_trial *trial,
                             nqsat_error *error) {
    const double began = nq_now();
    const nq_deadline deadline =
        end_of_time(self, scheduled->id.level == 0 ? seconds_to_finish_small_case : 0);
    nq_case item = nq_empty_case(self->schedule.question, &self->budget);
    trial->finding = (nq_finding){.fact = NQ_FACT_ABANDONED};
    const nqsat_status made = nq_make_case(scheduled->id, self->plan->seed, &deadline, &item);
    nqsat_status status = made == NQSAT_NO_MEMORY ? NQ_OUT_OF_MEMORY(error) : NQSAT_OK;
    if (made == NQSAT_OK)
        status = nq_try_case(trial, &item, allowance(self, scheduled), &deadline, error);
    nq_example *first = settle(self, scheduled, &item, trial, nq_now() - began);
    if (first && nq_is_failure(first->outcome, self->plan->strict))
        status = investigate(self, &item, trial, first, error);
    nq_case_free(&item);
    return status;
}

static void *work(void *user) {
    campaign *self = user;
    nqsat_error error;
    nq_trial trial = {.command = self->plan->command, .memory_limit = self->plan->memory_limit};
    nqsat_status status = nq_scratch_new(&trial.scratch, &error);
    for (nq_scheduled_case scheduled; status == NQSAT_OK && next_case(self, &scheduled);)
        status = run_case(self, &scheduled, &trial, &error);
    nq_scratch_free(trial.scratch);
    pthread_mutex_lock(&self->mutex);
    self->result->solver_seconds += trial.solver_seconds;
    if (status != NQSAT_OK && self->status == NQSAT_OK) {
        self->status = status;
        self->error = error;
        self->stopping = true;
    }
    pthread_mutex_unlock(&self->mutex);
    return NULL;
}

static double own_cpu_seconds(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static nqsat_status choose_spelling(campaign *self, nqsat_error *error) {
    nq_trial trial = {.command = self->plan->command, .memory_limit = self->plan->memory_limit};
    const nq_deadline end = end_of_time(self, 0);
    NQ_TRY(nq_scratch_new(&trial.scratch, error));
    const nqsat_status status = nq_choose_spelling(&trial, &self->schedule.question, &end, error);
    nq_scratch_free(trial.scratch);
    self->result->spelling = self->schedule.question.spelling;
    return status;
}

nqsat_status nq_run_campaign(const nq_campaign_plan *plan, nq_campaign_result *result,
                             nqsat_error *error) {
    /* Where a time-out is a failure, hard cases must keep well clear of it. */
    const double most_seconds = plan->timeout / (plan->strict ? 50 : 2);
    campaign self = {.plan = plan,
                     .result = result,
                     .budget = {.limit = nq_usable_memory()},
                     .began = nq_now(),
                     .mutex = PTHREAD_MUTEX_INITIALIZER,
                     .schedule = {plan->question, plan->cases > 0, .most_seconds = most_seconds}};
    if (plan->question.projected) NQ_TRY(choose_spelling(&self, error));
    nq_run_workers(plan->threads, work, &self);
    result->seconds = nq_now() - self.began;
    result->own_seconds = own_cpu_seconds();
    return self.status == NQSAT_OK ? NQSAT_OK
                                   : NQ_FAIL(error, self.status, "%s", self.error.message);
}

void nq_campaign_result_free(nq_campaign_result *result) {
    for (size_t i = 0; i < NQ_FACTS; i++) {
        free(result->examples[i].small_text);
        free(result->examples[i].folder);
    }
}
