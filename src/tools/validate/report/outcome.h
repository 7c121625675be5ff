/* What can come of a case. The names are part of reports and saved failures. */
#ifndef NQ_VALIDATE_REPORT_OUTCOME_H
#define NQ_VALIDATE_REPORT_OUTCOME_H

#include "lib/base/text.h"

typedef enum {
    NQ_CASE_ABANDONED, /* we ran out of time, which says nothing about the solver */
    NQ_CASE_PASSED,

    /* Notes on a right verdict. */
    NQ_CASE_NO_MODEL,
    NQ_CASE_UNCHECKED,
    NQ_CASE_ODD_EXIT,

    /* Notes on a case left open. */
    NQ_CASE_TIMEOUT,
    NQ_CASE_UNKNOWN,
    NQ_CASE_REFUSED,
    NQ_CASE_NO_ANSWER,
    NQ_CASE_FLOOD,
    NQ_CASE_MEMORY,

    /* Failures. */
    NQ_CASE_WRONG_VERDICT,
    NQ_CASE_WRONG_MODEL,
    NQ_CASE_MISSING_MODEL,
    NQ_CASE_REPEATED_MODEL,
    NQ_CASE_WRONG_COUNT,
    NQ_CASE_WRONG_PROOF,
    NQ_CASE_WRONG_EXIT,
    NQ_CASE_WRONG_VALUE,
    NQ_CASE_WRONG_CORE,
    NQ_CASE_GARBLED,
    NQ_CASE_CRASH
} nq_outcome;

enum { NQ_OUTCOMES = NQ_CASE_CRASH + 1 };

typedef struct {
    nq_outcome outcome;
    nq_text actual; /* what follows "the solver" in a sentence */
} nq_finding;

extern const nq_finding nq_passed, nq_abandoned;

/* In the order of nq_outcome, then NULL. */
const char *nq_outcome_name(size_t index);

static inline bool nq_is_note(nq_outcome outcome) {
    return outcome > NQ_CASE_PASSED && outcome < NQ_CASE_WRONG_VERDICT;
}

static inline bool nq_is_failure(nq_outcome outcome, bool strict) {
    return outcome >= NQ_CASE_WRONG_VERDICT || (strict && nq_is_note(outcome));
}

static inline bool nq_is_decided_rightly(nq_outcome outcome) {
    return outcome >= NQ_CASE_PASSED && outcome < NQ_CASE_TIMEOUT;
}

static inline bool nq_hit_a_limit(nq_outcome outcome) {
    return outcome == NQ_CASE_TIMEOUT || outcome == NQ_CASE_FLOOD || outcome == NQ_CASE_MEMORY;
}

nq_finding nq_found(nq_outcome outcome, const char *format, ...) NQ_PRINTF(2, 3);

/* As in "1 -2 0", with the middle of a long list left out. */
nq_text nq_literals_text(const int *literals, size_t size);

#endif
