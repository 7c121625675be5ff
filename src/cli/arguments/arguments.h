/* A command line, taken apart. */
#ifndef NQ_CLI_ARGUMENTS_ARGUMENTS_H
#define NQ_CLI_ARGUMENTS_ARGUMENTS_H

#include "cli/arguments/commands.h"
#include "lib/solve/job/options.h"

typedef struct {
    nq_option option;
    const char *value; /* "" for a switch */
} nq_setting;

struct nq_arguments {
    const nq_command *command;
    bool command_named; /* rather than implied */
    const char *last_values[NQ_OPTIONS_END];
    nq_setting *settings; /* in the order given */
    size_t setting_count;
    const char **operands;
    size_t operand_count;
    char **solver;          /* the words after `--`, then NULL; or NULL */
    nqsat_options *options; /* with the library's share of the settings */
};

/* The caller frees the arguments, also after a failure. */
nqsat_status nq_parse_arguments(int argc, char **argv, nq_arguments *arguments, nqsat_error *error);
void nq_arguments_free(nq_arguments *arguments);

/* The option's last value, or NULL if it was not given. */
const char *nq_argument(const nq_arguments *arguments, nq_option option);

/* Where --format stands among the command's formats; 0 if it was not given. */
nqsat_status nq_chosen_format(const nq_arguments *arguments, size_t *index, nqsat_error *error);

/* Starts the progress line, unless -q was given. */
void nq_show_progress(const nq_arguments *arguments, const char *activity);

/* The problem that a command line describes. */

/* Whether any of NQ_PROBLEM_OPTIONS was given. */
bool nq_describes_problem(const nq_arguments *arguments);

/* From -n or -f, or else from standard input. The caller frees it; a failure leaves NULL. */
nqsat_status nq_problem_from(const nq_arguments *arguments, nqsat_problem **out,
                             nqsat_error *error);

/* Gives a board the rules, queens and blocks of the command line. */
nqsat_status nq_add_givens(const nq_arguments *arguments, nqsat_problem *problem,
                           nqsat_error *error);

/* Command lines that would lose a file, or leave one unread. */

/* Refuses a second input file for one flag, and a file to be written that is also read, or written
 * twice. It sees through links and other spellings of a path. */
nqsat_status nq_guard_files(const nq_arguments *arguments, nqsat_error *error);

/* The same for an input that the command line does not name itself. */
nqsat_status nq_guard_input(const nq_arguments *arguments, const char *path, nqsat_error *error);

#endif
