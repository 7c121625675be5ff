/* For the board reader: what a line of words claims. */
#ifndef NQ_IO_BOARDS_SYNTAX_PROSE_H
#define NQ_IO_BOARDS_SYNTAX_PROSE_H

#include "io/boards/syntax/numbers.h"

typedef enum {
    NQ_SAYS_NOTHING,
    NQ_SAYS_COUNT,        /* "Total: 92" */
    NQ_SAYS_FOUND,        /* "Solutions found: 92", which of one board is no total */
    NQ_SAYS_AT_LEAST,     /* "Models : 1+" */
    NQ_SAYS_TWO_COUNTS,   /* that differ */
    NQ_SAYS_RESULT,       /* "Answer: 2", which beside boards only numbers one */
    NQ_SAYS_AFTER_PROMPT, /* "Enter N: 8", where the number is the input or the output */
    NQ_SAYS_NO_SOLUTION,
    NQ_SAYS_NO,     /* "None" or "False", which beside boards is only a function's value */
    NQ_SAYS_NO_MORE /* Prolog's "false." */
} nq_statement_kind;

typedef struct {
    nq_statement_kind kind;
    const nq_number *number; /* that is claimed, or NULL */
    uint64_t size;           /* of the board that it speaks of, or 0 */
    bool of_samples;         /* "the first 3" */
    bool of_classes;         /* "up to symmetry" */
} nq_statement;

/* Passes over the numbers that boards have taken. `n` is the board size, or 0. */
nq_statement nq_read_statement(const nq_numbers *numbers, int n);

typedef enum {
    NQ_NO_AXIS,
    NQ_ROW_AXIS,
    NQ_COLUMN_AXIS,
    NQ_ROW_THEN_COLUMN,
    NQ_COLUMN_THEN_ROW
} nq_axis;

/* What a label such as "Row:" or "col,row" names. A sentence names nothing. */
nq_axis nq_axis_named(const char *text, const char *end);

/* Whether it is a label such as "Initial board:", for the board from which a search starts. */
bool nq_introduces_start(const char *text);

/* For the squares of a problem, which are taken for queens. */
bool nq_speaks_of_blocks(const char *text);
bool nq_may_name_queens(const char *text);

/* Blanks the sign of "# of solutions: 92", which starts no comment. */
void nq_blank_count_sign(char *text);

/* Blanks the numbers in a prompt such as "Enter N (1-20):". */
void nq_blank_prompt(char *text);

/* Whether the text has one of the words, which are in lower case, each between two blanks. */
bool nq_has_word(const char *text, const char *end, const char *words);

#endif
