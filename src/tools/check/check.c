#include "tools/check/check.h"

#include "lib/solve/job/job.h"
#include "tools/check/cnf_file.h"

#include <inttypes.h>

typedef struct {
    const nq_check_request *request;
    nq_judge judge;
    nq_cnf_file file;
    const nqsat_problem *problem; /* that the answer is about; may be NULL */
    nqsat_problem *empty_board;   /* made where only the answer's boards give the problem */
    bool unique;
} check_state;

#define REFUSE(self, ...) NQ_FAIL((self)->judge.error, NQSAT_BAD_INPUT, __VA_ARGS__)

/* ---- Reading ---- */

/* Whether each clause is needed only once, to see that the models satisfy it. */
static bool only_shows_models(const nq_judge *judge) {
    const nq_submission *answer = &judge->answer;
    const nq_claim claim = answer->said.claim;
    if (claim != NQ_CLAIMS_SAT && claim != NQ_CLAIMS_UNSAT) return answer->listed == 0;
    return answer->models.count > 0 && !judge->all && answer->said.search != NQ_END_EXHAUSTED &&
           answer->said.count_kind != NQ_COUNT_ESTIMATE;
}

static nqsat_status read_files(check_state *self) {
    const nq_check_request *request = self->request;
    nq_judge *judge = &self->judge;
    judge->task = "reading the answer";
    if (request->answer) {
        NQ_TRY(nq_read_submission(&judge->answer, request->answer,
                                  request->problem ? request->problem->n : 0, judge->report,
                                  judge->error));
    } else {
        judge->answer.said.claim = NQ_CLAIMS_UNSAT;
    }
    if (!request->cnf) return NQSAT_OK;
    judge->task = "reading the formula";
    judge->cnf = &self->file.judged;
    return nq_read_cnf_file(&self->file, request->cnf, &judge->answer.models,
                            !only_shows_models(judge), request->deadline, judge->error);
}

/* ---- What the answer is about ---- */

static bool same_squares(const nq_square_set *a, const nq_square_set *b) {
    for (nq_square square = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(a, &square);)
        if (!nq_square_set_has(b, square)) return false;
    return a->count == b->count;
}

static const char *difference(const nq_check_request *request, const nqsat_problem *dumped) {
    const nqsat_problem *given = request->problem;
    if (!given) return NULL;
    if (given->n != dumped->n) return "another size";
    if (request->only_size) return NULL;
    if (given->rules != dumped->rules) return "other rules";
    if (!same_squares(&given->queens, &dumped->queens)) return "other given queens";
    return same_squares(&given->blocks, &dumped->blocks) ? NULL : "other blocked squares";
}

static nqsat_status adopt_recipe(check_state *self) {
    const nq_recipe_reader *recipe = &self->file.recipe;
    const char *differs = difference(self->request, recipe->problem);
    if (differs) {
        return REFUSE(
            self, "%s encodes a problem with %s than the one given; leave out the problem or --cnf",
            self->file.judged.name.text, differs);
    }
    self->problem = recipe->problem;
    self->unique = recipe->encoding.unique;
    return NQSAT_OK;
}

static nqsat_status accept_foreign_formula(check_state *self) {
    const nq_judged_formula *cnf = self->judge.cnf;
    if (self->file.recipe.line) {
        nq_report_note(self->judge.report,
                       "%s:%" PRIu64 ": %s, so the file is taken as a formula from elsewhere",
                       cnf->name.text, self->file.recipe.line,
                       nq_recipe_is_whole(&self->file.recipe)
                           ? "the clauses are not those that nq-sat's comments describe"
                           : "nq-sat's comments are damaged or from a later version");
    }
    const int n = self->problem ? self->problem->n : 0;
    if (n * n <= cnf->all.size) return NQSAT_OK;
    return REFUSE(self, "%s has %d variables, too few for the %d squares of a board of size %d",
                  cnf->name.text, cnf->all.size, n * n, n);
}

