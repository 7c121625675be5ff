/* Counters disagree on how a projection is written, and some refuse a file that has both ways. */
#include "tools/validate/campaign/trial.h"

/* A layout puts 16 variables on a line, so the second probe needs two. */
enum { FEW_SHOWN = 3, MANY_SHOWN = 20, SECONDS_PER_PROBE = 2 };

/* The last two shown variables have three models, and the hidden one would double those. */
static nqsat_status probe(nq_trial *trial, nq_question question, int shown,
                          const nq_deadline *deadline, nqsat_error *error) {
    nq_budget budget = {.limit = SIZE_MAX};
    nq_case item = nq_empty_case(question, &budget);
    nq_sink *sink = &item.formula.sink;
    for (int i = 0; i < shown; i++) nq_push(&item.shown, nq_sink_fresh(sink));
    for (int variable = 1; variable < shown - 1; variable++) nq_sink_unit(sink, variable);
    nq_sink_binary(sink, shown - 1, shown);
    nq_sink_ternary(sink, shown - 1, shown, nq_sink_fresh(sink));
    nq_set_truth(&item, true, 3);
    nqsat_status status = NQ_OUT_OF_MEMORY(error);
    if (nq_case_is_whole(&item))
        status = nq_try_case(trial, &item, SECONDS_PER_PROBE, deadline, error);
    nq_case_free(&item);
    return status;
}

nqsat_status nq_choose_spelling(nq_trial *trial, nq_question *question, const nq_deadline *deadline,
                                nqsat_error *error) {
    for (size_t i = 0; nq_spelling_name(i); i++) {
        question->spelling = (nq_spelling)i;
        NQ_TRY(probe(trial, *question, FEW_SHOWN, deadline, error));
        if (!nq_is_decided_rightly(trial->finding.fact)) continue;
        /* A wrong answer to the longer projection is a fault to report, and not a refusal. */
        NQ_TRY(probe(trial, *question, MANY_SHOWN, deadline, error));
        const nq_fact fact = trial->finding.fact;
        if (fact != NQ_FACT_CRASH && fact != NQ_FACT_NO_ANSWER) return NQSAT_OK;
    }
    question->spelling = NQ_SPELL_BOTH;
    return NQSAT_OK;
}
