#include "solve/answer.h"

#include "reference/rules.h"
#include "solve/census.h"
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
        NQ_TRY(nq_check_board(job->problem, columns, &job->error));
        nq_least_image(nq_problem_symmetries(job->problem), n, columns, least, scratch);
        columns = least;
    }
    job->result->columns = malloc((size_t)n * sizeof *columns);
    if (!job->result->columns) return NQSAT_NO_MEMORY;
    memcpy(job->result->columns, columns, (size_t)n * sizeof *columns);
    return nq_collect(columns, collector);
}

static void note_rules(nqsat_result *result, uint64_t boards) {
    if (boards == 0) return;
    result->evidence |= NQSAT_EVIDENCE_RULES;
    NQ_REMARK(result, "%schecked against the rules", boards > 1 ? "each " : "");
}

static nqsat_status confirm(nq_collector *collector, const nq_engine *engine) {
    nq_job *job = collector->job;
    if (job->options->shard.count == 0)
        return nq_cross_check(job, engine, &collector->kept, collector->found);
    NQ_REMARK(job->result, "a shard is not cross-checked");
    return NQSAT_OK;
}

static nqsat_status search(nq_collector *collector, nq_question question, const nq_engine *engine) {
    nq_job *job = collector->job;
    collector->hold_back =
        question == NQ_FIND_ALL && job->options->sort && engine != &nq_reference_engine;
    collector->most_kept = nq_boards_worth_keeping(job);
    nqsat_status status = question == NQ_FIND_ONE
                              ? engine->find_one(job, keep_single_board, collector)
                              : engine->enumerate(job, nq_collect, collector);
    note_rules(job->result, collector->found);
    if (status == NQSAT_OK) status = confirm(collector, engine);
    const bool ended = status == NQSAT_OK || (status == NQSAT_STOPPED && collector->satisfied);
    return ended && collector->hold_back ? nq_release_sorted(collector) : status;
}

static nqsat_status count_in_units(nq_collector *collector, const nq_engine *engine) {
    nqsat_result *result = collector->job->result;
    const nqsat_status status = engine->count_in_units(collector->job);
    collector->found = result->count;
    /* The fast engine counts boards that it never puts together. */
    if (engine != &nq_fast_engine) note_rules(result, result->count);
    return status == NQSAT_OK ? confirm(collector, engine) : status;
}

/* No engine runs, but shards and checkpoints still get their due. */
static nqsat_status answer_clash(nq_job *job, nq_question question) {
    job->result->evidence = NQSAT_EVIDENCE_RULES;
    if (question != NQ_COUNT) return NQSAT_OK;
    nq_text_append(&job->result->split, "none");
    return nq_run_census(job, &(nq_census_task){.divisor = 1});
}

static nqsat_status refuse_misfits(nq_job *job, nq_question question, const nq_engine *engine) {
    const nqsat_options *options = job->options;
    const char *why = NULL;
    if (question != NQ_COUNT && (options->save || options->resume_from)) {
        why = "only a count can have a checkpoint";
    } else if (nq_job_is_piecemeal(job) && !engine->count_in_units) {
        why = "this engine has no shards and no checkpoints; use --engine fast or --engine sat";
    } else if (options->shard.count > 0 && question == NQ_FIND_ONE) {
        why = "--shard splits a list or a count; add --all";
    } else if (options->shard.count > 0 && options->cross_check == NQ_CHECK_ALWAYS) {
        why = "a shard cannot be cross-checked; leave out --cross-check, and to check the total, "
              "run all shards again with another --engine";
    }
    return why ? NQ_FAIL(&job->error, NQSAT_BAD_INPUT, "%s", why) : NQSAT_OK;
}

/* NULL if there is none but a higher limit. */
static const char *way_to_less_memory(const nq_collector *collector, const nq_engine *engine) {
    const nq_job *job = collector->job;
    const bool list_weighs =
        collector->kept.count * (size_t)job->problem->n > job->budget.limit / 8;
    if (list_weighs && collector->hold_back) return "--sort holds the whole list in memory";
    if (list_weighs) return "--cross-check holds the whole list in memory";
    return engine == &nq_sat_engine ? "--engine fast needs far less" : NULL;
}

static void explain_lack_of_memory(nq_job *job, const char *way_out) {
    nq_job_report(job, NQSAT_NO_MEMORY, &job->error);
    if (way_out) nq_set_message(&job->error, "%s; %s", job->error.message, way_out);
}

static nqsat_status run(nq_collector *collector, nq_question question) {
    nq_job *job = collector->job;
    const nq_engine *engine = nq_chosen_engine(job->options, question == NQ_COUNT);
    NQ_TRY(refuse_misfits(job, question, engine));
    if (nq_givens_clash(job->problem, &job->result->remark)) return answer_clash(job, question);
    /* Where boards are at hand anyway, the cross-check can compare them one by one. */
    const bool in_units =
        question == NQ_COUNT && (engine == &nq_fast_engine || nq_job_is_piecemeal(job));
    const nqsat_status status =
        in_units ? count_in_units(collector, engine) : search(collector, question, engine);
    if (status == NQSAT_NO_MEMORY)
        explain_lack_of_memory(job, way_to_less_memory(collector, engine));
    return status;
}

static nqsat_ending how_it_ended(const nq_job *job, nqsat_status status, bool satisfied) {
    if (status == NQSAT_OK)
        return job->options->shard.count > 0 ? NQSAT_SHARD_DONE : NQSAT_EXHAUSTED;
    if (satisfied) return NQSAT_ENOUGH;
    return job->deadline.at > 0 && nq_now() >= job->deadline.at ? NQSAT_TIMED_OUT : NQSAT_CANCELLED;
}

nqsat_status nq_answer_question(nq_job *job, nq_question question, nqsat_solution_fn *on_solution,
                                void *user) {
    nq_collector collector = {.job = job,
                              .on_solution = on_solution,
                              .user = user,
                              .kept = {.n = job->problem->n, .budget = &job->budget}};
    if (question != NQ_COUNT) collector.limit = question == NQ_FIND_ONE ? 1 : job->options->limit;
    const nqsat_status status = run(&collector, question);
    nq_board_list_free(&collector.kept);
    if (status != NQSAT_OK && status != NQSAT_STOPPED) return status;

    nqsat_result *result = job->result;
    result->ending = how_it_ended(job, status, collector.satisfied);
    if (result->ending == NQSAT_EXHAUSTED) result->verdict = NQSAT_UNSAT;
    if (collector.found > 0) result->verdict = NQSAT_SAT;
    return NQSAT_OK;
}
