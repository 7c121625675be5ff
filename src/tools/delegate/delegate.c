#include "tools/delegate/delegate.h"

#include "judge/run.h"
#include "lib/solve/search/engine.h"
#include "lib/solve/second_opinion.h"
#include "tools/delegate/solver_formula.h"

/* About a minute, because without the fast engine a claim stays unsettled. */
#define FAST_WORK UINT64_C(10000000000)

/* A solver that prints more is stopped, before it fills the disk. */
#define MOST_OUTPUT (2048 * (uint64_t)NQ_MEGABYTE)

typedef struct {
    nq_engine engine; /* first, so that a job's options lead here */
    const char *const *command;
    nq_check_effort cross_check;
    bool ran;
    nq_text remark; /* on how the list ended */
} foreign_engine;

/* Runs of the solver on one formula, which gets a blocking clause for each board. */
typedef struct {
    foreign_engine *engine;
    nq_job *job;
    nq_solver_formula formula;
    nq_scratch *scratch;
    nq_judge judge; /* keeps the boards of all runs */
    nq_report report;
    nq_board_fn *take;
    void *user;
} enumeration;

#define WRONG(self, format, ...)                                                                   \
    NQ_FAIL(&(self)->job->error, NQSAT_WRONG_ANSWER, "the solver is wrong: " format, __VA_ARGS__)

/* ---- One run ---- */

static nqsat_status pass_on_and_block(enumeration *self, size_t index) {
    const nq_judge *judge = &self->judge;
    int board[NQSAT_MAX_N], image[NQSAT_MAX_N];
    nq_board_list_get(&judge->boards.boards, index, board);
    nq_job_overrun_if_late(self->job);
    NQ_TRY(self->take(board, self->user));
    for (nq_symmetry symmetry = 0; symmetry < NQ_SYMMETRY_COUNT; symmetry++) {
        if (self->job->in_overtime || !nq_symmetries_have(judge->merged, symmetry)) continue;
        nq_board_image(symmetry, judge->problem->n, board, image);
        NQ_TRY(nq_solver_formula_block(&self->formula, image));
    }
    return NQSAT_OK;
}

static nqsat_status run_and_judge(enumeration *self) {
    nq_job *job = self->job;
    NQ_TRY(nq_solver_formula_write(&self->formula, self->scratch->cnf));
    const nq_run_plan plan = {.command = self->engine->command,
                              .deadline = job->deadline,
                              .output_bytes = MOST_OUTPUT,
                              .memory_bytes = job->budget.limit};
    nq_run run;
    NQ_TRY(nq_run_solver(&plan, self->scratch, &run, &job->error));
    nq_result_tally(job->result, "solver runs", 1);
    nq_result_tally(job->result, "solver CPU ms", (uint64_t)(1000 * run.cpu_seconds));
    /* The boards of a solver that was stopped were found in time, so no deadline applies to them.
     */
    static const nq_deadline never;
    nq_job_overrun_if_late(job);
    self->judge.deadline =
        job->in_overtime && run.ending != NQ_RUN_EXITED ? &never : &job->deadline;
    const nq_scope all = {(int)self->formula.clauses.sink.size.variables, NULL};
    *self->judge.cnf = (nq_judged_formula){
        .all = all, .shown = all, .is_ours = true, .clauses = &self->formula.clauses};
    self->report = (nq_report){.purpose = NQ_FOR_SOLVE};
    const nqsat_status status = nq_judge_run(&self->judge, plan.command, self->scratch, &run);
    *job->error.message = '\0';
    if (self->report.judgement != NQ_WRONG) return status;
    const char *reason = self->report.gravest.text.text;
    if (nq_take_word(&reason, "the solver")) return WRONG(self, "it%s", reason);
    return WRONG(self, "%s", reason);
}

/* A count above the number of models only says that some were not printed. A proof can only be had
 * from a run that finds no model. */
static bool claims_no_more(const enumeration *self) {
    const nq_answer *said = &self->judge.answer.said;
    if (self->report.judgement == NQ_UNSETTLED) return false;
    if (said->claim == NQ_CLAIMS_UNSAT) return true;
    return said->search == NQ_END_EXHAUSTED && !said->interrupted &&
           (said->count_kind == NQ_NO_COUNT || mpz_cmp_ui(said->count, said->models) == 0) &&
           !nq_command_uses(self->engine->command, NQ_PROOF_FILE);
}

