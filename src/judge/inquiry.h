/* One check, as its parts see it. Among them, NQSAT_STOPPED and NQSAT_NO_MEMORY need no message. */
#ifndef NQ_JUDGE_INQUIRY_H
#define NQ_JUDGE_INQUIRY_H

#include "judge/check.h"
#include "judge/cnf_file.h"
#include "judge/submission.h"
#include "lib/board/board_set.h"
#include "lib/board/symmetry.h"

#include <inttypes.h>

typedef struct {
    const nq_check_request *request;
    nq_budget *budget;
    nq_report *report;
    nqsat_error *error;
    const char *task; /* for "stopped while ..." */

    nq_submission answer;
    const nq_cnf_file *cnf;       /* may be NULL */
    const nqsat_problem *problem; /* may be NULL */
    bool unique;                  /* symmetric boards are one */
    nq_symmetries merged;         /* those that make them so */

    nq_board_set boards; /* the solutions seen; if unique, their least images */
    nq_repeat repeat;    /* the first of them that came again */
    nq_text repeated_board;
    int *decoded, *least; /* room for a board of the problem, and for its least image */
} nq_inquiry;

#define NQ_FIND(inquiry, judgement, ...)                                                           \
    nq_report_finding((inquiry)->report, judgement, __VA_ARGS__)

/* A finding on a line of the answer. The format takes at least one argument. */
#define NQ_FIND_AT(inquiry, judgement, line, format, ...)                                          \
    NQ_FIND(inquiry, judgement, "%s:%" PRIu64 ": " format, (inquiry)->answer.name.text, line,      \
            __VA_ARGS__)

static inline bool nq_is_refuted(const nq_inquiry *inquiry) {
    return inquiry->report->judgement == NQ_WRONG;
}

/* Whether there is a formula for which the problem cannot speak. */
static inline bool nq_has_foreign_formula(const nq_inquiry *inquiry) {
    return inquiry->cnf && !inquiry->cnf->is_dump;
}

/* Those of a large problem have no variables. */
static inline nq_scope nq_squares(const nq_inquiry *inquiry) {
    if (nq_is_large(inquiry->problem)) return (nq_scope){0, NULL};
    return (nq_scope){inquiry->problem->n * inquiry->problem->n, NULL};
}

static inline bool nq_scope_is_squares(const nq_inquiry *inquiry, nq_scope scope) {
    return inquiry->problem && !scope.variables && scope.size == nq_squares(inquiry).size;
}

#endif
