/* Adds up the statements of a solver's answer, in their order, to what it claims as a whole. */
#ifndef NQ_IO_ANSWERS_CLAIMS_H
#define NQ_IO_ANSWERS_CLAIMS_H

#include "io/answers/answer.h"

/* Starts as `{.answer = answer}`. Each line number is that of the first such statement, or 0. */
typedef struct {
    nq_answer *answer;
    uint64_t sat_line, unsat_line, unknown_line, model_line;
    bool awaits_model; /* none has come since the last SAT */
} nq_claims;

/* `prefixed` says that the line starts with "s". */
void nq_claim_verdict(nq_claims *claims, nq_claim verdict, bool prefixed, uint64_t line);

/* A model has ended, whole or not. */
void nq_claim_model(nq_claims *claims, uint64_t line);

/* `rounding` may be NULL. */
void nq_claim_count(nq_claims *claims, nq_count_kind kind, const mpz_t count, mpz_srcptr rounding,
                    uint64_t line);

/* Sets the answer's claim and search. */
void nq_claims_conclude(nq_claims *claims);

#endif
