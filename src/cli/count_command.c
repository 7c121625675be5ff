#include "base/value.h"
#include "cli/listing.h"
#include "cli/problem_arguments.h"
#include "cli/progress.h"
#include "cli/say.h"

#include <inttypes.h>

enum { TEXT, JSON };

static const char *format_name(size_t index) {
    static const char *const names[] = {[TEXT] = "text", [JSON] = "json"};
    return index < NQ_LENGTH(names) ? names[index] : NULL;
}

/* A number alone could be taken for the answer, so only JSON shows a count that is cut short. */
static void write_count(nq_page *page, size_t format, const nq_summary *summary) {
    if (format == JSON) {
        nq_write_json_summary(page, summary);
    } else if (summary->complete) {
        nq_write_format(page->writer, "%" PRIu64 "\n", summary->count);
    }
}

static nqsat_status explain(const nq_arguments *arguments, const nqsat_result *result,
                            nqsat_error *error) {
    if (nq_argument(arguments, "stats")) nq_say_work(result);
    const uint64_t count = nqsat_result_count(result);
    const char *remark = nqsat_result_remark(result);
    if (!nq_result_is_answer(result)) {
        return NQ_FAIL(error, NQSAT_STOPPED,
                       "%s after %" PRIu64 " solution%s: the count is incomplete%s%s",
                       nq_stop_reason(), count, nq_plural(count), *remark ? "; " : "", remark);
    }
    if (!nq_argument(arguments, "quiet"))
        nq_say("%" PRIu64 " solution%s; %s", count, nq_plural(count), remark);
    return NQSAT_OK;
}

static nqsat_status count_into(const nq_arguments *arguments, const nqsat_problem *problem,
                               nqsat_result **result, nqsat_error *error) {
    const char *name = nq_argument(arguments, "format");
    size_t format = TEXT;
    if (name) NQ_TRY(nq_parse_choice(name, "format", format_name, &format, error));
    nq_output output;
    NQ_TRY(nq_output_open(&output, nq_argument(arguments, "output"), error));
    nq_show_progress(arguments, "counting");
    const nqsat_status status = nqsat_count(problem, arguments->options, result, error);
    nq_progress_end();
    const nq_summary summary = *result ? nq_summary_of(*result) : (nq_summary){0};
    if (status == NQSAT_OK || status == NQSAT_NO_MEMORY)
        write_count(&(nq_page){.problem = problem, .writer = &output.writer}, format, &summary);
    NQ_TRY(nq_output_close(&output, summary.complete, error));
    return status == NQSAT_OK ? explain(arguments, *result, error) : status;
}

static int count(const nq_arguments *arguments, const nqsat_problem *problem) {
    nqsat_error error;
    nqsat_result *result = NULL;
    const nqsat_status status = count_into(arguments, problem, &result, &error);
    nqsat_result_free(result);
    return nq_exit_code(status, &error);
}

static int run(const nq_arguments *arguments) {
    return nq_run_on_problem(arguments, count);
}

static const char *const flags[] = {
    NQ_PROBLEM_FLAGS, "unique",         "format", "engine",        "encoding", "preserve-count",
    "cross-check",    "no-cross-check", "kernel", NQ_COMMON_FLAGS, NULL};

const nq_command nq_count_command = {
    .name = "count",
    .summary = "count the solutions",
    .synopsis = "(-n N | -f FILE) [OPTION...]",
    .details = "Formats: text (the number alone), json.\n",
    .flags = flags,
    .formats = format_name,
    .run = run,
};
