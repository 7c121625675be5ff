/* The live clauses of an LRAT check, found by their number or by one of their literals. */
#ifndef NQ_JUDGE_PROOF_NUMBERED_CLAUSES_H
#define NQ_JUDGE_PROOF_NUMBERED_CLAUSES_H

#include "io/proofs/step_reader.h"
#include "judge/proof/job.h"

typedef struct nq_numbered_clause {
    struct nq_numbered_clause *next; /* with the same bucket */
    int64_t id;
    uint64_t answered_in; /* the last RAT step that gave hints for it */
    uint32_t size;
    bool tautology;
    nq_literal literals[];
} nq_numbered_clause;

typedef struct {
    nq_numbered_clause *first;
} nq_clause_bucket;

/* Starts as `{.budget = budget}`. */
typedef struct {
    nq_budget *budget;
    nq_clause_bucket *buckets;
    size_t bucket_count, count;
    nq_numbers *occurrences; /* by literal; kept only from the first time that they are asked for */
    size_t literal_limit;
} nq_numbered_clauses;

/* NULL if there is none. */
nq_numbered_clause *nq_numbered_find(const nq_numbered_clauses *clauses, int64_t id);

/* For a number that is not in use. Returns false when memory ran out. */
bool nq_numbered_add(nq_numbered_clauses *clauses, int64_t id, const nq_clean_clause *clause);

/* Returns whether it was there. */
bool nq_numbered_delete(nq_numbered_clauses *clauses, int64_t id);

bool nq_numbered_holds(const nq_numbered_clause *clause, nq_literal literal);

/* The numbers of all live clauses with this literal, or NULL when memory ran out. */
const nq_numbers *nq_numbered_with(nq_numbered_clauses *clauses, nq_literal literal,
                                   size_t literal_limit);

void nq_numbered_free(nq_numbered_clauses *clauses);

#endif
