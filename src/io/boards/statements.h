/* For the board reader: adds up what the lines between the boards claim. Some of them have a
 * meaning only once it is known whether there are boards. */
#ifndef NQ_IO_BOARDS_STATEMENTS_H
#define NQ_IO_BOARDS_STATEMENTS_H

#include "io/boards/board_assembly.h"
#include "io/boards/syntax/numbers.h"

/* A number that may be a count. The line is 0 if there is none. */
typedef struct {
    uint64_t line, value;
    uint64_t other_line; /* of another such number */
} nq_possible_count;

/* Starts as `{.assembly = assembly}`. */
typedef struct {
    nq_assembly *assembly;
    bool count_is_total;      /* and not just what was found */
    nq_possible_count lone;   /* on a line of its own */
    nq_possible_count echo;   /* after a prompt, and so perhaps the size */
    nq_possible_count result; /* as in "Answer: 2" */
    nq_ints lone_numbers; /* all of them, which may be a column for each row; the caller frees it */
    uint64_t no_line;     /* "None" or "[]" */
    uint64_t found_line;  /* "Solutions found: 1" */
    uint64_t double_rules, boards_at_closing;

} nq_statements;

/* For a line of words, or one with at most one number. */
nqsat_status nq_statements_add(nq_statements *self, const nq_numbers *numbers, bool has_board);

void nq_statements_add_rule(nq_statements *self, const char *text);

/* Completes the listing. */
nqsat_status nq_statements_conclude(nq_statements *self);

#endif
