#include "tools/validate/campaign/campaign.h"

#include "lib/base/machine.h"
#include "lib/base/thread.h"
#include "tools/validate/campaign/failure.h"
#include "tools/validate/campaign/schedule.h"
#include "tools/validate/cases/traits.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

/* The whole run must end within ten seconds of its time. */
static const double seconds_to_finish_small_case = 2.5;
static const double seconds_to_probe = 5;
static const double seconds_to_shrink = 8;

/* With --cases alone, for each failure. */
static const double seconds_to_shrink_untimed = 30;

/* Without --timeout, a case gets this many times what others of its level took, plus a minimum. */
static const double patience = 30;
static const double least_patience_seconds = 0.5;

/* Failures of one kind past so many count as the last. */
enum { MOST_OF_A_KIND = 12, MOST_EXAMPLES = NQ_FACTS * MOST_OF_A_KIND };

/* After so many time-outs that were no hang, the solver is taken to be merely slow. */
enum { MOST_HANG_PROBES = 3 };

/* A failure that waits to be shrunk. */
typedef struct {
    nq_example *example;
    nq_symptom symptom;
    nq_case item;
} kept_failure;

typedef struct {
    const nq_campaign_plan *plan;
    nq_campaign_result *result;
    nq_budget budget;
    double began;
    atomic_bool stopping;       /* no case is worth finishing */
    atomic_bool is_readable[2]; /* the output on unsatisfiable cases, and on satisfiable ones */
    atomic_int hang_probes_left;

    pthread_mutex_t mutex; /* for the result and all below */
    nq_schedule schedule;
    uint64_t running;
    kept_failure *failures;
    size_t failure_count, next_to_shrink;
    double shrink_until; /* on the clock, or 0 */
    nqsat_status status;
    nqsat_error error;
} campaign;

typedef struct {
    campaign *owner;
    nq_trial trial;
    nq_trial side; /* for probes, so that the files of a failing run stay as they are */
    nqsat_error error;
} worker;

