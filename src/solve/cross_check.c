#include "solve/cross_check.h"

#include "reference/backtrack.h"
#include "solve/reference_engine.h"

/* Nodes times n, since a node looks at every row: enough for an empty board of 10 rows, and a few
 * milliseconds at any size. */
enum { CHEAP_WORK = 4000000 };

typedef struct {
    nq_job *job;
    const nq_board_list *boards;
    size_t matched;
} comparison;

static uint64_t node_budget(const nq_job *job) {
    if (job->options->cross_check == NQ_CHECK_ALWAYS) return NQ_UNLIMITED_NODES;
    return CHEAP_WORK / (uint64_t)job->problem->n;
}

uint64_t nq_boards_worth_keeping(const nq_job *job) {
    if (job->options->cross_check == NQ_CHECK_NEVER) return 0;
    return node_budget(job) / (uint64_t)job->problem->n + 1;
}

static nqsat_status disagree(nq_job *job, const int *columns, const char *how) {
    return NQ_FAIL(&job->error, NQSAT_WRONG_ANSWER,
                   "cross-check failed: the board %s was found %s; this is a fault in nq-sat, "
                   "please report it",
                   nq_board_text(columns, job->problem->n).text, how);
}

static nqsat_status refuse_repeats(nq_job *job, const nq_board_list *sorted) {
    int boards[2][NQSAT_MAX_N];
    for (size_t i = 0; i < sorted->count; i++) {
        nq_board_list_get(sorted, i, boards[i % 2]);
        if (i > 0 && nq_board_compare(boards[0], boards[1], sorted->n) == 0)
            return disagree(job, boards[0], "twice by the engine");
    }
    return NQSAT_OK;
}

/* Both lists are in order, so at the first difference the lesser board is on one side only.
 * `reference` is NULL at the end of its list. */
static nqsat_status match_next(const int *reference, void *user) {
    comparison *sides = user;
    int engine[NQSAT_MAX_N];
    int order = reference ? 1 : 0;
    if (sides->matched < sides->boards->count) {
        nq_board_list_get(sides->boards, sides->matched++, engine);
        order = reference ? nq_board_compare(engine, reference, sides->boards->n) : -1;
    }
    if (order > 0) return disagree(sides->job, reference, "only by the reference solver");
    if (order < 0) return disagree(sides->job, engine, "only by the engine");
    return NQSAT_OK;
}

static nqsat_status compare_with_reference(nq_job *job, const nq_board_list *sorted) {
    comparison sides = {job, sorted, 0};
    NQ_TRY(nq_run_reference(job, node_budget(job), match_next, &sides));
    return match_next(NULL, &sides);
}

nqsat_status nq_cross_check(nq_job *job, nq_board_list *kept, uint64_t found) {
    const nq_check_effort effort = job->options->cross_check;
    if (effort == NQ_CHECK_NEVER) {
        NQ_REMARK(job->result, "not cross-checked, as asked");
        return NQSAT_OK;
    }
    nq_board_list_sort(kept);
    NQ_TRY(refuse_repeats(job, kept));
    const nqsat_status status =
        kept->count == found ? compare_with_reference(job, kept) : NQSAT_STOPPED;
    if (status == NQSAT_OK) {
        job->result->evidence |= NQSAT_EVIDENCE_REFERENCE;
        NQ_REMARK(job->result, "the reference solver finds %s", found ? "the same" : "none either");
    } else if (status == NQSAT_STOPPED && effort == NQ_CHECK_IF_CHEAP) {
        NQ_REMARK(job->result, "not cross-checked: too large for the reference solver's budget "
                               "(--cross-check lifts it)");
        return NQSAT_OK;
    } else if (status == NQSAT_STOPPED) {
        NQ_REMARK(job->result, "the search had ended, but the cross-check had not");
    }
    return status;
}
