#include "cli/arguments/arguments.h"
#include "cli/runtime/output.h"
#include "cli/runtime/watch.h"
#include "lib/solve/dump.h"

#include <inttypes.h>
#include <string.h>

static void say_size(const nq_arguments *arguments, const nqsat_problem *problem) {
    uint64_t variables = 0;
    uint64_t clauses = 0;
    uint64_t literals = 0;
    if (nqsat_measure(problem, arguments->options, &variables, &clauses, &literals, NULL)) return;
    nq_say("as CNF: %" PRIu64 " variables, %" PRIu64 " clauses, %" PRIu64 " literals", variables,
           clauses, literals);
}

static nqsat_status write_formula(const nq_arguments *arguments, const nqsat_problem *problem,
                                  nqsat_error *error) {
    nq_output output;
    NQ_TRY(nq_output_open(&output, nq_argument(arguments, NQ_OPTION_OUTPUT), error));
    if (!output.terminal) nq_show_progress(arguments, "encoding");
    const nqsat_status status =
        nqsat_encode(problem, arguments->options, nq_argument(arguments, NQ_OPTION_FORMAT),
                     nq_output_write, &output, error);
    NQ_TRY(nq_output_close(&output, status == NQSAT_OK, error));
    if (status == NQSAT_STOPPED) {
        return NQ_FAIL(error, status, "%s: the formula is incomplete%s", nq_stop_reason(),
                       output.replaces_file ? "; the output file was not written" : "");
    }
    if (status == NQSAT_OK && nq_argument(arguments, NQ_OPTION_STATS)) say_size(arguments, problem);
    return status;
}

static bool keeps_order(const nq_arguments *arguments) {
    return !arguments->options->shuffle;
}

static bool declares_no_projection(const nq_arguments *arguments) {
    const char *format = nq_argument(arguments, NQ_OPTION_FORMAT);
    return !format || strcmp(format, "mcc") != 0;
}

static const nq_idle_option idle_options[] = {
    {NQ_OPTION_SEED, keeps_order, "without --shuffle"},
    {NQ_OPTION_PROJECTION, declares_no_projection, "without --format mcc"},
    NQ_NO_THREADS,
    {0},
};

static const nq_option taken_options[] = {
    NQ_PROBLEM_OPTIONS, NQ_OPTION_ENCODING, NQ_OPTION_PRESERVE_COUNT, NQ_OPTION_UNIQUE,
    NQ_OPTION_SHUFFLE,  NQ_OPTION_ANNOTATE, NQ_OPTION_FORMAT,         NQ_OPTION_PROJECTION,
    NQ_COMMON_OPTIONS,  NQ_NO_OPTION};

static const nq_option_help option_help[] = {
    {NQ_OPTION_UNIQUE, .help = "add clauses that leave one board of each symmetry class"},
    {NQ_OPTION_SEED, .help = "the seed of --shuffle (default 0)"},
    {NQ_OPTION_STATS, .help = "report the formula's size, time and memory on standard error"},
    {NQ_OPTION_QUIET, .help = "no notes or progress on standard error"},
    {0},
};

const nq_command nq_encode_command = {
    .name = "encode",
    .summary = "write the formula for another solver",
    .synopsis = "(-n N | -f FILE) [OPTION...]",
    .details = "Square (r,c) is variable r*n+c+1.\n"
               "Formats: dimacs, mcc (for model counters), icnf (with cubes), opb.\n",
    .options = taken_options,
    .help = option_help,
    .idle = idle_options,
    .formats = nq_dump_format_name,
    .run_on_problem = write_formula,
};
