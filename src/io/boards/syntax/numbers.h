/* The numbers of a line, whatever its punctuation. What stands between two of them is their gap. A
 * list is numbers with plain gaps, and pairs are numbers whose gaps alternate. */
#ifndef NQ_IO_BOARDS_SYNTAX_NUMBERS_H
#define NQ_IO_BOARDS_SYNTAX_NUMBERS_H

#include "lib/base/memory.h"

/* What a gap may hold beside blanks and plain punctuation. These are bits. */
enum {
    NQ_GAP_WORD = 1,
    NQ_GAP_OPEN = 2,
    NQ_GAP_CLOSE = 4,
    NQ_GAP_SIGN = 8,    /* a colon, an equals sign or an arrow */
    NQ_GAP_MEASURE = 16 /* a fraction, a date, a time, a range or "#DIV/0!" */
};

typedef struct {
    uint64_t size;       /* without its sign; UINT64_MAX if it is larger */
    uint32_t start, end; /* in the text */
    uint32_t gap;        /* a hash of the gap before it, without blanks */
    uint8_t gap_holds;
    bool is_negative;
    bool is_taken; /* by a board; for the caller to set */
} nq_number;

/* Starts as `{.budget = budget}`. */
typedef struct {
    nq_budget *budget;
    const char *text;
    nq_number *items; /* the whole numbers */
    size_t count, capacity;
    size_t words, measures;
} nq_numbers;

/* Returns false when memory ran out. */
bool nq_find_numbers(nq_numbers *self, const char *text);
void nq_numbers_free(nq_numbers *self);

/* How many numbers, from the one at `first`, have plain gaps between them. */
size_t nq_list_length(const nq_numbers *self, size_t first);

/* How many have alternating gaps; 0 unless that makes two pairs. */
size_t nq_pairs_length(const nq_numbers *self, size_t first);

#endif
