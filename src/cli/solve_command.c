#include "cli/listing.h"
#include "cli/problem_arguments.h"
#include "cli/say.h"

static nqsat_status search(nq_listing *listing, nqsat_result **result, nqsat_error *error) {
    const nqsat_problem *problem = listing->page.problem;
    const nqsat_options *options = listing->arguments->options;
    if (listing->page.many)
        return nqsat_enumerate(problem, options, nq_listing_add, listing, result, error);
    NQ_TRY(nqsat_solve(problem, options, result, error));
    const int *columns = nqsat_result_columns(*result);
    if (columns) nq_listing_add(columns, problem->n, listing);
    return NQSAT_OK;
}

static int solve(const nq_arguments *arguments, const nqsat_problem *problem) {
    nqsat_error error;
    nq_listing listing;
    nqsat_status status = nq_listing_open(&listing, arguments, problem, &error);
    if (status != NQSAT_OK) return nq_exit_code(status, &error);
    nqsat_result *result = NULL;
    status = search(&listing, &result, &error);
    const int code = nq_listing_close(&listing, result, status, &error);
    nqsat_result_free(result);
    return code;
}

static int run(const nq_arguments *arguments) {
    return nq_run_on_problem(arguments, solve);
}

static const char *const flags[] = {
    NQ_PROBLEM_FLAGS, "all",    "limit",    "sort",           "unique",
    "format",         "engine", "encoding", "preserve-count", "cross-check",
    "no-cross-check", "kernel", "shard",    NQ_COMMON_FLAGS,  NULL};

const nq_command nq_solve_command = {
    .name = "solve",
    .summary = "find one solution or all; the default command",
    .synopsis = "(-n N | -f FILE) [--all | --limit K] [OPTION...]",
    .details = "Formats: board, list, positions, matrix, json, competition, svg.\n",
    .flags = flags,
    .formats = nq_listing_format_name,
    .run = run,
};
