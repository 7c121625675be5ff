#include "lib/solve/cross_check.h"

#include "lib/engines/reference/backtrack.h"
#include "lib/solve/search/engine.h"

#include <inttypes.h>

/* The budgets are nodes times n, since a node looks at every row. */
enum {
    FAST_WORK = 50000000, /* a board that takes a SAT solver seconds */
    MOST_KEPT_ROWS = 1 << 20
};

/* The counter has no node budget, so it gets only boards of so few open rows. On those with so many
 * solutions, it takes a tiny share of the time that listing them took. */
enum { MOST_ROWS_FOR_COUNTER = 16, WIDEST_FOR_COUNTER = 18, FEWEST_SOLUTIONS_FOR_COUNTER = 1000 };

typedef struct {
    nq_job *job;
    const nq_board_list *boards; /* sorted; NULL unless all were kept */
    uint64_t found;              /* by the engine */
    uint64_t seen;               /* by the checker */
    nq_symmetries merged;
} comparison;

static bool budget_is_lifted(const nq_job *job) {
    return job->options->cross_check == NQ_CHECK_ALWAYS;
}

uint64_t nq_boards_worth_keeping(const nq_job *job) {
    if (job->options->cross_check == NQ_CHECK_NEVER || job->options->shard.count > 0) return 0;
    if (budget_is_lifted(job)) return UINT64_MAX;
    const size_t affordable = job->budget.limit / 32;
    return (affordable < MOST_KEPT_ROWS ? affordable : MOST_KEPT_ROWS) / (size_t)job->problem->n;
}

static nqsat_status disagree_on(nq_job *job, nq_text board, const char *how) {
    return NQ_FAIL(&job->error, NQSAT_WRONG_ANSWER,
                   "cross-check failed: the board %s was found %s" NQ_PLEASE_REPORT, board.text,
                   how);
}

static nqsat_status disagree(nq_job *job, const int *columns, const char *how) {
    return disagree_on(job, nq_board_text(columns, job->problem->n), how);
}

static nqsat_status compare_counts(const comparison *sides, const char *checker) {
    if (sides->seen == sides->found) return NQSAT_OK;
    return NQ_FAIL(&sides->job->error, NQSAT_WRONG_ANSWER,
                   "cross-check failed: the engine counts %" PRIu64
                   " and the %s %" PRIu64 NQ_PLEASE_REPORT,
                   sides->found, checker, sides->seen);
}

/* If the boards are valid, distinct and as many as the true count, the list is complete. */
static nqsat_status refuse_surplus(const int *columns, void *user) {
    comparison *sides = user;
    const nq_board_list *sorted = sides->boards;
    const size_t next = (size_t)++sides->seen;
    if (next < sorted->count && nq_board_list_compare(sorted, next, columns) == 0)
        return disagree(sides->job, columns, "twice by the engine");
    if (nq_is_least_image(sides->merged, sorted->n, columns)) return NQSAT_OK;
    return disagree(sides->job, columns, "by the engine, but is not the least of its class");
}

/* Both lists are in order, so at the first difference the lesser board is on one side only.
 * `reference` is NULL at the end of its list. */
static nqsat_status match_next(const int *reference, void *user) {
    comparison *sides = user;
    const uint64_t index = sides->seen;
    sides->seen += reference != NULL;
    if (!sides->boards) return NQSAT_OK;
    int order = reference ? 1 : 0;
    if (index < sides->found)
        order = reference ? nq_board_list_compare(sides->boards, (size_t)index, reference) : -1;
    if (order == 0) return NQSAT_OK;
    if (order > 0) return disagree(sides->job, reference, "only by the reference solver");
    return disagree_on(sides->job, nq_board_list_text(sides->boards, (size_t)index),
                       "only by the engine");
}

static nqsat_status ask_reference(comparison sides) {
    nq_job *job = sides.job;
    const uint64_t n = (uint64_t)job->problem->n;
    const uint64_t nodes = budget_is_lifted(job) ? NQ_UNLIMITED_NODES : NQ_REFERENCE_WORK / n;
    if (sides.found > nodes / n + 1) return NQSAT_STOPPED;
    NQ_TRY(nq_run_reference(job, nodes, match_next, &sides));
    NQ_TRY(match_next(NULL, &sides));
    return compare_counts(&sides, "reference solver");
}

