#include "cli/arguments/arguments.h"
#include "cli/runtime/output.h"
#include "encodings/encoder.h"
#include "lib/solve/dump.h"

#include <inttypes.h>

static void write_catalogue(nq_writer *writer) {
    static const char layout[] = "%-11s %-31s %s\n";
    nq_write_format(writer, layout, "encoding", "idea", "source");
    for (size_t i = 0; nq_amo_at(i); i++) {
        const nq_amo *amo = nq_amo_at(i);
        nq_write_format(writer, layout, amo->name, amo->summary, amo->citation);
    }
}

static void write_sizes(const nqsat_problem *problem, const nqsat_options *options,
                        nq_writer *writer) {
    nq_write_format(writer, "%-11s %11s %14s %14s  %s\n", "encoding", "variables", "clauses",
                    "literals", "preserves count");
    nq_encoding encoding = nq_encoding_for_dump(problem, options);
    for (size_t i = 0; nq_amo_at(i); i++) {
        encoding.amo = nq_amo_at(i);
        const nq_cnf_size size = nq_measure_problem(problem, &encoding);
        nq_write_format(writer, "%-11s %11" PRIu64 " %14" PRIu64 " %14" PRIu64 "  %s%s\n",
                        encoding.amo->name, size.variables, size.clauses, size.literals,
                        nq_preserves_count(&encoding) ? "yes" : "no",
                        size.clauses > NQ_MAX_CNF_SIZE ? " (too large to encode)" : "");
    }
}

static nq_exit_status run(const nq_arguments *arguments) {
    nqsat_error error;
    nqsat_problem *problem = NULL;
    nq_output output;
    nqsat_status status =
        nq_describes_problem(arguments) ? nq_problem_from(arguments, &problem, &error) : NQSAT_OK;
    if (status == NQSAT_OK)
        status = nq_output_open(&output, nq_argument(arguments, NQ_OPTION_OUTPUT), &error);
    if (status == NQSAT_OK) {
        if (problem)
            write_sizes(problem, arguments->options, &output.writer);
        else
            write_catalogue(&output.writer);
        status = nq_output_close(&output, true, &error);
    }
    nqsat_problem_free(problem);
    return nq_exit_code(status, &error);
}

static bool lacks_problem(const nq_arguments *arguments) {
    return !nq_describes_problem(arguments);
}

static const nq_idle_option idle_options[] = {
    {NQ_OPTION_PRESERVE_COUNT, lacks_problem, "without a problem"},
    {NQ_OPTION_UNIQUE, lacks_problem, "without a problem"},
    NQ_NO_SEED,
    NQ_NO_THREADS,
    {0},
};

static const nq_option taken_options[] = {NQ_PROBLEM_OPTIONS, NQ_OPTION_PRESERVE_COUNT,
                                          NQ_OPTION_UNIQUE, NQ_COMMON_OPTIONS, NQ_NO_OPTION};

static const nq_option_help option_help[] = {
    {NQ_OPTION_PRESERVE_COUNT, .help = "measure the formulas with one model for each board"},
    {NQ_OPTION_UNIQUE, .help = "measure them with the clauses that break symmetry"},
    {NQ_OPTION_QUIET, .help = NULL},
    {0},
};

const nq_command nq_encodings_command = {
    .name = "encodings",
    .summary = "list the encodings, or compare their sizes for a problem",
    .synopsis = "[-n N | -f FILE] [OPTION...]",
    .options = taken_options,
    .help = option_help,
    .idle = idle_options,
    .run = run,
};
