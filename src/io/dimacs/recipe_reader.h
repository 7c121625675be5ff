/* Reads back the comments of recipe.h. They are only a claim: anybody can edit a file. */
#ifndef NQ_IO_DIMACS_RECIPE_READER_H
#define NQ_IO_DIMACS_RECIPE_READER_H

#include "encodings/recipe.h"

/* Starts as all zeros. */
typedef struct {
    uint64_t line; /* of the recipe's title, or 0 if none has come */
    enum { NQ_RECIPE_AWAITED, NQ_RECIPE_BEGUN, NQ_RECIPE_WHOLE, NQ_RECIPE_UNREADABLE } state;
    bool is_certificate; /* blocking clauses follow those of the recipe */
    nqsat_problem *problem;
    nq_encoding encoding;
} nq_recipe_reader;

/* Takes each comment in turn, without its marker. Only a lack of memory is a failure: a recipe that
 * is damaged or of a later version is just unreadable. The first recipe of a file counts. */
nqsat_status nq_read_recipe_comment(nq_recipe_reader *reader, const char *text, uint64_t line,
                                    nqsat_error *error);

/* Whether the problem and the encoding can be used. */
static inline bool nq_recipe_is_whole(const nq_recipe_reader *reader) {
    return reader->state == NQ_RECIPE_WHOLE;
}

void nq_recipe_reader_free(nq_recipe_reader *reader);

#endif
