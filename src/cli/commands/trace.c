#include "tools/render/trace/trace.h"
#include "cli/arguments/arguments.h"
#include "cli/runtime/output.h"
#include "cli/runtime/watch.h"
#include "lib/base/value.h"
#include "lib/solve/job/job.h"

typedef struct {
    const char *name;
    nq_trace_writer *write;
    int usual_steps; /* what can still be taken in, in this format */
} trace_format;

static const trace_format formats[] = {{"text", nq_write_trace_text, 20000},
                                       {"dot", nq_write_trace_dot, 2000},
                                       {"svg", nq_write_trace_svg, 2000},
                                       {"html", nq_write_trace_html, 20000}};

static const char *format_name(size_t index) {
    return index < NQ_LENGTH(formats) ? formats[index].name : NULL;
}

static nqsat_status set_limits(const nq_arguments *arguments, const trace_format *format,
                               nq_trace *trace, nqsat_error *error) {
    const char *text = nq_argument(arguments, NQ_OPTION_MAX_STEPS);
    uint64_t steps = (uint64_t)format->usual_steps;
    if (text) NQ_TRY(nq_parse_whole(text, "--max-steps", 1, NQ_MOST_TRACE_STEPS, &steps, error));
    trace->most_steps = (int)steps;
    trace->most_solutions = nq_argument(arguments, NQ_OPTION_ALL) ? UINT64_MAX : 1;
    if (arguments->options->limit) trace->most_solutions = arguments->options->limit;
    return NQSAT_OK;
}

static nqsat_status write_trace(const nq_arguments *arguments, nq_trace *trace,
                                nqsat_error *error) {
    size_t index = 0;
    NQ_TRY(nq_chosen_format(arguments, &index, error));
    NQ_TRY(set_limits(arguments, &formats[index], trace, error));
    const nqsat_status status = nq_record_trace(trace, nq_watch_deadline(), error);
    if (status == NQSAT_STOPPED)
        return NQ_FAIL(error, status, "%s: no tree was written", nq_stop_reason());
    NQ_TRY(status);

    nq_output output;
    NQ_TRY(nq_output_open(&output, nq_argument(arguments, NQ_OPTION_OUTPUT), error));
    const bool written = formats[index].write(trace, &output.writer);
    NQ_TRY(nq_output_close(&output, written, error));
    if (!written) return NQ_OUT_OF_MEMORY(error);
    if (trace->ending == NQ_TRACE_CUT && !nq_argument(arguments, NQ_OPTION_QUIET)) {
        nq_say("the tree is cut after step %d; --max-steps allows up to %d", trace->event_count,
               NQ_MOST_TRACE_STEPS);
    }
    return NQSAT_OK;
}

static nqsat_status show_search(const nq_arguments *arguments, const nqsat_problem *problem,
                                nqsat_error *error) {
    nq_budget budget = {.limit = nq_memory_limit(arguments->options)};
    nq_trace trace = {.problem = problem, .budget = &budget};
    const nqsat_status status = write_trace(arguments, &trace, error);
    nq_trace_free(&trace);
    return status;
}

static const nq_idle_option idle_options[] = {
    NQ_NO_SEED,
    NQ_NO_THREADS,
    {0},
};

static const nq_option taken_options[] = {NQ_PROBLEM_OPTIONS,  NQ_OPTION_ALL,    NQ_OPTION_LIMIT,
                                          NQ_OPTION_MAX_STEPS, NQ_OPTION_FORMAT, NQ_COMMON_OPTIONS,
                                          NQ_NO_OPTION};

static const nq_option_help option_help[] = {
    {NQ_OPTION_ALL, .help = "go on to the end of the search, past the first solution"},
    {NQ_OPTION_QUIET, .help = "no notes on standard error"},
    {0},
};

const nq_command nq_trace_command = {
    .name = "trace",
    .summary = "show the backtracking search, step by step",
    .synopsis = "(-n N | -f FILE) [--all | --limit K] [OPTION...]",
    .details = "Formats: text, dot (for Graphviz), svg, html (a page that steps and plays).\n"
               "Without --max-steps, text and html are cut after 20000 steps, the others after "
               "2000.\n",
    .options = taken_options,
    .help = option_help,
    .idle = idle_options,
    .formats = format_name,
    .run_on_problem = show_search,
};
