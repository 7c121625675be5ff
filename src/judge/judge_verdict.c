#include "judge/findings.h"
#include "judge/judge.h"
#include "judge/oracle.h"
#include "judge/proof/proof.h"

typedef struct {
    bool found;
    nq_text text;
} witness;

static nqsat_status take_first_model(nq_inquiry *inquiry, nq_model_search *search, void *user) {
    (void)inquiry;
    witness *model = user;
    NQ_TRY(nq_model_search_next(search, &model->found));
    if (model->found) model->text = nq_model_search_text(search);
    return NQSAT_OK;
}

static nqsat_status find_model(nq_inquiry *inquiry, witness *model) {
    return nq_with_search(inquiry, NQ_EVERY_VARIABLE, NULL, take_first_model, model);
}

static nqsat_status find_solution(nq_inquiry *inquiry, witness *solution) {
    nq_board_list boards = {.n = inquiry->problem->n, .budget = inquiry->budget};
    const nqsat_status status = nq_find_missing_boards(inquiry, 1, &boards);
    solution->found = boards.count > 0;
    if (solution->found) solution->text = nq_board_list_text(&boards, 0);
    nq_board_list_free(&boards);
    return status;
}

static nqsat_status judge_proof(nq_inquiry *inquiry) {
    const nq_check_request *request = inquiry->request;
    inquiry->task = "checking the proof";
    if (!inquiry->cnf->is_kept) return NQSAT_NO_MEMORY;
    nq_proof_result result;
    NQ_TRY(nq_check_proof(&inquiry->cnf->formula, request->proof, inquiry->budget,
                          request->deadline, &result, inquiry->error));
    if (result.verdict == NQ_PROOF_STOPPED) return NQSAT_STOPPED;
    nq_judgement judgement = result.verdict == NQ_PROOF_UNCHECKED ? NQ_UNSETTLED : NQ_WRONG;
    if (result.verdict == NQ_PROOF_VERIFIED) {
        inquiry->report->evidence |= NQSAT_EVIDENCE_PROOF;
        judgement = NQ_RIGHT;
        NQ_FIND(inquiry, NQ_RIGHT, "the formula has no model");
    }
    NQ_FIND(inquiry, judgement, "%s", result.reason.message);
    return NQSAT_OK;
}

static nqsat_status judge_no_model(nq_inquiry *inquiry) {
    witness model = {0};
    NQ_TRY(find_model(inquiry, &model));
    NQ_FIND(inquiry, NQ_RIGHT, "the formula has no model: PicoSAT finds none either");
    if (model.found) {
        NQ_FIND_AT(inquiry, NQ_WRONG, inquiry->answer.said.claim_line,
                   "it says that there is no model, but PicoSAT finds one %s", model.text.text);
    }
    return NQSAT_OK;
}

static nqsat_status judge_no_solution(nq_inquiry *inquiry) {
    witness solution = {0};
    NQ_TRY(find_solution(inquiry, &solution));
    const char *engine = inquiry->report->evidence & NQSAT_EVIDENCE_FAST ? "the fast engine"
                                                                         : "the reference solver";
    if (!solution.found) {
        NQ_FIND(inquiry, NQ_RIGHT, "the problem of size %d has no solution: %s finds none either",
                inquiry->problem->n, engine);
    } else if (nq_has_foreign_formula(inquiry)) {
        NQ_FIND(inquiry, NQ_WRONG,
                "%s has no model, but %s finds the board %s, so the encoding is at fault",
                inquiry->cnf->name.text, engine, solution.text.text);
    } else {
        NQ_FIND_AT(inquiry, NQ_WRONG, inquiry->answer.said.claim_line,
                   "it says that there is no solution, but %s finds the board %s", engine,
                   solution.text.text);
    }
    return NQSAT_OK;
}

nqsat_status nq_judge_unsat(nq_inquiry *inquiry) {
    const bool has_proof = inquiry->request->proof;
    if (!has_proof && !nq_has_foreign_formula(inquiry)) return judge_no_solution(inquiry);
    NQ_TRY(has_proof ? judge_proof(inquiry) : judge_no_model(inquiry));
    const bool problem_is_apart = inquiry->problem && nq_has_foreign_formula(inquiry);
    if (!problem_is_apart || inquiry->report->judgement != NQ_RIGHT) return NQSAT_OK;
    return judge_no_solution(inquiry);
}

/* A solver that crashed after its first line must not pass, even if that line is true. */
nqsat_status nq_judge_bare_sat(nq_inquiry *inquiry) {
    const nq_answer *said = &inquiry->answer.said;
    const bool foreign = nq_has_foreign_formula(inquiry);
    witness any = {0};
    NQ_TRY(foreign ? find_model(inquiry, &any) : find_solution(inquiry, &any));
    if (!any.found) {
        NQ_FIND_AT(inquiry, NQ_WRONG, said->claim_line, "it says satisfiable, but %s",
                   foreign ? "the formula has no model" : "the problem has no solution");
    } else if (said->cut_model_line) {
        NQ_FIND_AT(inquiry, NQ_UNSETTLED, said->cut_model_line, "%s",
                   "the model breaks off before its closing 0");
    } else {
        NQ_FIND_AT(
            inquiry, NQ_UNSETTLED, said->claim_line, "%s",
            "it says satisfiable, which is true, but gives no model or exact count to check");
        nq_report_note(inquiry->report, "minisat writes its model only to a result file");
    }
    return NQSAT_OK;
}
