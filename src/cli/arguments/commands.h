/* The tables of options and of commands. Each command lives in a file of its own, where it can say
 * how an option acts there. */
#ifndef NQ_CLI_ARGUMENTS_COMMANDS_H
#define NQ_CLI_ARGUMENTS_COMMANDS_H

#include "cli/runtime/say.h"
#include "lib/base/text.h"
#include "lib/base/value.h"
#include "lib/base/writer.h"

typedef enum {
    NQ_NO_OPTION, /* ends a list */
#define OPTION(id, ...) NQ_OPTION_##id,
#include "cli/arguments/options.def"
#include "lib/api/options.def"
#undef OPTION
    NQ_OPTIONS_END
} nq_option;

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* its placeholder in help, or NULL for a switch */
    const char *help;
    char letter; /* of the short form, or 0 */
    bool for_library;
    bool names_input;    /* a file or folder that is read */
    nq_name_fn *choices; /* its values, for shells to offer; may be NULL */
} nq_option_info;

/* All zeros for NQ_NO_OPTION. */
nq_option_info nq_info_of(nq_option option);

/* As a user would type it: "-n" or "--seed". */
nq_text nq_option_spelling(nq_option option);

/* For a command's list of options. */
#define NQ_PROBLEM_OPTIONS                                                                         \
    NQ_OPTION_SIZE, NQ_OPTION_FILE, NQ_OPTION_QUEEN, NQ_OPTION_BLOCK, NQ_OPTION_RULES,             \
        NQ_OPTION_DIAGONALS
#define NQ_COMMON_OPTIONS                                                                          \
    NQ_OPTION_OUTPUT, NQ_OPTION_THREADS, NQ_OPTION_SEED, NQ_OPTION_TIMEOUT,                        \
        NQ_OPTION_MEMORY_LIMIT, NQ_OPTION_STATS, NQ_OPTION_QUIET, NQ_OPTION_HELP,                  \
        NQ_OPTION_VERSION

typedef struct nq_arguments nq_arguments;

/* An option that a command accepts, but that may have no effect there. */
typedef struct {
    nq_option option;
    bool (*is_idle)(const nq_arguments *arguments); /* NULL if it always is */
    const char *reason;                             /* follows "has no effect" */
} nq_idle_option;

#define NQ_NO_FORMULA "with this engine: only the sat engine has a formula"
#define NQ_NO_SEED                                                                                 \
    { NQ_OPTION_SEED, NULL, "here: nothing is chosen at random" }
#define NQ_NO_THREADS                                                                              \
    { NQ_OPTION_THREADS, NULL, "here: the work takes one thread" }

/* How an option acts in one command, where the table of options does not say it well. */
typedef struct {
    nq_option option;
    const char *help;  /* NULL leaves it out of the help */
    const char *value; /* NULL keeps the usual placeholder */
} nq_option_help;

typedef struct {
    const char *name;
    const char *summary;        /* one line */
    const char *synopsis;       /* what follows the name */
    const char *details;        /* lines of help; may be NULL */
    const nq_option *options;   /* those that it takes, then NQ_NO_OPTION */
    const nq_idle_option *idle; /* ends in all zeros; may be NULL */
    const nq_option_help *help; /* likewise */
    nq_name_fn *formats;        /* the values of its --format, for shells to offer; may be NULL */
    size_t most_operands;
    bool takes_large_boards;
    bool takes_solver;     /* after `--` */
    bool timeout_per_case; /* --timeout does not end the whole command */

    /* One of these. For the second, `main` reads the problem and reports a failure. */
    nq_exit_status (*run)(const nq_arguments *arguments);
    nqsat_status (*run_on_problem)(const nq_arguments *arguments, const nqsat_problem *problem,
                                   nqsat_error *error);
} nq_command;

extern const nq_command nq_solve_command;
extern const nq_command nq_count_command;
extern const nq_command nq_encode_command;
extern const nq_command nq_encodings_command;
extern const nq_command nq_check_command;
extern const nq_command nq_check_encoding_command;
extern const nq_command nq_trace_command;
extern const nq_command nq_draw_command;
extern const nq_command nq_merge_command;
extern const nq_command nq_validate_command;
extern const nq_command nq_generate_command;
extern const nq_command nq_compare_command;

/* By index from 0, then NULL. */
const nq_command *nq_command_at(size_t index);
const char *nq_command_name(size_t index);

bool nq_command_takes(const nq_command *command, nq_option option);

/* Help, made from the tables of commands and flags. */

/* The option as it acts in this command. Its `help` is NULL if it never has an effect there. */
nq_option_info nq_info_in(const nq_command *command, nq_option option);

/* Steps through the options that have an effect in the command, from an `index` of 0. */
bool nq_next_shown_option(const nq_command *command, size_t *index, nq_option_info *info);

typedef struct {
    const char *command_line, *purpose;
} nq_help_example;

/* By index from 0, then NULL. */
const nq_help_example *nq_example_at(size_t index);

/* The commands, with examples. */
void nq_write_overview(nq_writer *writer);

void nq_write_command_help(const nq_command *command, nq_writer *writer);

#endif
