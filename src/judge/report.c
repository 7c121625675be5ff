#include "judge/report.h"

#include <stdarg.h>
#include <stdio.h>

NQ_PRINTF(2, 0)
static void add_sentence(nq_sentences *sentences, const char *format, va_list arguments) {
    if (sentences->count == NQ_MAX_SENTENCES) return;
    nqsat_error *sentence = &sentences->items[sentences->count++];
    vsnprintf(sentence->message, sizeof sentence->message, format, arguments);
}

void nq_report_finding(nq_report *report, nq_judgement judgement, const char *format, ...) {
    if (judgement < report->judgement) return;
    if (judgement > report->judgement) report->reasons.count = 0;
    report->judgement = judgement;
    va_list arguments;
    va_start(arguments, format);
    add_sentence(&report->reasons, format, arguments);
    va_end(arguments);
}

void nq_report_note(nq_report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_sentence(&report->notes, format, arguments);
    va_end(arguments);
}
