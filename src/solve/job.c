#include "solve/job.h"

#include "base/machine.h"

size_t nq_memory_limit(const nqsat_options *options) {
    const size_t usable = nq_usable_memory();
    return options->memory_limit > 0 && options->memory_limit < usable ? options->memory_limit
                                                                       : usable;
}

void nq_job_init(nq_job *job, const nqsat_problem *problem, const nqsat_options *options) {
    static const nqsat_options defaults = {0};
    if (!options) options = &defaults;
    *job = (nq_job){.problem = problem,
                    .options = options,
                    .budget = {.limit = nq_memory_limit(options)},
                    .deadline = {.at = options->timeout > 0 ? nq_now() + options->timeout : 0,
                                 .cancelled = options->cancelled,
                                 .user = options->cancel_user}};
}

bool nq_job_is_piecemeal(const nq_job *job) {
    return job->options->shard.count > 0 || job->options->save || job->options->resume_from;
}

nq_symmetries nq_job_merged(const nq_job *job) {
    return job->options->unique ? nq_problem_symmetries(job->problem) : NQ_IDENTITY_ONLY;
}

unsigned nq_job_threads(const nq_job *job) {
    const unsigned threads = job->options->threads > 0 ? job->options->threads : nq_usable_cores();
    return threads < NQ_MOST_THREADS ? threads : NQ_MOST_THREADS;
}

void nq_job_progress(const nq_job *job, uint64_t done, uint64_t total) {
    if (job->options->progress) job->options->progress(done, total, job->options->progress_user);
}

void nq_job_begin_overtime(nq_job *job) {
    if (!job->in_overtime && job->options->on_overtime) job->options->on_overtime();
    job->in_overtime = true;
}

void nq_job_overrun_if_late(nq_job *job) {
    if (nq_deadline_passed(&job->deadline)) nq_job_begin_overtime(job);
}

nqsat_status nq_job_report(const nq_job *job, nqsat_status status, nqsat_error *error) {
    if (status == NQSAT_OK) return status;
    if (*job->error.message) return NQ_FAIL(error, status, "%s", job->error.message);
    if (status == NQSAT_STOPPED) return NQ_FAIL(error, status, "stopped before the end");
    return NQ_FAIL(error, status,
                   "out of memory at a limit of %zu MB; raise --memory-limit or ulimit -v, or try "
                   "a smaller problem",
                   job->budget.limit / NQ_MEGABYTE);
}
