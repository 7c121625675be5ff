/* Every flag of the program: the library's options and its own. A flag means the same in each
 * command that takes it. */
#ifndef NQ_CLI_ARGUMENTS_FLAGS_H
#define NQ_CLI_ARGUMENTS_FLAGS_H

#include "lib/base/text.h"
#include "lib/base/value.h"

typedef struct {
    const char *name;  /* without the dashes; NULL past the end of the table */
    const char *value; /* its placeholder in help, or NULL for a switch */
    const char *help;
    char letter; /* of the short form, or 0 */
    bool for_library;
    bool names_input;    /* a file or folder that is read */
    nq_name_fn *choices; /* its values, for shells to offer; may be NULL */
} nq_flag;

/* By index from 0. */
nq_flag nq_flag_at(size_t index);
nq_flag nq_flag_named(const char *name);

/* As a user would type it: "-n" or "--seed". */
nq_text nq_flag_spelling(nq_flag flag);

#endif
