#include "lib/solve/second_opinion.h"

#include "lib/solve/answer.h"
#include "lib/solve/search/engine.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    nq_opinion *opinion;
    uint64_t unknown, wanted;
    nqsat_status status;
} comparison;

static nqsat_status compare_board(const int *columns, void *user) {
    comparison *self = user;
    nq_opinion *opinion = self->opinion;
    opinion->count++;
    if (opinion->is_known && opinion->is_known(opinion->known, columns)) return NQSAT_OK;
    if (opinion->missing && !nq_board_list_add(opinion->missing, columns)) return NQSAT_NO_MEMORY;
    return ++self->unknown == self->wanted ? NQSAT_STOPPED : NQSAT_OK;
}

static bool compare_and_go_on(const int *columns, int n, void *user) {
    (void)n;
    comparison *self = user;
    return (self->status = compare_board(columns, self)) == NQSAT_OK;
}

static nqsat_status run_whole_engine(nq_job *job, comparison *self) {
    nq_opinion *opinion = self->opinion;
    nqsat_options options = *job->options;
    options.engine = &nq_fast_engine;
    options.cross_check = NQ_CHECK_NEVER;
    nqsat_result result = {0};
    nq_job own = {.problem = job->problem,
                  .options = &options,
                  .budget = {.limit = job->budget.limit},
                  .deadline = job->deadline,
                  .result = &result};
    const nq_goal goal = !opinion->missing && opinion->wanted == 0    ? NQ_COUNT
                         : !opinion->is_known && opinion->wanted == 1 ? NQ_FIND_ONE
                                                                      : NQ_FIND_ALL;
    const nqsat_status status =
        nq_answer_question(&own, goal, goal == NQ_FIND_ALL ? compare_and_go_on : NULL, self);
    if (result.columns) self->status = compare_board(result.columns, self);
    free(result.columns);
    if (goal == NQ_COUNT) opinion->count = result.count;
    NQ_TRY(nq_job_report(&own, status, &job->error));
    NQ_TRY(self->status);
    return result.ending == NQSAT_EXHAUSTED ? NQSAT_OK : NQSAT_STOPPED;
}

static nqsat_status ask(nq_job *job, nq_opinion *opinion, nqsat_evidence engine, uint64_t work) {
    if (work == 0 || nq_deadline_passed(&job->deadline)) return NQSAT_STOPPED;
    opinion->by = engine;
    opinion->count = 0;
    if (opinion->missing) opinion->missing->count = 0;
    /* Within its small budget, the reference solver may as well give the exact count. */
    const bool counts_on = engine == NQSAT_EVIDENCE_REFERENCE && !opinion->missing;
    comparison self = {.opinion = opinion, .wanted = counts_on ? 0 : opinion->wanted};
    const uint64_t nodes = work / (uint64_t)job->problem->n;
    const nqsat_status status =
        engine == NQSAT_EVIDENCE_REFERENCE ? nq_run_reference(job, nodes, compare_board, &self)
        : work == NQ_WHOLE_ENGINE          ? run_whole_engine(job, &self)
                                           : nq_run_fast_search(job, nodes, compare_board, &self);
    opinion->is_complete = status == NQSAT_OK;
    return self.wanted > 0 && self.unknown == self.wanted ? NQSAT_OK : status;
}

nqsat_status nq_second_opinion(nq_job *job, nq_opinion *opinion) {
    assert(!nq_is_large(job->problem));
    const nqsat_status status =
        ask(job, opinion, NQSAT_EVIDENCE_REFERENCE, opinion->reference_work);
    return status == NQSAT_STOPPED ? ask(job, opinion, NQSAT_EVIDENCE_FAST, opinion->fast_work)
                                   : status;
}

const char *nq_name_of_checker(nqsat_evidence by) {
    return by == NQSAT_EVIDENCE_REFERENCE ? nq_reference_engine.title : nq_fast_engine.title;
}
