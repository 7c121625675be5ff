#include "judge/findings.h"
#include "judge/judge.h"

static nqsat_status decode_all(nq_inquiry *inquiry, nq_model_search *search, void *unused) {
    (void)unused;
    const char *name = inquiry->cnf->name.text;
    nq_decoding board;
    for (;;) {
        bool found = false;
        NQ_TRY(nq_model_search_next(search, &found));
        if (!found) return NQSAT_OK;
        nq_start_decoding(inquiry, &board);
        for (size_t i = 0; i < search->model_size; i++) nq_decode_literal(&board, search->model[i]);
        const nqsat_status status = nq_check_decoded(inquiry, &board);
        if (status == NQSAT_WRONG_ANSWER) break;
        NQ_TRY(status);
        if (search->model_size < (size_t)nq_squares(inquiry).size) {
            NQ_FIND(inquiry, NQ_WRONG, "the encoding is at fault: no clause of %s has some square",
                    name);
            return NQSAT_OK;
        }
        NQ_TRY(nq_note_solution(inquiry, board.columns, 1));
    }
    NQ_FIND(inquiry, NQ_WRONG, "the encoding is at fault: %s has a model in which %s", name,
            board.fault.text);
    return NQSAT_OK;
}

nqsat_status nq_judge_encoding(nq_inquiry *inquiry) {
    nq_board_set_free(&inquiry->boards);
    NQ_TRY(nq_with_search(inquiry, nq_squares(inquiry), NULL, decode_all, NULL));
    if (nq_is_refuted(inquiry)) return NQSAT_OK;
    NQ_TRY(nq_name_missing_boards(inquiry, "has no model, so the encoding is at fault"));
    NQ_FIND(inquiry, NQ_RIGHT, "the formula's models stand for exactly the %s",
            nq_solutions_text(inquiry, inquiry->boards.boards.count).text);
    return NQSAT_OK;
}
