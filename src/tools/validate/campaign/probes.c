#include "tools/validate/campaign/probes.h"

#include "judge/run.h"
#include "tools/validate/cases/exhaustive.h"
#include "tools/validate/cases/families.h"
#include "tools/validate/cases/rewrites.h"
#include "tools/validate/cases/traits.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* ---- Projections ----
 *
 * Counters disagree on how a projection is written, and some refuse a file that has both ways. */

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

/* ---- Plain cases ---- */

typedef struct {
    bool hard, satisfiable;
    bool redundant;                   /* the case gets all redundancies */
    const nq_solver_options *options; /* may be NULL */
    uint64_t serial;
} plain_plan;

static nqsat_status try_plain_case(const nq_prober *prober, nq_question question,
                                   plain_plan *plan) {
    nq_budget budget = {.limit = SIZE_MAX};
    nq_case item = nq_empty_case(question, &budget);
    const bool made =
        nq_make_plain_case(plan->hard, plan->satisfiable, &plan->serial, &item) == NQSAT_OK;
    if (plan->options) item.options = *plan->options;
    if (made && plan->redundant) {
        nq_random random = {plan->serial};
        item.question.skipped = (nq_traits){0};
        for (size_t i = 0; NQ_REDUNDANCIES >> i; i++) nq_rewrite_oddly(&random, i, true, &item);
    }
    nqsat_status status = NQ_OUT_OF_MEMORY(prober->error);
    if (made && nq_case_is_whole(&item))
        status =
            nq_try_case(prober->trial, &item, prober->seconds, prober->deadline, prober->error);
    nq_case_free(&item);
    return status;
}

bool nq_was_unreadable(const nq_trial *trial) {
    const nq_finding *finding = &trial->finding;
    return finding->fact == NQ_FACT_NO_ANSWER ||
           (finding->fact == NQ_FACT_GARBLED && strstr(finding->text.text, "cannot be read"));
}

nqsat_status nq_probe_output(const nq_prober *prober, const nq_case *like, bool *unreadable) {
    enum { PROBES = 3 };
    plain_plan plan = {.satisfiable = like->truth.satisfiable};
    *unreadable = true;
    for (int i = 0; i < PROBES && *unreadable; i++) {
        NQ_TRY(try_plain_case(prober, like->question, &plan));
        *unreadable = nq_was_unreadable(prober->trial);
    }
    return NQSAT_OK;
}

/* The last lines that are no comments, each in quotes. */
static nq_text last_lines_of(const char *path) {
    enum { SHOWN_LINES = 3, TAIL_BYTES = 4096 };
    char tail[TAIL_BYTES + 1] = "";
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return (nq_text){""};
    const off_t size = lseek(file, 0, SEEK_END);
    const ssize_t got = pread(file, tail, TAIL_BYTES, size > TAIL_BYTES ? size - TAIL_BYTES : 0);
    close(file);
    nq_text lines = {""};
    int shown = 0;
    for (ssize_t end = got, begin = got; end > 0 && shown < SHOWN_LINES; end = --begin) {
        while (begin > 0 && tail[begin - 1] != '\n') begin--;
        const bool is_comment = tail[begin] == 'c' && (unsigned char)tail[begin + 1] <= ' ';
        if (begin == end || is_comment) continue;
        lines = nq_format_text("%s%s%s", nq_quote_bytes(tail + begin, (size_t)(end - begin)).text,
                               shown++ > 0 ? ", " : "", lines.text);
    }
    return lines;
}

nq_text nq_describe_output(const nq_trial *trial, bool satisfiable) {
    nq_text lines = last_lines_of(trial->scratch->out);
    if (!*lines.text) lines = last_lines_of(trial->scratch->output);
    return nq_format_text("on a small %ssatisfiable formula it %s, and %s%s",
                          satisfiable ? "" : "un", nq_describe_ending(&trial->run, "").text,
                          *lines.text ? "its output ends in " : "printed no line but comments",
                          lines.text);
}

