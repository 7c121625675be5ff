#include "solve/answer.h"

#include "reference/rules.h"
#include "solve/collector.h"
#include "solve/cross_check.h"
#include "solve/engine.h"

#include <stdlib.h>
#include <string.h>

static nqsat_status keep_single_board(const int *columns, void *user) {
    nq_collector *collector = user;
    nq_job *job = collector->job;
    const int n = job->problem->n;
    int least[NQSAT_MAX_N];
    if (job->options->unique) {
        int scratch[NQSAT_MAX_N];
        NQ_TRY(nq_check_board(job, columns));
        nq_least_image(nq_problem_symmetries(job->problem), n, columns, least, scratch);
        columns = least;
    }
    job->result->columns = malloc((size_t)n * sizeof *columns);
    if (!job->result->columns) return NQSAT_NO_MEMORY;
    memcpy(job->result->columns, columns, (size_t)n * sizeof *columns);
    return nq_collect(columns, collector);
}

static nqsat_status search(nq_collector *collector, nq_question question, const nq_engine *engine) {
    nq_job *job = collector->job;
    const bool is_reference = engine == &nq_reference_engine;
    collector->hold_back = question == NQ_FIND_ALL && job->options->sort && !is_reference;
    collector->most_kept = is_reference ? 0 : nq_boards_worth_keeping(job);
    nqsat_status status = question == NQ_FIND_ONE
                              ? engine->find_one(job, keep_single_board, collector)
                              : engine->enumerate(job, nq_collect, collector);
    if (collector->found > 0) {
        job->result->evidence |= NQSAT_EVIDENCE_RULES;
        NQ_REMARK(job->result, "%schecked against the rules", collector->found > 1 ? "each " : "");
    }
    if (status == NQSAT_OK && is_reference) {
        NQ_REMARK(job->result, "not cross-checked: the engine is the reference solver");
    } else if (status == NQSAT_OK) {
        status = nq_cross_check(job, &collector->kept, collector->found);
    }
    const bool ended = status == NQSAT_OK || (status == NQSAT_STOPPED && collector->satisfied);
    return ended && collector->hold_back ? nq_release_sorted(collector) : status;
}

static nqsat_ending why_stopped(const nq_job *job, bool satisfied) {
    if (satisfied) return NQSAT_ENOUGH;
    return job->deadline.at > 0 && nq_now() >= job->deadline.at ? NQSAT_TIMED_OUT : NQSAT_CANCELLED;
}

nqsat_status nq_answer(nq_job *job, nq_question question, nqsat_solution_fn *on_solution,
                       void *user) {
    nqsat_result *result = job->result;
    if (nq_givens_clash(job->problem, &result->remark)) {
        result->verdict = NQSAT_UNSAT;
        result->evidence = NQSAT_EVIDENCE_RULES;
        return NQSAT_OK;
    }
    nq_collector collector = {.job = job,
                              .on_solution = on_solution,
                              .user = user,
                              .kept = {.n = job->problem->n, .budget = &job->budget}};
    if (question != NQ_COUNT) collector.limit = question == NQ_FIND_ONE ? 1 : job->options->limit;
    const nq_engine *engine = job->options->engine ? job->options->engine : &nq_sat_engine;
    const nqsat_status status = search(&collector, question, engine);
    nq_board_list_free(&collector.kept);
    if (status != NQSAT_OK && status != NQSAT_STOPPED) return status;

    result->ending = status == NQSAT_OK ? NQSAT_EXHAUSTED : why_stopped(job, collector.satisfied);
    if (status == NQSAT_OK) result->verdict = NQSAT_UNSAT;
    if (collector.found > 0) result->verdict = NQSAT_SAT;
    return NQSAT_OK;
}
