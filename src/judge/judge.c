#include "judge/steps.h"

#include <assert.h>

nqsat_status nq_with_search(nq_judge *judge, nq_scope scope, const nq_model_table *listed,
                            nq_search_fn *use, void *user) {
    judge->task = "searching the formula with PicoSAT";
    if (!judge->cnf->clauses) return NQSAT_NO_MEMORY;
    nq_model_search search;
    nqsat_status status =
        nq_model_search_open(&search, judge->cnf->clauses, listed, scope, judge->deadline);
    if (status == NQSAT_OK) status = use(judge, &search, user);
    nq_model_search_close(&search);
    if (status == NQSAT_OK) judge->report->evidence |= NQ_EVIDENCE_PICOSAT;
    return status;
}

static void judge_silence(nq_judge *judge) {
    const nq_answer *said = &judge->answer.said;
    if (said->claim == NQ_CLAIMS_UNKNOWN) {
        NQ_FIND_AT(judge, NQ_FACT_UNKNOWN, said->claim_line, "%s",
                   "the solver gave up, so there is nothing to check");
        return;
    }
    NQ_FIND(judge, NQ_FACT_NO_ANSWER, "%s claims nothing: it has no verdict, model, board or count",
            judge->answer.name.text);
    if (said->remark_line)
        NQ_FIND_AT(judge, NQ_FACT_NO_ANSWER, said->remark_line, "it says %s", said->remark.text);
}

/* Finds what needs no look at a model: an answer at odds with itself, or with the truth. */
static void judge_verdict(nq_judge *judge) {
    const nq_answer *said = &judge->answer.said;
    const char *name = judge->answer.name.text;
    const bool says_sat = said->claim == NQ_CLAIMS_SAT;
    const bool counts = judge->demand == NQ_MODEL_COUNT && said->count_kind != NQ_NO_COUNT;
    if (said->claim == NQ_CLAIMS_CONTRADICT) {
        NQ_FIND(judge, NQ_FACT_GARBLED, "%s contradicts itself: %s", name,
                said->contradiction.text);
    } else if (judge->truth && said->claim >= NQ_CLAIMS_SAT &&
               says_sat != judge->truth->satisfiable) {
        if (counts)
            NQ_FIND(judge, NQ_FACT_WRONG_COUNT, "the solver counts %s",
                    nq_count_text(said->count).text);
        if (!counts)
            NQ_FIND(judge, NQ_FACT_WRONG_VERDICT, "the solver says %ssatisfiable",
                    says_sat ? "" : "un");
    } else if (judge->demand == NQ_ONE_MODEL && said->ended_by_unsat) {
        NQ_FIND(judge, NQ_FACT_GARBLED,
                "the solver gives a model and then says unsatisfiable; for "
                "a list of models, use --mode all");
    }
}

static nqsat_status judge_what_is_said(nq_judge *judge) {
    const nq_answer *said = &judge->answer.said;
    if (said->may_be_empty_model && judge->cnf && judge->cnf->has_no_clause &&
        judge->demand != NQ_MODEL_COUNT) {
        nq_keep_only_models(&judge->answer);
        NQ_TRY(nq_add_model(&(nq_model){.line = 1, .closed = true}, &judge->answer, judge->error));
    }
    judge_verdict(judge);
    if (nq_is_refuted(judge)) return NQSAT_OK;
    if (said->claim == NQ_CLAIMS_UNSAT) return nq_judge_unsat(judge);
    if (judge->proof)
        nq_report_note(judge->report, "the proof was not read: the answer is not UNSAT");
    if (judge->answer.listed > 0) {
        NQ_TRY(nq_judge_each(judge));
        return nq_is_refuted(judge) ? NQSAT_OK : nq_judge_list(judge);
    }
    if (said->claim != NQ_CLAIMS_SAT) {
        judge_silence(judge);
        return NQSAT_OK;
    }
    if (judge->demand == NQ_ALL_MODELS) return nq_judge_list(judge);
    const bool counts =
        judge->demand == NQ_MODEL_COUNT || (judge->demand == NQ_ANY_CLAIM && nq_gives_count(said));
    return counts ? nq_judge_count(judge) : nq_judge_bare_sat(judge);
}

/* A wrong entry is wrong whatever the rest says, but a list or a count is not. */
static nqsat_status judge_up_to_unread(nq_judge *judge) {
    const nq_submission *answer = &judge->answer;
    if (answer->listed > 0) NQ_TRY(nq_judge_each(judge));
    NQ_FIND(judge, NQ_FACT_UNKNOWN, "%s", answer->unread.message);
    if (answer->of_boards && answer->listed > 0) {
        NQ_FIND(judge, NQ_FACT_UNKNOWN, "%" PRIu64 " board%s before it %s right", answer->listed,
                nq_plural(answer->listed), answer->listed == 1 ? "is" : "are");
    }
    return NQSAT_OK;
}

nqsat_status nq_judge_claims(nq_judge *judge) {
    assert(judge->cnf || (!judge->truth && !judge->proof));
    const nq_submission *answer = &judge->answer;
    if (*answer->unread.message) return judge_up_to_unread(judge);
    if (answer->counts_classes && !judge->unique) {
        NQ_FIND_AT(judge, NQ_FACT_UNKNOWN, answer->said.count_line, "%s",
                   "this count is up to symmetry; add --unique");
        return answer->listed > 0 ? nq_judge_each(judge) : NQSAT_OK;
    }
    NQ_TRY(judge_what_is_said(judge));
    if (*answer->ambiguity.message)
        NQ_FIND(judge, NQ_FACT_UNKNOWN, "%s", answer->ambiguity.message);
    return NQSAT_OK;
}

nqsat_status nq_judge_conclude(nq_judge *judge, nqsat_status status) {
    if (status == NQSAT_STOPPED) {
        NQ_FIND(judge, NQ_FACT_ABANDONED, "stopped while %s", judge->task);
    } else if (status == NQSAT_NO_MEMORY) {
        NQ_FIND(judge, NQ_FACT_ABANDONED,
                "out of memory at a limit of %zu MB while %s; raise --memory-limit or ulimit -v",
                judge->budget->limit / NQ_MEGABYTE, judge->task);
    } else {
        return status;
    }
    return NQSAT_OK;
}