/* Fails with NQSAT_STOPPED unless the solver ends by claiming that there are no more boards. */
static nqsat_status run_until_no_more(enumeration *self) {
    const size_t *found = &self->judge.boards.boards.count;
    for (bool ended = false; !ended;) {
        const size_t before = *found;
        self->judge.answer = nq_empty_submission(&self->job->budget);
        const nqsat_status status = run_and_judge(self);
        ended = claims_no_more(self);
        nq_submission_free(&self->judge.answer);
        NQ_TRY(status);
        for (size_t i = before; i < *found; i++) NQ_TRY(pass_on_and_block(self, i));
        if (self->job->in_overtime) return NQSAT_STOPPED;
        if (*found == before || (ended && self->report.weight == NQ_NOTED))
            self->engine->remark = self->report.gravest.text;
        if (*found == before && !ended) return NQSAT_STOPPED;
    }
    return NQSAT_OK;
}

/* ---- The claim that there are no more ---- */

static nqsat_status settle(enumeration *self, nq_board_list *missing) {
    const bool proved = self->report.evidence & NQSAT_EVIDENCE_PROOF;
    const nq_check_effort effort = self->engine->cross_check;
    const size_t found = self->judge.boards.boards.count;
    nq_opinion opinion = {.is_known = nq_board_set_has,
                          .known = &self->judge.boards,
                          .missing = missing,
                          .wanted = 1};
    if (effort != NQ_CHECK_NEVER) {
        opinion.reference_work = effort == NQ_CHECK_ALWAYS ? NQ_UNLIMITED_WORK : NQ_REFERENCE_WORK;
        opinion.fast_work = proved ? 0 : FAST_WORK;
    }
    const nqsat_status status = nq_second_opinion(self->job, &opinion);
    if (missing->count > 0) {
        nq_text claim = {""};
        if (found == 0) nq_text_append(&claim, "there is no solution");
        if (found > 0) nq_text_append(&claim, "its list of %zu is complete", found);
        return WRONG(self, "it says that %s, but it missed the board %s", claim.text,
                     nq_board_list_text(missing, 0).text);
    }
    if (proved) self->job->result->evidence |= NQSAT_EVIDENCE_PROOF;
    if (status == NQSAT_OK) {
        self->job->result->evidence |= opinion.by;
        NQ_REMARK(self->engine, "%s finds %s", nq_name_of_checker(opinion.by),
                  found ? "the same" : "none either");
    }
    if (status != NQSAT_STOPPED || proved) return status == NQSAT_STOPPED ? NQSAT_OK : status;
    NQ_REMARK(self->engine,
              "the solver says that there is no %ssolution, which was neither confirmed nor "
              "refuted; have it write a {proof}%s",
              found ? "further " : "",
              effort == NQ_CHECK_NEVER ? ", or leave out --no-cross-check" : "");
    return status;
}

/* ---- The engine ---- */

/* This also serves to find one board, since `take` then stops it. */
static nqsat_status enumerate(nq_job *job, nq_board_fn *take, void *user) {
    enumeration self = {.engine = (foreign_engine *)job->options->engine,
                        .job = job,
                        .judge = {.report = &self.report,
                                  .budget = &job->budget,
                                  .error = &job->error,
                                  .demand = NQ_SOME_MODELS,
                                  .cnf = &(nq_judged_formula){.is_ours = true}},
                        .take = take,
                        .user = user};
    nq_board_list missing = {.n = job->problem->n, .budget = &job->budget};
    self.engine->ran = true;
    nqsat_status status = nq_solver_formula_init(&self.formula, job);
    if (status == NQSAT_OK)
        status = nq_judge_set_problem(&self.judge, job->problem, &self.formula.grid,
                                      job->options->unique);
    if (status == NQSAT_OK) status = nq_scratch_new(&self.scratch, &job->error);
    if (status == NQSAT_OK) status = run_until_no_more(&self);
    if (status == NQSAT_OK) status = settle(&self, &missing);
    nq_board_list_free(&missing);
    nq_scratch_free(self.scratch);
    nq_judge_free(&self.judge);
    nq_solver_formula_free(&self.formula);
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
