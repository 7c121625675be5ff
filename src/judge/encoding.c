#include "judge/steps.h"

static nqsat_status decode_all(nq_judge *judge, nq_model_search *search, void *unused) {
    (void)unused;
    const char *name = nq_formula_name(judge);
    nq_text fault = {""};
    for (;;) {
        bool found = false;
        NQ_TRY(nq_model_search_next(search, &found));
        if (!found) return NQSAT_OK;
        nq_grid_start_board(&judge->grid, judge->decoded);
        for (size_t i = 0; i < search->model_size; i++)
            if (search->model[i] > 0)
                nq_grid_add_queen(&judge->grid, search->model[i], judge->decoded, &fault);
        const nqsat_status status = nq_check_decoded(judge, &fault);
        if (status == NQSAT_WRONG_ANSWER) break;
        NQ_TRY(status);
        if (search->model_size < (size_t)nq_squares(judge).size) {
            NQ_FIND(judge, NQ_FACT_WRONG_ENCODING,
                    "the encoding is at fault: no clause of %s has some square", name);
            return NQSAT_OK;
        }
        NQ_TRY(nq_note_solution(judge, 1));
    }
    NQ_FIND(judge, NQ_FACT_WRONG_ENCODING, "the encoding is at fault: %s has a model in which %s",
            name, fault.text);
    return NQSAT_OK;
}

nqsat_status nq_judge_encoding(nq_judge *judge) {
    nq_board_set_free(&judge->boards);
    NQ_TRY(nq_with_search(judge, nq_squares(judge), NULL, decode_all, NULL));
    if (nq_is_refuted(judge)) return NQSAT_OK;
    NQ_TRY(nq_name_missing_boards(judge, NQ_FACT_WRONG_ENCODING,
                                  "has no model, so the encoding is at fault"));
    NQ_FIND(judge, NQ_FACT_PASSED, "the formula's models stand for exactly the %s",
            nq_solutions_text(judge, judge->boards.boards.count).text);
    return NQSAT_OK;
}
