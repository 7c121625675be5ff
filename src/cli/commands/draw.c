#include "cli/arguments/arguments.h"
#include "cli/runtime/output.h"
#include "lib/base/value.h"
#include "tools/render/boards/drawing.h"

static const struct {
    const char *name;
    void (*draw)(nq_page *page, const nq_attacks *attacks);
} formats[] = {{"board", nq_draw_text}, {"svg", nq_draw_svg}};

static const char *format_name(size_t index) {
    return index < NQ_LENGTH(formats) ? formats[index].name : NULL;
}

static nqsat_status write_drawing(const nq_arguments *arguments, const nqsat_problem *problem,
                                  nq_attacks *attacks, nqsat_error *error) {
    size_t index = 0;
    NQ_TRY(nq_chosen_format(arguments, &index, error));
    if (attacks) NQ_TRY(nq_find_attacks(problem, attacks, error));
    nq_output output;
    NQ_TRY(nq_output_open(&output, nq_argument(arguments, NQ_OPTION_OUTPUT), error));
    nq_page page = {.problem = problem,
                    .writer = &output.writer,
                    .colour = output.terminal && nq_terminal_has_colour(),
                    .unicode = nq_terminal_has_unicode()};
    formats[index].draw(&page, attacks);
    return nq_output_close(&output, true, error);
}

static nqsat_status draw(const nq_arguments *arguments, const nqsat_problem *problem,
                         nqsat_error *error) {
    nq_attacks attacks = {0};
    const nqsat_status status = write_drawing(
        arguments, problem, nq_argument(arguments, NQ_OPTION_ATTACKS) ? &attacks : NULL, error);
    nq_attacks_free(&attacks);
    return status;
}

static const nq_idle_option idle_options[] = {
    NQ_NO_SEED,
    NQ_NO_THREADS,
    {0},
};

static const nq_option taken_options[] = {NQ_PROBLEM_OPTIONS, NQ_OPTION_ATTACKS, NQ_OPTION_FORMAT,
                                          NQ_COMMON_OPTIONS, NQ_NO_OPTION};

static const nq_option_help option_help[] = {
    {NQ_OPTION_QUIET, .help = "no notes on standard error"},
    {0},
};

const nq_command nq_draw_command = {
    .name = "draw",
    .summary = "show a problem as it stands, and what its queens attack",
    .synopsis = "(-n N | -f FILE) [--attacks] [OPTION...]",
    .details = "Formats: board, svg.\n"
               "With --attacks, '-' is an attacked square and 'q' a queen that breaks a rule.\n",
    .options = taken_options,
    .help = option_help,
    .idle = idle_options,
    .formats = format_name,
    .run_on_problem = draw,
};
