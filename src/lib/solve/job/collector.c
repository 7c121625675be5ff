#include "lib/solve/job/collector.h"

#include "lib/engines/reference/rules.h"

/* Counted in rows, as a large board takes long to check and print. */
enum { ROWS_BETWEEN_CLOCK_READS = 1024 };

nqsat_status nq_check_board(const nqsat_problem *problem, const int *columns, nqsat_error *error) {
    nq_text reason;
    const nqsat_status status = nq_check_rules(problem, columns, &reason);
    if (status != NQSAT_WRONG_ANSWER) return status;
    return NQ_FAIL(error, NQSAT_WRONG_ANSWER,
                   "cross-check failed: the engine found the board %s, where %s" NQ_PLEASE_REPORT,
                   nq_board_text(columns, problem->n).text, reason.text);
}

static bool time_is_up(const nq_job *job, uint64_t boards) {
    const uint64_t n = (uint64_t)job->problem->n;
    return !job->in_overtime && boards * n % ROWS_BETWEEN_CLOCK_READS < n &&
           nq_deadline_passed(&job->deadline);
}

static nqsat_status pass_on(const int *columns, void *user) {
    nq_collector *collector = user;
    nq_job *job = collector->job;
    job->result->count++;
    if (!collector->on_solution ||
        collector->on_solution(columns, job->problem->n, collector->user))
        return NQSAT_OK;
    collector->satisfied = true;
    return NQSAT_STOPPED;
}

nqsat_status nq_collect(const int *columns, void *user) {
    nq_collector *collector = user;
    if (collector->found > 0 && time_is_up(collector->job, collector->found)) return NQSAT_STOPPED;
    NQ_TRY(nq_check_board(collector->job->problem, columns, &collector->job->error));
    const bool keep = collector->hold_back || collector->found < collector->most_kept;
    if (keep && !nq_board_list_add(&collector->kept, columns)) return NQSAT_NO_MEMORY;
    collector->found++;
    if (!collector->hold_back) NQ_TRY(pass_on(columns, collector));
    collector->satisfied = collector->found == collector->limit;
    return collector->satisfied ? NQSAT_STOPPED : NQSAT_OK;
}

nqsat_status nq_release_sorted(nq_collector *collector) {
    if (collector->kept.count > 0) nq_job_begin_overtime(collector->job);
    nq_board_list_sort(&collector->kept);
    return nq_board_list_each(&collector->kept, pass_on, collector);
}
