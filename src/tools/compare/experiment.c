#include "tools/compare/experiment.h"

#include "lib/base/machine.h"
#include "lib/base/thread.h"
#include "tools/compare/timed_run.h"

#include <stdlib.h>

/* How far a pair has come. Its runs are numbered by instance, then by repeat. */
typedef struct {
    size_t started, finished;
    bool gave_up;
    size_t last_instance; /* that it is run on, once it has given up */
} pair_progress;

typedef struct {
    const nq_experiment *experiment;
    nq_measurement_fn *take;
    void *user;
    nq_budget budget;
    _Atomic(nqsat_verdict) *verdicts;
    atomic_bool stopping;

    pthread_mutex_t mutex; /* for all below */
    pthread_cond_t run_ended;
    pair_progress pairs[NQ_MOST_COMPARED * NQ_MOST_COMPARED];
    size_t runs_to_start;
    nqsat_status status;
    nqsat_error error;
} scheduler;

static bool must_stop(void *user) {
    scheduler *self = user;
    return self->stopping || nq_deadline_passed(&self->experiment->interrupt);
}

/* A larger size waits until it is known whether the smaller ones time out. */
static bool is_ready(const nq_experiment *experiment, const pair_progress *pair) {
    const size_t instance = pair->started / experiment->repeats;
    return instance < experiment->instance_count &&
           (experiment->suite || pair->finished >= instance * experiment->repeats);
}

/* Chooses the pair that is furthest behind, so that a stop leaves whole rows of the table. */
static bool choose_run(scheduler *self, nq_measurement *run) {
    const nq_experiment *experiment = self->experiment;
    pair_progress *chosen = NULL;
    for (pair_progress *pair = self->pairs; pair < self->pairs + nq_pair_count(experiment); pair++)
        if (is_ready(experiment, pair) && (!chosen || pair->started < chosen->started))
            chosen = pair;
    if (!chosen) return false;
    *run = (nq_measurement){.pair = nq_pair_at(experiment, (size_t)(chosen - self->pairs)),
                            .instance = chosen->started / experiment->repeats,
                            .repeat = chosen->started % experiment->repeats};
    if (chosen->gave_up && run->instance > chosen->last_instance) run->result = NQ_RESULT_SKIPPED;
    chosen->started++;
    self->runs_to_start--;
    return true;
}

static nqsat_status finish_run(scheduler *self, const nq_measurement *run) {
    pair_progress *pair = &self->pairs[nq_pair_index(self->experiment, run->pair)];
    pair->finished++;
    if (!self->experiment->suite &&
        (run->result == NQ_RESULT_TIMEOUT || run->result == NQ_RESULT_TOO_LARGE)) {
        pair->gave_up = true;
        pair->last_instance = run->instance;
    }
    return self->take(run, self->user) ? NQSAT_OK : NQSAT_STOPPED;
}

/* Called with the mutex held, which it gives up while a solver runs. */
static nqsat_status run_until_done(scheduler *self, nq_run_site *site, nqsat_error *error) {
    while (self->runs_to_start > 0) {
        if (must_stop(self)) return NQSAT_STOPPED;
        nq_measurement run;
        if (!choose_run(self, &run)) {
            pthread_cond_wait(&self->run_ended, &self->mutex);
            continue;
        }
        pthread_mutex_unlock(&self->mutex);
        const nqsat_status status =
            run.result == NQ_RESULT_SKIPPED ? NQSAT_OK : nq_time_run(site, &run, error);
        pthread_mutex_lock(&self->mutex);
        pthread_cond_broadcast(&self->run_ended);
        NQ_TRY(status);
        NQ_TRY(finish_run(self, &run));
    }
    return NQSAT_OK;
}

static void *work(void *user) {
    scheduler *self = user;
    nqsat_error error = {""};
    nq_run_site site = {.experiment = self->experiment,
                        .verdicts = self->verdicts,
                        .stop = {.cancelled = must_stop, .user = self},
                        .formula = nq_empty_formula(&self->budget)};
    nqsat_status status = nq_scratch_new(&site.scratch, &error);
    pthread_mutex_lock(&self->mutex);
    if (status == NQSAT_OK) status = run_until_done(self, &site, &error);
    if (status != NQSAT_OK && self->status == NQSAT_OK) {
        self->status = status;
        self->error = error;
        self->stopping = true;
    }
    pthread_mutex_unlock(&self->mutex);
    nq_run_site_free(&site);
    return NULL;
}

nqsat_status nq_run_experiment(const nq_experiment *experiment, nq_measurement_fn *take, void *user,
                               nqsat_error *error) {
    const size_t runs =
        nq_pair_count(experiment) * experiment->instance_count * experiment->repeats;
    scheduler self = {.experiment = experiment,
                      .take = take,
                      .user = user,
                      .budget = {.limit = nq_usable_memory() / 2},
                      .verdicts = malloc(experiment->instance_count * sizeof *self.verdicts),
                      .mutex = PTHREAD_MUTEX_INITIALIZER,
                      .run_ended = PTHREAD_COND_INITIALIZER,
                      .runs_to_start = runs};
    if (!self.verdicts) return NQ_OUT_OF_MEMORY(error);
    for (size_t i = 0; i < experiment->instance_count; i++) {
        const nqsat_verdict stated = experiment->instances[i].satisfiable ? NQSAT_SAT : NQSAT_UNSAT;
        atomic_init(&self.verdicts[i], experiment->suite ? stated : NQSAT_UNKNOWN);
    }
    nq_run_workers(runs < experiment->threads ? (unsigned)runs : experiment->threads, work, &self);
    free((void *)self.verdicts);
    return NQ_FAIL(error, self.status, "%s", self.error.message);
}
