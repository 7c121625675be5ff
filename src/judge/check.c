#include "judge/check.h"

#include "judge/judge.h"
#include "lib/solve/job/job.h"

#include <stdlib.h>
#include <string.h>

/* ---- Reading ---- */

/* Whether each clause is needed only once, to see that the models satisfy it. */
static bool only_shows_models(const nq_inquiry *inquiry) {
    const nq_submission *answer = &inquiry->answer;
    const nq_claim claim = answer->said.claim;
    if (claim != NQ_CLAIMS_SAT && claim != NQ_CLAIMS_UNSAT) return answer->listed == 0;
    return answer->models.count > 0 && !inquiry->request->all &&
           answer->said.search != NQ_END_EXHAUSTED && answer->said.count_kind != NQ_COUNT_ESTIMATE;
}

static nqsat_status read_files(nq_inquiry *inquiry, nq_cnf_file *cnf) {
    const nq_check_request *request = inquiry->request;
    inquiry->task = "reading the answer";
    if (request->answer) {
        NQ_TRY(nq_read_submission(&inquiry->answer, request->answer,
                                  request->problem ? request->problem->n : 0, inquiry->report,
                                  inquiry->error));
    } else {
        inquiry->answer.said.claim = NQ_CLAIMS_UNSAT;
    }
    if (!request->cnf) return NQSAT_OK;
    inquiry->task = "reading the formula";
    inquiry->cnf = cnf;
    return nq_read_cnf_file(cnf, request->cnf, &inquiry->answer.models, !only_shows_models(inquiry),
                            request->deadline, inquiry->error);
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

static nqsat_status adopt_dump(nq_inquiry *inquiry) {
    const nq_cnf_file *cnf = inquiry->cnf;
    const char *differs = difference(inquiry->request, cnf->recipe.problem);
    if (differs) {
        return NQ_FAIL(inquiry->error, NQSAT_BAD_INPUT,
                       "%s encodes a problem with %s than the one given; leave out the problem or "
                       "--cnf",
                       cnf->name.text, differs);
    }
    inquiry->problem = cnf->recipe.problem;
    inquiry->unique = cnf->recipe.encoding.unique;
    return NQSAT_OK;
}

static nqsat_status accept_foreign_formula(nq_inquiry *inquiry) {
    const nq_cnf_file *cnf = inquiry->cnf;
    if (cnf->recipe.line) {
        nq_report_note(inquiry->report,
                       "%s:%" PRIu64 ": %s, so the file is taken as a formula from elsewhere",
                       cnf->name.text, cnf->recipe.line,
                       nq_recipe_is_whole(&cnf->recipe)
                           ? "the clauses are not those that nq-sat's comments describe"
                           : "nq-sat's comments are damaged or from a later version");
    }
    if (!inquiry->problem || nq_squares(inquiry).size <= nq_all_variables(cnf).size)
        return NQSAT_OK;
    return NQ_FAIL(inquiry->error, NQSAT_BAD_INPUT,
                   "%s has %d variables, too few for the %d squares of a board of size %d",
                   cnf->name.text, nq_all_variables(cnf).size, nq_squares(inquiry).size,
                   inquiry->problem->n);
}

static nqsat_status accept_formula(nq_inquiry *inquiry) {
    inquiry->unique = false;
    NQ_TRY(inquiry->cnf->is_dump ? adopt_dump(inquiry) : accept_foreign_formula(inquiry));
    if (inquiry->unique || !inquiry->request->options->unique) return NQSAT_OK;
    return NQ_FAIL(inquiry->error, NQSAT_BAD_INPUT,
                   "%s is not from `nq-sat encode --unique`; leave out --unique or --cnf",
                   inquiry->cnf->name.text);
}

static nqsat_status refuse_misfit(const nq_inquiry *inquiry) {
    const nq_submission *answer = &inquiry->answer;
    const bool claims = answer->said.claim == NQ_CLAIMS_SAT ||
                        answer->said.claim == NQ_CLAIMS_UNSAT || answer->listed > 0;
    const int n = answer->boards.n;
    if (!inquiry->problem && !inquiry->cnf && claims) {
        return NQ_FAIL(inquiry->error, NQSAT_BAD_INPUT,
                       "%s does not say what it answers; add -n N, -f FILE or --cnf FILE",
                       answer->name.text);
    }
    const bool has_boards = n > 0 || (answer->of_boards && answer->said.claim == NQ_CLAIMS_SAT);
    if (has_boards && !inquiry->problem) {
        return NQ_FAIL(inquiry->error, NQSAT_BAD_INPUT,
                       "%s is about boards; add -n N if the first N*N variables of %s are the "
                       "squares, or start a model's line with 'v'",
                       answer->name.text, inquiry->cnf->name.text);
    }
    if (n > 0 && n != inquiry->problem->n) {
        return NQ_FAIL(inquiry->error, NQSAT_BAD_INPUT,
                       "%s has boards of size %d, but %s encodes size %d", answer->name.text, n,
                       inquiry->cnf->name.text, inquiry->problem->n);
    }
    if (!inquiry->request->proof || !answer->of_boards || answer->listed == 0) return NQSAT_OK;
    return NQ_FAIL(inquiry->error, NQSAT_BAD_INPUT,
                   "a proof shows that there is no model, but %s lists boards; check them apart",
                   answer->name.text);
}

/* `empty_board` is made where only the answer's boards give the problem. */
static nqsat_status find_subject(nq_inquiry *inquiry, nqsat_problem **empty_board) {
    inquiry->problem = inquiry->request->problem;
    inquiry->unique = inquiry->request->options->unique;
    if (inquiry->problem && (inquiry->cnf || inquiry->answer.models.count > 0)) {
        NQ_TRY(nq_refuse_large(inquiry->problem, "a formula or a model",
                               "give boards as lists of columns, without --cnf", inquiry->error));
    }
    if (inquiry->cnf) {
        NQ_TRY(accept_formula(inquiry));
    } else if (!inquiry->problem && inquiry->answer.boards.n > 0) {
        NQ_TRY(nqsat_problem_new_large(inquiry->answer.boards.n, empty_board, inquiry->error));
        inquiry->problem = *empty_board;
        nq_report_note(inquiry->report, "no problem was given, so it is the empty board of size %d",
                       inquiry->problem->n);
    }
    NQ_TRY(refuse_misfit(inquiry));
    if (!inquiry->problem) return NQSAT_OK;
    inquiry->report->n = inquiry->boards.boards.n = inquiry->problem->n;
    inquiry->merged = inquiry->unique ? nq_problem_symmetries(inquiry->problem) : NQ_IDENTITY_ONLY;
    inquiry->decoded = nq_new_board(inquiry->problem->n);
    inquiry->least = nq_new_board(inquiry->problem->n);
    return inquiry->decoded && inquiry->least ? NQSAT_OK : NQSAT_NO_MEMORY;
}

/* ---- Judging ---- */

static void judge_silence(nq_inquiry *inquiry) {
    const nq_submission *answer = &inquiry->answer;
    const nq_answer *said = &answer->said;
    if (said->claim == NQ_CLAIMS_UNKNOWN) {
        NQ_FIND_AT(inquiry, NQ_UNSETTLED, said->claim_line, "%s",
                   "the solver gave up, so there is nothing to check");
        return;
    }
    NQ_FIND(inquiry, NQ_UNSETTLED, "%s claims nothing: it has no verdict, model, board or count",
            answer->name.text);
    if (said->remark_line)
        NQ_FIND_AT(inquiry, NQ_UNSETTLED, said->remark_line, "it says %s", said->remark.text);
}

static nqsat_status judge_claim(nq_inquiry *inquiry) {
    const nq_submission *answer = &inquiry->answer;
    const nq_answer *said = &answer->said;
    if (said->claim == NQ_CLAIMS_CONTRADICT) {
        NQ_FIND(inquiry, NQ_WRONG, "%s contradicts itself: %s", answer->name.text,
                said->contradiction.text);
        return NQSAT_OK;
    }
    if (said->claim == NQ_CLAIMS_UNSAT) return nq_judge_unsat(inquiry);
    if (inquiry->request->proof)
        nq_report_note(inquiry->report, "the proof was not read: the answer is not UNSAT");
    if (answer->listed > 0) {
        NQ_TRY(nq_judge_each(inquiry));
        return nq_is_refuted(inquiry) ? NQSAT_OK : nq_judge_list(inquiry);
    }
    if (said->claim != NQ_CLAIMS_SAT) {
        judge_silence(inquiry);
        return NQSAT_OK;
    }
    return nq_gives_count(said) ? nq_judge_count(inquiry) : nq_judge_bare_sat(inquiry);
}

static nqsat_status inquire(nq_inquiry *inquiry, nq_cnf_file *cnf, nqsat_problem **empty_board) {
    NQ_TRY(read_files(inquiry, cnf));
    NQ_TRY(find_subject(inquiry, empty_board));
    const nq_answer *said = &inquiry->answer.said;
    if (said->remark_line && said->claim != NQ_CLAIMS_NOTHING) {
        nq_report_note(inquiry->report, "%s:%" PRIu64 ": %s %s", inquiry->answer.name.text,
                       said->remark_line,
                       said->reports_error ? "the solver reports" : "passed over text such as",
                       said->remark.text);
    }
    return judge_claim(inquiry);
}

static nqsat_status conclude(nq_inquiry *inquiry, nqsat_status status) {
    if (status == NQSAT_STOPPED) {
        NQ_FIND(inquiry, NQ_UNSETTLED, "stopped while %s", inquiry->task);
    } else if (status == NQSAT_NO_MEMORY) {
        NQ_FIND(inquiry, NQ_UNSETTLED,
                "out of memory at a limit of %zu MB while %s; raise --memory-limit or ulimit -v",
                inquiry->budget->limit / NQ_MEGABYTE, inquiry->task);
    } else {
        return status;
    }
    return NQSAT_OK;
}

nqsat_status nq_check(const nq_check_request *request, nq_report *report, nqsat_error *error) {
    memset(report, 0, sizeof *report);
    nq_budget budget = {.limit = nq_memory_limit(request->options)};
    nq_inquiry inquiry = {.request = request,
                          .budget = &budget,
                          .report = report,
                          .error = error,
                          .answer = nq_empty_submission(&budget),
                          .boards = {.boards = {.budget = &budget}}};
    nq_cnf_file cnf = {0};
    nqsat_problem *empty_board = NULL;
    const nqsat_status status = conclude(&inquiry, inquire(&inquiry, &cnf, &empty_board));
    nqsat_problem_free(empty_board);
    free(inquiry.decoded);
    free(inquiry.least);
    nq_cnf_file_free(&cnf);
    nq_board_set_free(&inquiry.boards);
    nq_submission_free(&inquiry.answer);
    return status;
}