/* As in "blocked-3-17": the family, the level from 1, and the number within it from 1. */
static nq_text case_name(nq_case_id id) {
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

static bool next_case(campaign *self, nq_scheduled_case *scheduled, nq_question *question) {
    const nq_deadline end = end_of_time(self, 0);
    const uint64_t cases = self->plan->cases;
    pthread_mutex_lock(&self->mutex);
    const bool reserved = !nq_deadline_passed(&end) &&
                          (cases == 0 || self->result->total.cases + self->running < cases) &&
                          nq_schedule_case(&self->schedule, scheduled);
    self->running += reserved;
    *question = self->schedule.question;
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

static void describe_case(nq_example *example, nq_case_id id, const nq_case *item,
                          const nq_trial *trial) {
    example->name = case_name(id);
    example->origin = item->origin;
    example->rewrites = item->rewrites;
    example->original = nq_summarise_case(item, &trial->finding);
}

/* NULL if there is none. */
static nq_example *last_example_of(const nq_campaign_result *result, nq_fact outcome) {
    for (size_t i = result->example_count; i-- > 0;)
        if (result->examples[i].outcome == outcome) return &result->examples[i];
    return NULL;
}

static nq_example *add_example(campaign *self, nq_fact outcome) {
    nq_campaign_result *result = self->result;
    const nq_example *last = last_example_of(result, outcome);
    nq_example *example = &result->examples[result->example_count++];
    *example = (nq_example){.outcome = outcome,
                            .number = last ? last->number + 1 : 1,
                            .after_cases = result->total.cases,
                            .after_seconds = nq_now() - self->began};
    return example;
}

static void record_note(campaign *self, nq_case_id id, const nq_case *item, const nq_trial *trial) {
    nq_example *example = last_example_of(self->result, trial->finding.fact);
    if (!example) {
        example = add_example(self, trial->finding.fact);
        describe_case(example, id, item, trial);
    }
    example->cases++;
}

static kept_failure *find_failure(campaign *self, const nq_symptom *symptom, nq_traits cause) {
    for (kept_failure *at = self->failures; at < self->failures + self->failure_count; at++) {
        const nq_example *example = at->example;
        if (nq_is_same_symptom(&at->symptom, symptom) && example->cause.layouts == cause.layouts &&
            example->cause.oddities == cause.oddities)
            return at;
    }
    return NULL;
}

/* Takes over the case if it is the smallest with this failure, since that one shrinks best. */
static nqsat_status record_failure(worker *by, nq_case_id id, nq_case *item, nq_traits cause) {
    campaign *self = by->owner;
    const nq_symptom symptom = nq_symptom_of(self->plan, &by->trial, item);
    kept_failure *kept = find_failure(self, &symptom, cause);
    nq_example *last = last_example_of(self->result, symptom.fact);
    if (self->plan->fail_fast) self->stopping = true;
    nq_add_traits(&self->schedule.question.skipped, cause);
    if (!kept && last && last->number == MOST_OF_A_KIND) {
        last->cases++;
        return NQSAT_OK;
    }
    if (!kept) {
        kept = &self->failures[self->failure_count++];
        kept->example = add_example(self, symptom.fact);
        kept->example->cause = cause;
        kept->item = nq_empty_case(item->question, &self->budget);
    }
    const bool is_new = kept->example->cases++ == 0;
    if (!is_new && item->formula.used >= kept->item.formula.used) return NQSAT_OK;
    const nq_case larger = kept->item;
    *kept = (kept_failure){kept->example, symptom, *item};
    *item = larger;
    describe_case(kept->example, id, &kept->item, &by->trial);
    nq_deadline deadline = self->plan->interrupt;
    deadline.at = end_of_time(self, seconds_to_shrink).at;
    NQ_TRY(
        nq_keep_failure(self->plan, &kept->item, &by->trial, &deadline, kept->example, &by->error));
    if (is_new && self->plan->on_failure) self->plan->on_failure(kept->example);
    return NQSAT_OK;
}

static bool is_failure(const campaign *self, nq_fact outcome) {
    return nq_is_failure(outcome, self->plan->strict);
}

static nqsat_status record(worker *by, nq_case_id id, nq_case *item, nq_traits cause) {
    campaign *self = by->owner;
    nq_campaign_result *result = self->result;
    const nq_fact outcome = by->trial.finding.fact;
    count_in(&result->total, &by->trial, id.level, self->plan->strict);
    count_in(&result->families[id.family], &by->trial, id.level, self->plan->strict);
    count_layouts(result, item, outcome);
    result->decided += nq_is_decided_rightly(outcome);
    result->live_cases = result->total.cases;
    result->live_failures = result->total.failures;
    if (is_failure(self, outcome)) return record_failure(by, id, item, cause);
    if (outcome != NQ_FACT_PASSED) record_note(self, id, item, &by->trial);
    return NQSAT_OK;
}

/* ---- Testing ---- */

static nq_prober side_prober(worker *self, const nq_deadline *deadline) {
    return (nq_prober){&self->side, self->owner->plan->timeout, deadline, &self->error};
}

/* Output that cannot be read says nothing about a case, unless that of plain cases can be. */
static nqsat_status check_readable(worker *by, const nq_case *item, const nq_deadline *deadline) {
    campaign *self = by->owner;
    const nq_fact outcome = by->trial.finding.fact;
    atomic_bool *is_readable = &self->is_readable[item->truth.satisfiable];
    if (nq_is_decided_rightly(outcome)) *is_readable = true;
    if (*is_readable || (outcome != NQ_FACT_REFUSED && !nq_was_unreadable(&by->trial)))
        return NQSAT_OK;
    const nq_prober prober = side_prober(by, deadline);
    bool unreadable = false;
    NQ_TRY(nq_probe_output(&prober, item, &unreadable));
    if (by->side.finding.fact == NQ_FACT_ABANDONED) {
        by->trial.finding.fact = NQ_FACT_ABANDONED;
    } else if (!unreadable) {
        *is_readable = true;
    } else {
        by->trial.finding.fact = NQ_FACT_ABANDONED;
        pthread_mutex_lock(&self->mutex);
        self->result->unread = nq_describe_output(&by->side, item->truth.satisfiable);
        self->stopping = true;
        pthread_mutex_unlock(&self->mutex);
    }
    return NQSAT_OK;
}

static nqsat_status check_hang(worker *by, const nq_case *item, const nq_deadline *deadline) {
    campaign *self = by->owner;
    if (by->trial.finding.fact != NQ_FACT_TIMEOUT || self->hang_probes_left <= 0 ||
        !nq_may_be_hang(item))
        return NQSAT_OK;
    self->hang_probes_left--;
    const nq_prober prober = side_prober(by, deadline);
    bool tried_again = false;
    NQ_TRY(nq_probe_hang(&prober, item, by->trial.run.wall_seconds, &tried_again));
    if (!tried_again) return NQSAT_OK;
    const nq_trial first = by->trial;
    by->trial = by->side;
    by->side = first;
    return NQSAT_OK;
}

static nqsat_status look_closer(worker *by, const nq_case *item, nq_traits *cause) {
    campaign *self = by->owner;
    const nq_deadline deadline = end_of_time(self, seconds_to_probe);
    by->side.demands_model |= by->trial.demands_model;
    NQ_TRY(check_readable(by, item, &deadline));
    NQ_TRY(check_hang(by, item, &deadline));
    if (!is_failure(self, by->trial.finding.fact)) return NQSAT_OK;
    const nq_symptom symptom = nq_symptom_of(self->plan, &by->trial, item);
    const nq_prober prober = side_prober(by, &deadline);
    NQ_TRY(nq_find_cause(&prober, &symptom, item, cause));
    /* Each hang costs seconds to confirm, so the search goes on only if this one can be avoided. */
    if (symptom.fact == NQ_FACT_HANG)
        self->hang_probes_left = nq_has_traits(*cause) ? MOST_HANG_PROBES : 0;
    return NQSAT_OK;
}

static nqsat_status run_case(worker *by, const nq_scheduled_case *scheduled, nq_question question) {
    campaign *self = by->owner;
    const nq_case_id id = scheduled->id;
    const double began = nq_now();
    const nq_deadline deadline =
        end_of_time(self, id.level == 0 ? seconds_to_finish_small_case : 0);
    nq_case item = nq_empty_case(question, &self->budget);
    by->trial.finding = (nq_finding){.fact = NQ_FACT_ABANDONED};
    const nqsat_status made = nq_make_case(id, self->plan->seed, &deadline, &item);
    item.options =
        nq_draw_options(self->plan->vary, nq_derive_seed(nq_case_seed(id, self->plan->seed), 0));
    nqsat_status status = made == NQSAT_NO_MEMORY ? NQ_OUT_OF_MEMORY(&by->error) : NQSAT_OK;
    if (made == NQSAT_OK)
        status = nq_try_case(&by->trial, &item, allowance(self, scheduled), &deadline, &by->error);
    double seconds = nq_now() - began;
    nq_traits cause = {0};
    if (made == NQSAT_OK && status == NQSAT_OK) status = look_closer(by, &item, &cause);
    const nq_fact outcome = by->trial.finding.fact;
    /* A hang says nothing of what the level's other cases will cost. */
    if (outcome == NQ_FACT_HANG) seconds = by->trial.answer_seconds;
    pthread_mutex_lock(&self->mutex);
    self->running--;
    nq_record_outcome(&self->schedule, scheduled, outcome, seconds);
    if (status == NQSAT_OK && outcome != NQ_FACT_ABANDONED) status = record(by, id, &item, cause);
    pthread_mutex_unlock(&self->mutex);
    nq_case_free(&item);
    return status;
}

static nqsat_status test_cases(worker *by) {
    nq_question question;
    for (nq_scheduled_case scheduled; next_case(by->owner, &scheduled, &question);)
        NQ_TRY(run_case(by, &scheduled, question));
    return NQSAT_OK;
}

/* ---- Shrinking ---- */

/* Small cases come first, and leave the time that they do not need to the others. */
static int by_size(const void *a, const void *b) {
    const size_t first = ((const kept_failure *)a)->item.formula.used;
    const size_t second = ((const kept_failure *)b)->item.formula.used;
    return (first > second) - (first < second);
}

static kept_failure *next_to_shrink(campaign *self, nq_deadline *deadline) {
    pthread_mutex_lock(&self->mutex);
    const size_t left = self->status == NQSAT_OK ? self->failure_count - self->next_to_shrink : 0;
    kept_failure *kept = left > 0 ? &self->failures[self->next_to_shrink++] : NULL;
    pthread_mutex_unlock(&self->mutex);
    const size_t turns = left > 0 ? (left - 1) / self->plan->threads + 1 : 1;
    const double now = nq_now();
    *deadline = self->plan->interrupt;
    deadline->at = now + (self->shrink_until > 0 ? (self->shrink_until - now) / (double)turns
                                                 : seconds_to_shrink_untimed);
    return kept;
}

static nqsat_status shrink_failures(worker *by) {
    campaign *self = by->owner;
    nq_deadline deadline;
    for (kept_failure *kept; (kept = next_to_shrink(self, &deadline));) {
        const nq_prober prober = side_prober(by, &deadline);
        kept->item.question.skipped = self->schedule.question.skipped;
        NQ_TRY(nq_shrink_failure(self->plan, &prober, &kept->symptom, &kept->item, kept->example));
    }
    return NQSAT_OK;
}

/* 0 if there is no limit. A long run that --fail-fast has cut short can afford a longer look. */
static double end_of_shrinking(campaign *self) {
    const double share = self->plan->seconds / 5;
    const double wanted = nq_now() + (share > seconds_to_shrink ? share : seconds_to_shrink);
    const double last_moment = end_of_time(self, seconds_to_shrink).at;
    return wanted < last_moment ? wanted : last_moment;
}

/* ---- The whole run ---- */

static nqsat_status choose_spelling(worker *by) {
    campaign *self = by->owner;
    const nq_deadline end = end_of_time(self, 0);
    NQ_TRY(nq_choose_spelling(&by->side, &self->schedule.question, &end, &by->error));
    self->result->spelling = self->schedule.question.spelling;
    return NQSAT_OK;
}

typedef struct {
    campaign *owner;
    nqsat_status (*run)(worker *by);
} phase;

static void *work(void *user) {
    const phase *task = user;
    campaign *self = task->owner;
    const nq_trial fresh = {self->plan->command, .memory_limit = self->plan->memory_limit};
    worker by = {self, fresh, fresh, {""}};
    nqsat_status status = nq_scratch_new(&by.trial.scratch, &by.error);
    if (status == NQSAT_OK) status = nq_scratch_new(&by.side.scratch, &by.error);
    if (status == NQSAT_OK) status = task->run(&by);
    nq_scratch_free(by.trial.scratch);
    nq_scratch_free(by.side.scratch);
    pthread_mutex_lock(&self->mutex);
    self->result->solver_seconds += by.trial.solver_seconds + by.side.solver_seconds;
    if (status != NQSAT_OK && self->status == NQSAT_OK) {
        self->status = status;
        self->error = by.error;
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

static int by_outcome(const void *a, const void *b) {
    const nq_example *first = a;
    const nq_example *second = b;
    return first->outcome != second->outcome ? (int)first->outcome - (int)second->outcome
                                             : first->number - second->number;
}

static void run_phases(campaign *self) {
    const nq_campaign_plan *plan = self->plan;
    if (plan->question.projected) nq_run_workers(1, work, &(phase){self, choose_spelling});
    nq_run_workers(plan->threads, work, &(phase){self, test_cases});
    if (!plan->shrink || self->failure_count == 0) return;
    qsort(self->failures, self->failure_count, sizeof *self->failures, by_size);
    self->shrink_until = end_of_shrinking(self);
    nq_run_workers(plan->threads, work, &(phase){self, shrink_failures});
}

nqsat_status nq_run_campaign(const nq_campaign_plan *plan, nq_campaign_result *result,
                             nqsat_error *error) {
    /* Where a time-out is a failure, hard cases must keep well clear of it. */
    const double most_seconds = plan->timeout / (plan->strict ? 50 : 2);
    campaign self = {.plan = plan,
                     .result = result,
                     .budget = {.limit = nq_usable_memory()},
                     .began = nq_now(),
                     .hang_probes_left = MOST_HANG_PROBES,
                     .mutex = PTHREAD_MUTEX_INITIALIZER,
                     .schedule = {plan->question, plan->cases > 0, plan->vary && *plan->vary,
                                  .most_seconds = most_seconds}};
    result->examples = calloc(MOST_EXAMPLES, sizeof *result->examples);
    self.failures = calloc(MOST_EXAMPLES, sizeof *self.failures);
    if (result->examples && self.failures) {
        run_phases(&self);
        qsort(result->examples, result->example_count, sizeof *result->examples, by_outcome);
    } else {
        self.status = NQ_OUT_OF_MEMORY(&self.error);
    }
    for (size_t i = 0; i < self.failure_count; i++) nq_case_free(&self.failures[i].item);
    free(self.failures);
    result->seconds = nq_now() - self.began;
    result->own_seconds = own_cpu_seconds();
    return self.status == NQSAT_OK ? NQSAT_OK
                                   : NQ_FAIL(error, self.status, "%s", self.error.message);
}

void nq_campaign_result_free(nq_campaign_result *result) {
    for (size_t i = 0; i < result->example_count; i++) {
        free(result->examples[i].small_text);
        free(result->examples[i].folder);
    }
    free(result->examples);
}
