/* Guesses how a file numbers its squares. A guess can make a diagnosis unhelpful, but no verdict
 * false, since each verdict is proved for the numbering that it names. */
#ifndef NQ_CHECK_ENCODING_GUESS_H
#define NQ_CHECK_ENCODING_GUESS_H

#include "tools/check_encoding/probe.h"

enum { NQ_MOST_GUESSES = 48 };

typedef struct {
    nq_numbering numbering;
    int64_t score;   /* attacks that the clauses forbid, less other pairs; or else listed lines */
    int givens_seen; /* as unit clauses */
    bool lists_rows; /* or columns: each has a clause for a queen in it */
    bool fits;       /* well enough to blame the formula for what is wrong */
} nq_guess;

typedef struct {
    nq_guess items[NQ_MOST_GUESSES]; /* the best first; there is at least one */
    size_t count;
    int other_size; /* of a board whose rows the clauses seem to list, or 0 */
    bool collides;  /* they list the rows of `colliding`, where two squares share a variable */
    nq_numbering colliding;
} nq_guesses;

/* Fails with NQSAT_NO_MEMORY and no message. */
nqsat_status nq_guess_numbering(const nqsat_problem *problem, nq_probe *probe, nq_guesses *out);

#endif
