#include "tools/validate/report/outcome.h"

#include <stdarg.h>
#include <stdio.h>

const nq_finding nq_passed = {.outcome = NQ_CASE_PASSED};
const nq_finding nq_abandoned = {.outcome = NQ_CASE_ABANDONED};

const char *nq_outcome_name(size_t index) {
    static const char *const names[NQ_OUTCOMES] = {
        [NQ_CASE_ABANDONED] = "abandoned",
        [NQ_CASE_PASSED] = "passed",
        [NQ_CASE_NO_MODEL] = "no-model",
        [NQ_CASE_UNCHECKED] = "unchecked-proof",
        [NQ_CASE_ODD_EXIT] = "odd-exit-code",
        [NQ_CASE_TIMEOUT] = "timeout",
        [NQ_CASE_UNKNOWN] = "unknown",
        [NQ_CASE_REFUSED] = "refused",
        [NQ_CASE_NO_ANSWER] = "no-answer",
        [NQ_CASE_FLOOD] = "too-much-output",
        [NQ_CASE_MEMORY] = "out-of-memory",
        [NQ_CASE_WRONG_VERDICT] = "wrong-verdict",
        [NQ_CASE_WRONG_MODEL] = "wrong-model",
        [NQ_CASE_MISSING_MODEL] = "missing-model",
        [NQ_CASE_REPEATED_MODEL] = "repeated-model",
        [NQ_CASE_WRONG_COUNT] = "wrong-count",
        [NQ_CASE_WRONG_PROOF] = "wrong-proof",
        [NQ_CASE_WRONG_EXIT] = "wrong-exit-code",
        [NQ_CASE_WRONG_VALUE] = "wrong-value",
        [NQ_CASE_WRONG_CORE] = "wrong-failed-assumptions",
        [NQ_CASE_GARBLED] = "garbled-answer",
        [NQ_CASE_CRASH] = "crash",
    };
    return index < NQ_OUTCOMES ? names[index] : NULL;
}

nq_finding nq_found(nq_outcome outcome, const char *format, ...) {
    char whole[4 * sizeof(nq_text)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(whole, sizeof whole, format, arguments);
    va_end(arguments);
    nq_finding finding = {.outcome = outcome};
    nq_text_append(&finding.actual, "%s", whole);
    return finding;
}

nq_text nq_literals_text(const int *literals, size_t size) {
    enum { HEAD = 16, TAIL = 4 };
    nq_text text = {""};
    for (size_t i = 0; i < size; i++) {
        if (i == HEAD && size > HEAD + TAIL) {
            nq_text_append(&text, "... ");
            i = size - TAIL;
        }
        nq_text_append(&text, "%d ", literals[i]);
    }
    nq_text_append(&text, "0");
    return text;
}
