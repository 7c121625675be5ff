/* The modes of `validate` that test a queens program or an encoder. */
#ifndef NQ_CLI_COMMANDS_VALIDATE_PROGRAM_H
#define NQ_CLI_COMMANDS_VALIDATE_PROGRAM_H

#include "cli/arguments/arguments.h"
#include "tools/validate/programs/programs.h"

/* Whether --mode names one of them. */
bool nq_validates_program(const nq_arguments *arguments);
bool nq_validates_solver(const nq_arguments *arguments);

/* Rows for the command's table of idle options. */
/* clang-format off */
#define NQ_IDLE_PROGRAM_OPTIONS                                                                    \
    {NQ_OPTION_SIZES, nq_validates_solver, "without --mode queens or --mode encoder"},             \
    {NQ_OPTION_EXPECT, nq_validates_solver, "without --mode queens"},                              \
    {NQ_OPTION_SEED, nq_validates_program, "in this mode: nothing is chosen at random"},           \
    {NQ_OPTION_NO_SHRINK, nq_validates_program, "in this mode, which shrinks nothing"},            \
    {NQ_OPTION_THREADS, nq_validates_program, "in this mode, which runs one size at a time"}
/* clang-format on */

nqsat_status nq_validate_program(const nq_arguments *arguments, nq_campaign_plan *limits,
                                 nqsat_error *error);

#endif
