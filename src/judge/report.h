/* What a check found: a judgement with its reasons, and the evidence that it rests on. */
#ifndef NQ_JUDGE_REPORT_H
#define NQ_JUDGE_REPORT_H

#include "lib/base/error.h"

/* A finding replaces those that stand before it here, and joins those of its own kind. */
typedef enum { NQ_UNJUDGED, NQ_RIGHT, NQ_UNSETTLED, NQ_WRONG } nq_judgement;

/* More bits for those of nqsat_evidence. */
enum { NQ_EVIDENCE_CLAUSES = 16, NQ_EVIDENCE_PICOSAT = 32, NQ_EVIDENCE_COUNTER = 64 };

enum { NQ_MAX_SENTENCES = 16 };

typedef struct {
    nqsat_error items[NQ_MAX_SENTENCES];
    size_t count;
} nq_sentences;

/* Starts as all zeros. Every sentence is safe to print. */
typedef struct {
    nq_judgement judgement;
    nq_sentences reasons;
    nq_sentences notes; /* on how the files were read */
    unsigned evidence;
    int n; /* 0 if there is no board */
} nq_report;

void nq_report_finding(nq_report *report, nq_judgement judgement, const char *format, ...)
    NQ_PRINTF(3, 4);
void nq_report_note(nq_report *report, const char *format, ...) NQ_PRINTF(2, 3);

#endif
