/* The commands, as a table. Each lives in a file of its own. */
#ifndef NQ_CLI_ARGUMENTS_COMMANDS_H
#define NQ_CLI_ARGUMENTS_COMMANDS_H

#include "lib/base/value.h"

/* For a command's list of flags. */
#define NQ_PROBLEM_FLAGS "size", "file", "queen", "block", "rules", "diagonals"
#define NQ_COMMON_FLAGS                                                                            \
    "output", "threads", "seed", "timeout", "memory-limit", "stats", "quiet", "help", "version"

typedef struct nq_arguments nq_arguments;

/* A flag that a command accepts, but that may have no effect there. */
typedef struct {
    const char *flag;
    bool (*is_idle)(const nq_arguments *arguments); /* NULL if it always is */
    const char *reason;                             /* follows "has no effect" */
} nq_idle_flag;

#define NQ_NO_FORMULA "with this engine: only the sat engine has a formula"
#define NQ_NO_SEED                                                                                 \
    { "seed", NULL, "here: nothing is chosen at random" }
#define NQ_NO_THREADS                                                                              \
    { "threads", NULL, "here: the work takes one thread" }

typedef struct {
    const char *name;
    const char *summary;      /* one line */
    const char *synopsis;     /* what follows the name */
    const char *details;      /* lines of help; may be NULL */
    const char *const *flags; /* the names of those that it takes, then NULL */
    const nq_idle_flag *idle; /* ends in all zeros; may be NULL */
    nq_name_fn *formats;      /* the values of its --format, for shells to offer; may be NULL */
    size_t most_operands;
    bool takes_large_boards;
    bool takes_solver;                         /* after `--` */
    bool timeout_per_case;                     /* --timeout does not end the whole command */
    int (*run)(const nq_arguments *arguments); /* returns the exit code */
} nq_command;

extern const nq_command nq_solve_command;
extern const nq_command nq_count_command;
extern const nq_command nq_encode_command;
extern const nq_command nq_encodings_command;
extern const nq_command nq_check_command;
extern const nq_command nq_trace_command;
extern const nq_command nq_draw_command;
extern const nq_command nq_merge_command;
extern const nq_command nq_validate_command;
extern const nq_command nq_generate_command;

/* By index from 0, then NULL. */
const nq_command *nq_command_at(size_t index);
const char *nq_command_name(size_t index);

bool nq_command_takes(const nq_command *command, const char *flag);

#endif
