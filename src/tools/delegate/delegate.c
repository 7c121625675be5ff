#include "tools/delegate/delegate.h"

#include "lib/engines/reference/backtrack.h"
#include "lib/solve/search/engine.h"
#include "process/command.h"
#include "tools/delegate/solver_session.h"

/* Nodes times n: about a minute, because without the fast engine a claim stays unsettled. */
#define FAST_WORK UINT64_C(10000000000)

typedef struct {
    nq_engine engine; /* first, so that a job's options lead here */
    const char *const *command;
    nq_check_effort cross_check;
    bool ran;
    nq_text remark; /* on how the list ended */
} foreign_engine;

typedef struct {
    foreign_engine *engine;
    nq_job *job;
    nq_solver_session session;
    nq_symmetries merged; /* boards that these map onto each other count as one */
    nq_board_list found;  /* the least image of each */
    nq_board_fn *take;
    void *user;
} enumeration;

/* ---- Boards ---- */

static nqsat_status block_images(enumeration *self, const int *columns) {
    const int n = self->found.n;
    int image[NQSAT_MAX_N];
    for (nq_symmetry symmetry = 0; symmetry < NQ_SYMMETRY_COUNT; symmetry++) {
        if (!nq_symmetries_have(self->merged, symmetry)) continue;
        nq_board_image(symmetry, n, columns, image);
        NQ_TRY(nq_solver_formula_block(&self->session.formula, image));
    }
    return NQSAT_OK;
}

static nqsat_status list_least_images(const enumeration *self, const nq_board_list *boards,
                                      nq_board_list *images) {
    int board[NQSAT_MAX_N];
    int least[NQSAT_MAX_N];
    for (size_t i = 0; i < boards->count; i++) {
        nq_board_list_get(boards, i, board);
        nq_least_image(self->merged, boards->n, board, least);
        if (!nq_board_list_add(images, least)) return NQSAT_NO_MEMORY;
    }
    nq_board_list_sort(images);
    return NQSAT_OK;
}

/* Models of one run may differ in auxiliary variables alone. Those of earlier runs are blocked. */
static nqsat_status pass_on_each_once(enumeration *self, const nq_board_list *sorted) {
    int boards[2][NQSAT_MAX_N];
    for (size_t i = 0; i < sorted->count; i++) {
        int *board = boards[i % 2];
        nq_board_list_get(sorted, i, board);
        if (i > 0 && nq_board_compare(boards[0], boards[1], sorted->n) == 0) continue;
        nq_job_overrun_if_late(self->job);
        NQ_TRY(self->take(board, self->user));
        if (!self->job->in_overtime) NQ_TRY(block_images(self, board));
        if (!nq_board_list_add(&self->found, board)) return NQSAT_NO_MEMORY;
    }
    return NQSAT_OK;
}

static nqsat_status play_round(enumeration *self, nq_round *round) {
    nq_board_list images = {.n = self->found.n, .budget = self->found.budget};
    nqsat_status status = nq_ask_solver(&self->session, round);
    if (status == NQSAT_OK) status = list_least_images(self, &round->boards, &images);
    nq_board_list_free(&round->boards);
    if (status == NQSAT_OK) status = pass_on_each_once(self, &images);
    if (status == NQSAT_OK && self->job->in_overtime) status = NQSAT_STOPPED;
    nq_board_list_free(&images);
    return status;
}

/* ---- The claim that there are no more ---- */

static nqsat_status demand_in_list(const int *columns, void *user) {
    enumeration *self = user;
    const uint64_t count = self->found.count;
    if (nq_board_list_has(&self->found, columns)) return NQSAT_OK;
    nq_text claim = {""};
    if (count == 0) nq_text_append(&claim, "there is no solution");
    if (count > 0) nq_text_append(&claim, "its list of %zu is complete", self->found.count);
    return NQ_FAIL(&self->job->error, NQSAT_WRONG_ANSWER,
                   "the solver is wrong: it says that %s, but it missed the board %s", claim.text,
                   nq_board_text(columns, self->found.n).text);
}

#define REMARK(self, ...) NQ_REMARK((self)->engine, __VA_ARGS__)

static nqsat_status credit(enumeration *self, nqsat_evidence evidence, const char *checker) {
    self->job->result->evidence |= evidence;
    REMARK(self, "the %s finds %s", checker, self->found.count ? "the same" : "none either");
    return NQSAT_OK;
}