static nqsat_status look_up(const int *columns, void *user) {
    comparison *sides = user;
    sides->seen++;
    if (!sides->boards || nq_board_list_has(sides->boards, columns)) return NQSAT_OK;
    return disagree(sides->job, columns, "only by the fast engine");
}

static bool suits_counter(const comparison *sides) {
    const nqsat_problem *problem = sides->job->problem;
    return sides->found >= FEWEST_SOLUTIONS_FOR_COUNTER && problem->n <= WIDEST_FOR_COUNTER &&
           (size_t)problem->n <= problem->queens.count + MOST_ROWS_FOR_COUNTER;
}

static nqsat_status ask_fast_engine(comparison sides) {
    nq_job *job = sides.job;
    if (suits_counter(&sides)) {
        NQ_TRY(nq_run_fast_counter(job, &sides.seen));
        /* The search can name a board that the list lacks. */
        if (sides.boards && sides.seen > sides.found)
            NQ_TRY(nq_run_fast_search(job, 0, look_up,
                                      &(comparison){.job = job, .boards = sides.boards}));
    } else {
        const uint64_t nodes = budget_is_lifted(job) ? 0 : FAST_WORK / (uint64_t)job->problem->n;
        if (nodes > 0 && sides.found > nodes) return NQSAT_STOPPED;
        NQ_TRY(nq_run_fast_search(job, nodes, look_up, &sides));
    }
    return compare_counts(&sides, "fast engine");
}

static const char *agreement(const comparison *sides) {
    if (sides->found == 0) return "finds none either";
    return sides->boards ? "finds the same" : "counts as many";
}

static nqsat_status ask_others(const comparison *sides, const nq_engine *engine) {
    nqsat_result *result = sides->job->result;
    const bool by_reference = engine == &nq_reference_engine;
    nqsat_status status = by_reference ? NQSAT_STOPPED : ask_reference(*sides);
    if (status == NQSAT_OK) {
        result->evidence |= NQSAT_EVIDENCE_REFERENCE;
        NQ_REMARK(result, "the reference solver %s", agreement(sides));
    }
    if (status != NQSAT_STOPPED || engine == &nq_fast_engine) return status;
    if (nq_deadline_passed(&sides->job->deadline)) return NQSAT_STOPPED;
    NQ_TRY(ask_fast_engine(*sides));
    result->evidence |= NQSAT_EVIDENCE_FAST;
    NQ_REMARK(result, "%sthe fast engine %s",
              by_reference ? "" : "too large for the reference solver's budget, but ",
              agreement(sides));
    return NQSAT_OK;
}

nqsat_status nq_cross_check(nq_job *job, const nq_engine *engine, nq_board_list *kept,
                            uint64_t found) {
    if (job->options->cross_check == NQ_CHECK_NEVER) {
        NQ_REMARK(job->result, "not cross-checked, as asked");
        return NQSAT_OK;
    }
    nq_board_list_sort(kept);
    const nq_symmetries merged = nq_job_merged(job);
    NQ_TRY(nq_board_list_each(kept, refuse_surplus, &(comparison){job, kept, found, 0, merged}));
    if (nq_is_large(job->problem)) {
        NQ_REMARK(job->result, "not cross-checked: too large for the other engines");
        return NQSAT_OK;
    }
    const comparison sides = {job, kept->count == found ? kept : NULL, found, 0, merged};
    const nqsat_status status = ask_others(&sides, engine);
    if (status != NQSAT_STOPPED && status != NQSAT_NO_MEMORY) return status;
    if (budget_is_lifted(job)) {
        NQ_REMARK(job->result, "the search had ended, but the cross-check had not");
        return status;
    }
    if (nq_deadline_passed(&job->deadline)) {
        NQ_REMARK(job->result, "not cross-checked: stopped before that was done");
        return NQSAT_OK;
    }
    NQ_REMARK(job->result,
              "not cross-checked: too large for the %s budget (--cross-check lifts it)",
              engine == &nq_reference_engine ? "fast engine's" : "reference solver's");
    return NQSAT_OK;
}
