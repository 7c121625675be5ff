/* Help, made from the tables of commands and flags. */
#ifndef NQ_CLI_ARGUMENTS_HELP_H
#define NQ_CLI_ARGUMENTS_HELP_H

#include "cli/arguments/commands.h"
#include "lib/base/writer.h"

typedef struct {
    const char *command_line, *purpose;
} nq_help_example;

/* By index from 0, then NULL. */
const nq_help_example *nq_example_at(size_t index);

/* The commands, with examples. */
void nq_write_overview(nq_writer *writer);

void nq_write_command_help(const nq_command *command, nq_writer *writer);

#endif
