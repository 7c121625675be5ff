/* Steps that several judges take. */
#ifndef NQ_JUDGE_FINDINGS_H
#define NQ_JUDGE_FINDINGS_H

#include "judge/inquiry.h"
#include "judge/models/model_search.h"

enum { NQ_MOST_NAMED = 10 };

/* The board that true variables of squares make. Variables that are left out are empty squares. */
typedef struct {
    int n;
    int *columns;  /* the inquiry's */
    nq_text fault; /* names two queens in one row */
} nq_decoding;

void nq_start_decoding(const nq_inquiry *inquiry, nq_decoding *board);
void nq_decode_literal(nq_decoding *board, int literal);

/* NQSAT_WRONG_ANSWER unless it is a solution, and its fault then says why. */
nqsat_status nq_check_decoded(const nq_inquiry *inquiry, nq_decoding *board);

/* Adds a solution to the inquiry's boards, or notes it as a repeat. */
nqsat_status nq_note_solution(nq_inquiry *inquiry, const int *columns, uint64_t line);

/* Names solutions that the inquiry's boards lack, as "the board ... `is_missing`". */
nqsat_status nq_name_missing_boards(nq_inquiry *inquiry, const char *is_missing);

/* As in "92 solutions" or "12 solutions up to symmetry". */
nq_text nq_solutions_text(const nq_inquiry *inquiry, uint64_t count);

typedef nqsat_status nq_search_fn(nq_inquiry *inquiry, nq_model_search *search, void *user);

/* Gives the formula to PicoSAT for the length of a call. `listed` may be NULL. */
nqsat_status nq_with_search(nq_inquiry *inquiry, nq_scope scope, const nq_model_table *listed,
                            nq_search_fn *use, void *user);

#endif