/* Fails with NQSAT_STOPPED unless an engine agrees. */
static nqsat_status put_to_engines(enumeration *self, bool proved) {
    nq_job *job = self->job;
    const nq_check_effort effort = self->engine->cross_check;
    if (effort == NQ_CHECK_NEVER) return NQSAT_STOPPED;
    nq_board_list_sort(&self->found);
    const uint64_t n = (uint64_t)self->found.n;
    const uint64_t nodes = effort == NQ_CHECK_ALWAYS ? NQ_UNLIMITED_NODES : NQ_REFERENCE_WORK / n;
    const nqsat_status status = nq_run_reference(job, nodes, demand_in_list, self);
    if (status == NQSAT_OK) return credit(self, NQSAT_EVIDENCE_REFERENCE, "reference solver");
    if (status != NQSAT_STOPPED || proved || nq_deadline_passed(&job->deadline)) return status;
    NQ_TRY(nq_run_fast_search(job, FAST_WORK / n, demand_in_list, self));
    return credit(self, NQSAT_EVIDENCE_FAST, "fast engine");
}

static nqsat_status settle(enumeration *self, bool proved) {
    if (proved) self->job->result->evidence |= NQSAT_EVIDENCE_PROOF;
    const nqsat_status status = put_to_engines(self, proved);
    if (status != NQSAT_STOPPED) return status;
    if (proved) return NQSAT_OK;
    REMARK(self,
           "the solver says that there is no %ssolution, which was neither confirmed nor "
           "refuted; have it write a {proof}%s",
           self->found.count ? "further " : "",
           self->engine->cross_check == NQ_CHECK_NEVER ? ", or leave out --no-cross-check" : "");
    return status;
}

/* ---- The engine ---- */

static nqsat_status play_rounds(enumeration *self) {
    nq_round round = {.outcome = NQ_ROUND_MAY_HAVE_MORE};
    while (round.outcome == NQ_ROUND_MAY_HAVE_MORE) NQ_TRY(play_round(self, &round));
    self->engine->remark = round.remark;
    if (round.outcome == NQ_ROUND_UNANSWERED) return NQSAT_STOPPED;
    return settle(self, round.outcome == NQ_ROUND_PROVES_NO_MORE);
}

/* It also finds one, since the taker then stops it. */
static nqsat_status enumerate(nq_job *job, nq_board_fn *take, void *user) {
    enumeration self = {.engine = (foreign_engine *)job->options->engine,
                        .job = job,
                        .merged = nq_job_merged(job),
                        .found = {.n = job->problem->n, .budget = &job->budget},
                        .take = take,
                        .user = user};
    self.engine->ran = true;
    nqsat_status status = nq_solver_session_open(&self.session, job, self.engine->command);
    if (status == NQSAT_OK) status = play_rounds(&self);
    nq_solver_session_close(&self.session);
    nq_board_list_free(&self.found);
    return status;
}

static void rewrite_remark(const foreign_engine *engine, nqsat_result *result) {
    if (!engine->ran) {
        NQ_REMARK(result, "the solver was not needed");
        return;
    }
    result->remark = (nq_text){""};
    if (result->count > 0) {
        NQ_REMARK(result, "%s checked against the clauses and the rules",
                  result->count > 1 ? "the solver's models" : "the solver's model");
    }
    if (*engine->remark.text) NQ_REMARK(result, "%s", engine->remark.text);
}

nqsat_status nq_delegate(const char *const *command, const nqsat_problem *problem,
                         const nqsat_options *options, nqsat_solution_fn *on_solution, void *user,
                         nqsat_result **out, nqsat_error *error) {
    *out = NULL;
    char program[PATH_MAX];
    NQ_TRY(nq_find_program(command[0], program, error));
    foreign_engine engine = {
        .engine = {.name = "solver", .find_one = enumerate, .enumerate = enumerate},
        .command = command,
        .cross_check = options->cross_check};
    nqsat_options own = *options;
    /* A full board leaves an empty formula, which not every solver takes. */
    if (problem->queens.count < (size_t)problem->n) {
        own.engine = &engine.engine;
        own.cross_check = NQ_CHECK_NEVER; /* that one would blame nq-sat for a disagreement */
    }
    NQ_TRY(on_solution ? nqsat_enumerate(problem, &own, on_solution, user, out, error)
                       : nqsat_solve(problem, &own, out, error));
    rewrite_remark(&engine, *out);
    return NQSAT_OK;
}
