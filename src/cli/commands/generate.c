#include "cli/arguments/arguments.h"
#include "cli/runtime/say.h"
#include "lib/base/text.h"
#include "tools/generate/suite.h"

#include <inttypes.h>

enum { DEFAULT_CASES = 10 };

static nqsat_status read_plan(const nq_arguments *arguments, nq_suite_plan *plan,
                              nqsat_error *error) {
    const char *family = nq_argument(arguments, NQ_OPTION_FAMILY);
    const char *size = nq_argument(arguments, NQ_OPTION_SIZE);
    const char *cases = nq_argument(arguments, NQ_OPTION_CASES);
    *plan = (nq_suite_plan){.cases = DEFAULT_CASES,
                            .folder = nq_argument(arguments, NQ_OPTION_OUTPUT),
                            .options = arguments->options};
    if (family)
        NQ_TRY(nq_parse_choice(family, "family", nq_suite_family_name, &plan->family, error));
    if (!family || !size || !plan->folder) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "%s is missing, as in `nq-sat generate --family blocked -n 20 -o suite`",
                       !family ? "--family"
                       : !size ? "-n"
                               : "-o");
    }
    uint64_t n = 0;
    NQ_TRY(nq_parse_whole(size, "the board size", 1, NQSAT_MAX_N, &n, error));
    plan->n = (int)n;
    if (cases)
        NQ_TRY(nq_parse_whole(cases, "--cases", 1, NQ_MOST_SUITE_CASES, &plan->cases, error));
    return NQSAT_OK;
}

static nqsat_status generate(const nq_arguments *arguments, nqsat_error *error) {
    nq_suite_plan plan;
    NQ_TRY(read_plan(arguments, &plan, error));
    nq_show_progress(arguments, "generating");
    uint64_t solvable = 0;
    const nqsat_status status = nq_generate_suite(&plan, &solvable, error);
    nq_progress_end();
    if (status == NQSAT_OK && !nq_argument(arguments, NQ_OPTION_QUIET)) {
        nq_say("%" PRIu64 " case%s, %" PRIu64 " satisfiable; the answers are in manifest.json",
               plan.cases, nq_plural(plan.cases), solvable);
    }
    return status;
}

static nq_exit_status run(const nq_arguments *arguments) {
    nqsat_error error;
    return nq_exit_code(generate(arguments, &error), &error);
}

static const nq_option taken_options[] = {
    NQ_OPTION_FAMILY,         NQ_OPTION_SIZE,    NQ_OPTION_CASES, NQ_OPTION_ENCODING,
    NQ_OPTION_PRESERVE_COUNT, NQ_COMMON_OPTIONS, NQ_NO_OPTION};

static const nq_option_help option_help[] = {
    {NQ_OPTION_SIZE, .help = "the board size, within the range of the family"},
    {NQ_OPTION_CASES, .help = "write K cases, up to 100000 (default 10)"},
    {NQ_OPTION_OUTPUT, .help = "the folder for the cases and manifest.json", .value = "DIR"},
    {NQ_OPTION_SEED, .help = "another seed makes other cases (default 0)"},
    {NQ_OPTION_QUIET, .help = "no summary or progress on standard error"},
    {0},
};

const nq_command nq_generate_command = {
    .name = "generate",
    .summary = "write a benchmark suite with known answers",
    .synopsis = "--family NAME -n N [--cases K] -o DIR",
    .details = "Families, with their sizes:\n"
               "  completion  4 to 400  some queens are given\n"
               "  blocked     4 to 64   squares are blocked\n"
               "  diagonals   4 to 24   whole diagonals are blocked\n"
               "  single      4 to 56   squares are blocked until one solution is left\n"
               "  forbidden   4 to 14   clauses forbid each solution, or each but one\n"
               "  torus       1 to 100  diagonals wrap around\n",
    .options = taken_options,
    .help = option_help,
    .run = run,
};