static nqsat_status accept_formula(check_state *self) {
    self->unique = false;
    NQ_TRY(self->judge.cnf->is_ours ? adopt_recipe(self) : accept_foreign_formula(self));
    if (self->unique || !self->request->options->unique) return NQSAT_OK;
    return REFUSE(self, "%s is not from `nq-sat encode --unique`; leave out --unique or --cnf",
                  self->judge.cnf->name.text);
}

static nqsat_status refuse_mismatch(const check_state *self) {
    const nq_submission *answer = &self->judge.answer;
    const char *name = answer->name.text, *cnf_name = self->file.judged.name.text;
    const bool claims = answer->said.claim == NQ_CLAIMS_SAT ||
                        answer->said.claim == NQ_CLAIMS_UNSAT || answer->listed > 0;
    const int n = answer->boards.n;
    if (!self->problem && !self->judge.cnf && claims)
        return REFUSE(self, "%s does not say what it answers; add -n N, -f FILE or --cnf FILE",
                      name);
    const bool has_boards = n > 0 || (answer->of_boards && answer->said.claim == NQ_CLAIMS_SAT);
    if (has_boards && !self->problem) {
        return REFUSE(self,
                      "%s is about boards; add -n N if the first N*N variables of %s are the "
                      "squares, or start a model's line with 'v'",
                      name, cnf_name);
    }
    if (n > 0 && n != self->problem->n)
        return REFUSE(self, "%s has boards of size %d, but %s encodes size %d", name, n, cnf_name,
                      self->problem->n);
    if (!self->judge.proof || !answer->of_boards || answer->listed == 0) return NQSAT_OK;
    return REFUSE(
        self, "a proof shows that there is no model, but %s lists boards; check them apart", name);
}

static nqsat_status find_problem(check_state *self) {
    nq_judge *judge = &self->judge;
    if (self->problem && (judge->cnf || judge->answer.models.count > 0)) {
        NQ_TRY(nq_refuse_large(self->problem, "a formula or a model",
                               "give boards as lists of columns, without --cnf", judge->error));
    }
    if (judge->cnf) {
        NQ_TRY(accept_formula(self));
    } else if (!self->problem && judge->answer.boards.n > 0) {
        NQ_TRY(nqsat_problem_new_large(judge->answer.boards.n, &self->empty_board, judge->error));
        self->problem = self->empty_board;
        nq_report_note(judge->report, "no problem was given, so it is the empty board of size %d",
                       self->problem->n);
    }
    NQ_TRY(refuse_mismatch(self));
    if (!self->problem) return NQSAT_OK;
    judge->report->n = self->problem->n;
    return nq_judge_set_problem(judge, self->problem, NULL, self->unique);
}

/* ---- The check ---- */

static nqsat_status read_and_judge(check_state *self) {
    nq_judge *judge = &self->judge;
    NQ_TRY(read_files(self));
    NQ_TRY(find_problem(self));
    const nq_answer *said = &judge->answer.said;
    if (said->remark_line && said->claim != NQ_CLAIMS_NOTHING) {
        nq_report_note(judge->report, "%s:%" PRIu64 ": %s %s", judge->answer.name.text,
                       said->remark_line,
                       said->reports_error ? "the solver reports" : "passed over text such as",
                       said->remark.text);
    }
    return nq_judge_claims(judge);
}

nqsat_status nq_check(const nq_check_request *request, nq_report *report, nqsat_error *error) {
    *report = (nq_report){.purpose = NQ_FOR_CHECK};
    nq_budget budget = {.limit = nq_memory_limit(request->options)};
    check_state self = {.request = request,
                        .judge = {.report = report,
                                  .budget = &budget,
                                  .deadline = request->deadline,
                                  .error = error,
                                  .all = request->all,
                                  .proof = request->proof,
                                  .options = request->options,
                                  .answer = nq_empty_submission(&budget)},
                        .problem = request->problem,
                        .unique = request->options->unique};
    const nqsat_status status = nq_judge_conclude(&self.judge, read_and_judge(&self));
    nq_submission_free(&self.judge.answer);
    nq_judge_free(&self.judge);
    nq_cnf_file_free(&self.file);
    nqsat_problem_free(self.empty_board);
    return status;
}
