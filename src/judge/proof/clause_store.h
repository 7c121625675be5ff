/* Every clause of a DRAT check in one block, with an index that finds a clause by its literals. */
#ifndef NQ_JUDGE_PROOF_CLAUSE_STORE_H
#define NQ_JUDGE_PROOF_CLAUSE_STORE_H

#include "judge/proof/job.h"

/* Where a clause starts in the block; below 2^31. */
typedef uint32_t nq_clause_ref;

enum { NQ_NO_CLAUSE = 0 };

typedef struct {
    uint32_t hash;
    nq_clause_ref next; /* with the same bucket */
    bool live;          /* part of the formula at the step that the checker is at */
    bool core;          /* the conflict rests on it */
    bool favoured;      /* propagation tries it early */
    uint32_t resume;    /* where the last search for a literal to watch ended */
    uint32_t size;
    nq_literal literals[];
} nq_stored_clause;

/* Starts as `{.budget = budget}`. */
typedef struct {
    nq_budget *budget;
    uint32_t *words;
    size_t used, capacity;
    nq_clause_ref *buckets;
    size_t bucket_count, indexed;
    /* The clauses with literal l are occurrences[first[l]] up to occurrences[first[l + 1]]. */
    nq_clause_ref *occurrences;
    uint32_t *first;
} nq_clause_store;

static inline nq_stored_clause *nq_clause_at(const nq_clause_store *store, nq_clause_ref ref) {
    return (nq_stored_clause *)(store->words + ref);
}

nqsat_status nq_store_add(nq_clause_store *store, const nq_clean_clause *clause, nq_clause_ref *out,
                          nqsat_error *error);

/* The next clause after `previous` with just these literals, or the first after NQ_NO_CLAUSE. */
nq_clause_ref nq_store_find(const nq_clause_store *store, const nq_clean_clause *clause,
                            nq_clause_ref previous);

/* The clause stays in the block, but is no longer found. */
void nq_store_forget(nq_clause_store *store, nq_clause_ref ref);

/* Fills `occurrences` and `first`, once all clauses are in. Returns false when memory ran out. */
bool nq_store_list_occurrences(nq_clause_store *store, size_t literal_limit);

void nq_store_free(nq_clause_store *store);

#endif