nqsat_status nq_probe_redundancies(const nq_prober *prober, const nq_case *like,
                                   unsigned *tolerated) {
    enum { PROBES = 6 };
    plain_plan plan = {.redundant = true, .options = &like->options};
    *tolerated = NQ_REDUNDANCIES;
    for (int i = 0; i < PROBES && *tolerated && like->question.mode != NQ_MODE_IPASIR; i++) {
        plan.satisfiable = i % 2;
        NQ_TRY(try_plain_case(prober, like->question, &plan));
        if (!nq_is_decided_rightly(prober->trial->finding.fact)) *tolerated = 0;
    }
    return NQSAT_OK;
}

/* ---- Hangs ---- */

/* Even a solver that tries every assignment is quick on a tiny case. */
enum { TINY_VARIABLES = 12, FEW_CLAUSES = 2000, FEW_MODELS = 1000 };

bool nq_may_be_hang(const nq_case *item) {
    enum { STEPS = 1000000 };
    const int variables = nq_variables_of(&item->formula);
    if (variables > NQ_MOST_HANG_VARIABLES || item->formula.sink.size.clauses > FEW_CLAUSES ||
        item->unsettled ||
        (nq_wants_count(item->question) && nq_models_at_most(item, FEW_MODELS) == FEW_MODELS))
        return false;
    signed char values[NQ_MOST_HANG_VARIABLES + 1] = {0};
    return variables <= TINY_VARIABLES || item->question.mode == NQ_MODE_IPASIR ||
           nq_search_exhaustively(&item->formula, STEPS, values) != NQSAT_UNKNOWN;
}

/* The probes are harder than the case unless that is tiny, so a weak solver is not taken to hang.
 * Some may meet the very fault that is being looked into. */
static nqsat_status answers_others_quickly(nq_prober prober, const nq_case *item, bool *quick) {
    enum { PROBES = 6, NEEDED = 3, TIMES_QUICKER = 5 };
    plain_plan plan = {.hard = nq_variables_of(&item->formula) > TINY_VARIABLES};
    /* Options may make a solver weak, but not so weak that a tiny case is too hard. */
    if (plan.hard) plan.options = &item->options;
    prober.seconds = prober.seconds < TIMES_QUICKER ? prober.seconds / TIMES_QUICKER : 1;
    int answered = 0;
    for (int i = 0; answered < NEEDED && i - answered <= PROBES - NEEDED; i++) {
        plan.satisfiable = i % 2;
        NQ_TRY(try_plain_case(&prober, item->question, &plan));
        answered += nq_is_decided_rightly(prober.trial->finding.fact);
    }
    *quick = answered == NEEDED;
    return NQSAT_OK;
}

nqsat_status nq_probe_hang(const nq_prober *prober, const nq_case *item, double waited,
                           bool *tried_again) {
    nq_trial *trial = prober->trial;
    NQ_TRY(answers_others_quickly(*prober, item, tried_again));
    if (!*tried_again) return NQSAT_OK;
    trial->finding.fact = NQ_FACT_TIMEOUT;
    /* One of the three tries has the whole time. */
    const double brief = prober->seconds < 1 ? prober->seconds : 1;
    const double limits[] = {brief, waited < prober->seconds ? prober->seconds : brief};
    for (size_t i = 0; i < NQ_LENGTH(limits) && trial->finding.fact == NQ_FACT_TIMEOUT; i++)
        NQ_TRY(nq_try_case(trial, item, limits[i], prober->deadline, prober->error));
    *tried_again = trial->finding.fact != NQ_FACT_ABANDONED;
    if (trial->finding.fact == NQ_FACT_TIMEOUT) {
        trial->finding = (nq_finding){
            NQ_FACT_HANG, nq_format_text("the solver ran out of time three times, once after %.1f "
                                         "s, though it answers other cases quickly",
                                         prober->seconds)};
    }
    return NQSAT_OK;
}
