/* Follows a script beside the transcript of external/ipasir.h. A model speaks for itself, and the
 * oracle confirms each "unsatisfiable" on the failed assumptions alone. */
#include "tools/validate/campaign/judge.h"
#include "tools/validate/campaign/models.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const nq_hearing *hearing;
    nq_scanner *transcript;
    nq_formula clauses; /* those added so far */
    nq_ints line;
    nq_value *values;
    bool refuted; /* the clauses have no model, so no later call can have one */
    int call;
    nq_finding minor; /* reported only if nothing worse turns up */
} session;

/* Reads a line's numbers, and returns its letter; or 0 if the transcript breaks off. */
static int read_line(session *self) {
    self->line.size = 0;
    nq_scan_skip_space(self->transcript);
    const int letter = nq_scan_advance(self->transcript);
    for (;;) {
        int64_t number = 0;
        if (nq_scan_integer(self->transcript, "a number", -INT_MAX, INT_MAX, &number, NULL))
            return 0;
        if (number == 0) return self->line.failed ? 0 : letter;
        nq_push(&self->line, (int)number);
    }
}

static nq_finding broken_off(const session *self) {
    if (self->line.failed || nq_scanner_status(self->transcript, NULL) != NQSAT_OK)
        return nq_abandoned;
    return nq_found(NQ_CASE_CRASH, "ends the process in or after call %d", self->call);
}

static nq_finding judge_model(session *self, const int *assumptions, size_t count) {
    memset(self->values, 0, (size_t)nq_variables_of(&self->clauses) + 1);
    nq_finding finding =
        nq_check_model(&self->clauses, self->line.items, self->line.size, self->values);
    for (size_t i = 0; i < count && finding.outcome == NQ_CASE_PASSED; i++) {
        if (nq_value_of(self->values, assumptions[i]) < 0)
            finding = nq_found(NQ_CASE_WRONG_MODEL, "defies the assumption %d", assumptions[i]);
        self->values[abs(assumptions[i])] = assumptions[i] > 0 ? 1 : -1;
    }
    if (finding.outcome == NQ_CASE_PASSED) return finding;
    if (nq_decide_under(&self->clauses, assumptions, count, self->hearing->deadline,
                        self->values) == NQSAT_UNSAT)
        return nq_found(NQ_CASE_WRONG_VERDICT, "says satisfiable in call %d", self->call);
    return nq_found(NQ_CASE_WRONG_MODEL, "gives a model in call %d that %s", self->call,
                    finding.actual.text);
}

static nq_finding judge_refutation(session *self, const int *assumptions, size_t count) {
    if (self->refuted) return nq_passed;
    const nq_deadline *deadline = self->hearing->deadline;
    const nq_ints *failed = &self->line;
    nqsat_verdict verdict =
        nq_decide_under(&self->clauses, failed->items, failed->size, deadline, self->values);
    self->refuted = verdict == NQSAT_UNSAT && failed->size == 0;
    if (verdict == NQSAT_UNSAT) return nq_passed;
    if (verdict == NQSAT_SAT)
        verdict = nq_decide_under(&self->clauses, assumptions, count, deadline, self->values);
    if (verdict == NQSAT_UNKNOWN) return nq_abandoned;
    if (verdict == NQSAT_SAT)
        return nq_found(NQ_CASE_WRONG_VERDICT, "says unsatisfiable in call %d", self->call);
    return nq_found(NQ_CASE_WRONG_CORE,
                    "blames the assumptions %s in call %d, but they leave a model",
                    nq_literals_text(failed->items, failed->size).text, self->call);
}

static void note_wrong_value(session *self) {
    if (self->minor.outcome != NQ_CASE_PASSED || self->line.size != 2) return;
    const int literal = self->line.items[0];
    const int value = self->line.items[1];
    self->minor = nq_found(NQ_CASE_WRONG_VALUE, "returns %d for ipasir_val(%d) after call %d%s",
                           value, literal, self->call,
                           abs(value) == abs(literal) ? ", though that literal is false" : "");
}

static nq_finding judge_call(session *self, const int *assumptions, size_t count) {
    self->call++;
    int letter = 0;
    while ((letter = read_line(self)) == 'w') note_wrong_value(self);
    if (letter == 'v') return judge_model(self, assumptions, count);
    if (letter == 'f') return judge_refutation(self, assumptions, count);
    if (letter != 'u') return broken_off(self);
    if (self->line.size == 0) return nq_found(NQ_CASE_UNKNOWN, "gives up in call %d", self->call);
    return nq_found(NQ_CASE_GARBLED, "returns %d from call %d", self->line.items[0], self->call);
}

static nq_finding follow_block(session *self) {
    const int letter = read_line(self);
    if (letter == 'b') nq_add_listed_clause(&self->clauses, &self->line);
    return letter == 'b' || letter == 'n' ? nq_passed : broken_off(self);
}

static nq_finding follow_script(session *self) {
    for (nq_clause_walk walk = {0}; nq_next_clause(&self->hearing->item->formula, &walk);) {
        if (!nq_is_step(*walk.literals)) {
            nq_sink_clause(&self->clauses.sink, walk.literals, walk.size);
            continue;
        }
        if (self->clauses.sink.stopped) return nq_abandoned;
        const nq_finding finding = *walk.literals == NQ_STEP_SOLVE
                                       ? judge_call(self, walk.literals + 1, walk.size - 1)
                                       : follow_block(self);
        if (finding.outcome != NQ_CASE_PASSED) return finding;
    }
    return self->minor;
}

nq_finding nq_judge_session(const nq_hearing *hearing) {
    const nq_case *item = hearing->item;
    session self = {.hearing = hearing,
                    .clauses = nq_case_outline(item).formula,
                    .line = {.budget = item->formula.budget},
                    .values = nq_new_values(&item->formula),
                    .minor = nq_passed};
    const bool ready = self.values && nq_scanner_open(hearing->scratch->output, hearing->deadline,
                                                      &self.transcript, NULL) == NQSAT_OK;
    const nq_finding finding = ready ? follow_script(&self) : nq_abandoned;
    nq_scanner_close(self.transcript);
    nq_formula_free(&self.clauses);
    nq_ints_free(&self.line);
    free(self.values);
    return finding;
}
