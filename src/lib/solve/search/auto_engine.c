/* `--engine auto`: PicoSAT searches, and once it has used a short head start, the fast search gets
 * a turn each time that PicoSAT asks whether to stop. The first to find a board or to rule out all
 * is the engine from then on. Turns are measured in work, so a run repeats on any machine. */
#include "lib/engines/fast/search/search.h"
#include "lib/solve/search/engine.h"
#include "lib/solve/search/sat_search.h"

#include <stdlib.h>
#include <string.h>

/* PicoSAT's work is its clauses, its propagations and the squares that are looked at for its
 * formulas. A board in stages takes about ten of these for each row. */
enum { HEAD_START = 60000, HEAD_START_PER_ROW = 20 };

/* A node of the fast search looks at every row. For each unit of PicoSAT's work it may look at so
 * many, which gives it somewhat more than half of the time. */
enum { ROWS_PER_UNIT_OF_WORK = 150 };

typedef struct {
    nq_job *job;
    nq_deadline deadline; /* PicoSAT's, which also passes when the fast search has settled it */
    nq_sat_search *sat;
    nq_search *fast; /* NULL before its first turn */
    nq_search_job turns;
    bool fast_has_settled;
    bool found;
    int *board;
} race;

static bool keep_board(const int *columns, int n, void *user) {
    race *self = user;
    self->found = true;
    memcpy(self->board, columns, (size_t)n * sizeof *columns);
    return false;
}

/* Lets the fast search go on until it has had `nodes` in all; 0 sets no limit. */
static nqsat_status give_turn(race *self, uint64_t nodes) {
    const bool resumes = self->fast;
    if (!resumes) NQ_TRY(nq_search_new(self->job->problem, &self->job->budget, &self->fast, NULL));
    self->turns.node_budget = nodes;
    const nq_search_ending ending =
        resumes ? nq_search_resume(self->fast) : nq_search_run(self->fast, &self->turns);
    self->fast_has_settled = ending == NQ_SEARCH_ENOUGH || ending == NQ_SEARCH_EXHAUSTED;
    return ending == NQ_SEARCH_STOPPED ? NQSAT_STOPPED : NQSAT_OK;
}

static bool picosat_must_stop(void *user) {
    race *self = user;
    if (self->fast_has_settled || nq_deadline_passed(&self->job->deadline)) return true;
    const nq_solver_work done = nq_solver_work_done(self->sat->solver);
    const uint64_t n = (uint64_t)self->job->problem->n;
    const uint64_t work = done.clauses + done.propagations + self->sat->squares;
    const uint64_t nodes = work * ROWS_PER_UNIT_OF_WORK / n;
    if (work < HEAD_START + HEAD_START_PER_ROW * n || nodes <= self->turns.nodes) return false;
    return give_turn(self, nodes) == NQSAT_STOPPED || self->fast_has_settled;
}

static nqsat_status run_picosat(race *self) {
    nq_job *job = self->job;
    nq_position position;
    if (!nq_position_init(&position, job->problem)) return NQSAT_NO_MEMORY;
    self->sat = nq_sat_search_new(job, &self->deadline);
    bool found = false;
    const nqsat_status status =
        self->sat ? nq_sat_find(self->sat, &position, &found) : NQSAT_NO_MEMORY;
    if (found && !self->fast_has_settled) keep_board(self->sat->columns, job->problem->n, self);
    if (self->sat) nq_sat_search_free(job, self->sat);
    nq_position_free(&position);
    return status;
}

/* Sets `job->engine` to the engine that answered first. The caller frees the board, whatever the
 * status. */
static nqsat_status run_race(race *self, nq_job *job) {
    *self = (race){.job = job,
                   .deadline = {.cancelled = picosat_must_stop, .user = self},
                   .turns = {.seed = job->options->seed,
                             .deadline = &job->deadline,
                             .on_solution = keep_board,
                             .user = self},
                   .board = nq_new_board(job->problem->n)};
    if (!self->board) return NQSAT_NO_MEMORY;
    nqsat_status status = run_picosat(self);
    if (status == NQSAT_NO_MEMORY && !self->fast_has_settled) status = give_turn(self, 0);
    if (self->fast) nq_result_tally(job->result, "fast nodes", self->turns.nodes);
    nq_search_free(self->fast);
    job->engine = self->fast_has_settled ? &nq_fast_engine : &nq_sat_engine;
    return self->fast_has_settled ? NQSAT_OK : status;
}

static nqsat_status find_one(nq_job *job, nq_board_fn *take, void *user) {
    race self;
    nqsat_status status = run_race(&self, job);
    if (status == NQSAT_OK && self.found) status = take(self.board, user);
    free(self.board);
    return status;
}

static nqsat_status enumerate(nq_job *job, nq_board_fn *take, void *user) {
    race self;
    const nqsat_status status = run_race(&self, job);
    free(self.board);
    if (status != NQSAT_OK || !self.found) return status;
    job->stages = 0;
    return job->engine->enumerate(job, take, user);
}

const nq_engine nq_auto_engine = {.name = "auto", .find_one = find_one, .enumerate = enumerate};
