/* A slow, plain checker of small DRAT and LRAT proofs, to judge the real one by. */
#ifndef NQ_TESTS_NAIVE_PROOF_H
#define NQ_TESTS_NAIVE_PROOF_H

#include "judge/proof/proof.h"

enum { NAIVE_VARIABLES = 40, NAIVE_LITERALS = 24, NAIVE_HINTS = 400, NAIVE_STEPS = 500 };

typedef struct {
    bool deletion;
    int size, literals[NAIVE_LITERALS];
    int id, hint_count, hints[NAIVE_HINTS]; /* LRAT; a deletion lists its clauses as hints */
} naive_step;

/* A proof, or a formula: then the steps are its clauses. */
typedef struct {
    bool lrat;
    int count;
    naive_step steps[NAIVE_STEPS];
} naive_steps;

/* Both return false if the input is malformed, or past the limits above. */
bool naive_from_formula(const nq_formula *formula, naive_steps *out);
bool naive_from_proof(const nq_formula *formula, nq_scanner *proof, naive_steps *out);

bool naive_satisfiable(const naive_steps *formula);

/* Turns DRAT into LRAT, leaving out the steps that do not follow. */
void naive_elaborate(const naive_steps *formula, const naive_steps *drat, naive_steps *lrat);

/* What is wrong with the real checker's result, or NULL. */
const char *naive_objection(const naive_steps *formula, const naive_steps *proof,
                            const nq_proof_result *result);

#endif
