/* Command lines that would lose a file, or leave one unread. */
#ifndef NQ_CLI_ARGUMENTS_FILE_GUARD_H
#define NQ_CLI_ARGUMENTS_FILE_GUARD_H

#include "cli/arguments/arguments.h"

/* Refuses a second input file for one flag, and a file to be written that is also read, or written
 * twice. It sees through links and other spellings of a path. */
nqsat_status nq_guard_files(const nq_arguments *arguments, nqsat_error *error);

#endif
