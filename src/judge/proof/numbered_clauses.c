#include "judge/proof/numbered_clauses.h"

/* Consecutive numbers get neighbouring buckets; the high bits keep strided ones apart. */
static nq_numbered_clause **link_to(const nq_numbered_clauses *clauses, int64_t id) {
    const uint64_t number = (uint64_t)id, high = (number >> 8) * 0x9e3779b97f4a7c15U >> 32;
    nq_numbered_clause **link =
        &clauses->buckets[(number + high) & (clauses->bucket_count - 1)].first;
    while (*link && (*link)->id != id) link = &(*link)->next;
    return link;
}

nq_numbered_clause *nq_numbered_find(const nq_numbered_clauses *clauses, int64_t id) {
    return clauses->count ? *link_to(clauses, id) : NULL;
}

static void enter(nq_numbered_clauses *clauses, nq_numbered_clause *clause) {
    clause->next = NULL;
    *link_to(clauses, clause->id) = clause;
}

static bool double_buckets(nq_numbered_clauses *clauses) {
    const size_t old = clauses->bucket_count, count = old ? 2 * old : 16;
    if (!nq_extend_zeroed(clauses->budget, &clauses->buckets, old, count, sizeof(nq_clause_bucket)))
        return false;
    clauses->bucket_count = count;
    for (size_t i = 0; i < old; i++) {
        nq_numbered_clause *clause = clauses->buckets[i].first;
        clauses->buckets[i].first = NULL;
        for (nq_numbered_clause *next = NULL; clause; clause = next) {
            next = clause->next;
            enter(clauses, clause);
        }
    }
    return true;
}

static bool reserve_occurrences(nq_numbered_clauses *clauses, size_t literal_limit) {
    if (clauses->occurrences && literal_limit <= clauses->literal_limit) return true;
    if (!nq_extend_zeroed(clauses->budget, &clauses->occurrences, clauses->literal_limit,
                          literal_limit, sizeof(nq_numbers)))
        return false;
    clauses->literal_limit = literal_limit;
    return true;
}

static bool list_occurrences(nq_numbered_clauses *clauses, const nq_numbered_clause *clause) {
    for (uint32_t i = 0; i < clause->size; i++)
        if (!nq_numbers_add(&clauses->occurrences[clause->literals[i]], clause->id,
                            clauses->budget))
            return false;
    return true;
}

bool nq_numbered_add(nq_numbered_clauses *clauses, int64_t id, const nq_clean_clause *clause) {
    if (clauses->count == clauses->bucket_count && !double_buckets(clauses)) return false;
    nq_numbered_clause *added =
        nq_allocate(clauses->budget, 1, sizeof *added + clause->size * sizeof(nq_literal));
    if (!added) return false;
    *added = (nq_numbered_clause){.id = id, .size = clause->size, .tautology = clause->tautology};
    for (uint32_t i = 0; i < clause->size; i++) added->literals[i] = clause->literals[i];
    enter(clauses, added);
    clauses->count++;
    return !clauses->occurrences || (reserve_occurrences(clauses, clause->literal_limit) &&
                                     list_occurrences(clauses, added));
}

bool nq_numbered_delete(nq_numbered_clauses *clauses, int64_t id) {
    if (clauses->count == 0) return false;
    nq_numbered_clause **link = link_to(clauses, id), *clause = *link;
    if (!clause) return false;
    *link = clause->next;
    clauses->count--;
    nq_release(clauses->budget, clause);
    return true;
}

bool nq_numbered_holds(const nq_numbered_clause *clause, nq_literal literal) {
    for (uint32_t i = 0; i < clause->size; i++)
        if (clause->literals[i] == literal) return true;
    return false;
}

const nq_numbers *nq_numbered_with(nq_numbered_clauses *clauses, nq_literal literal,
                                   size_t literal_limit) {
    const bool listed = clauses->occurrences;
    if (!reserve_occurrences(clauses, literal_limit)) return NULL;
    for (size_t i = 0; !listed && i < clauses->bucket_count; i++)
        for (const nq_numbered_clause *at = clauses->buckets[i].first; at; at = at->next)
            if (!list_occurrences(clauses, at)) return NULL;
    /* Deleted clauses leave the list only now, and their numbers may have been used again. */
    nq_numbers *list = &clauses->occurrences[literal];
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const nq_numbered_clause *clause = nq_numbered_find(clauses, list->items[i]);
        if (clause && nq_numbered_holds(clause, literal)) list->items[kept++] = clause->id;
    }
    list->count = kept;
    return list;
}

void nq_numbered_free(nq_numbered_clauses *clauses) {
    for (size_t i = 0; i < clauses->bucket_count; i++)
        while (clauses->buckets[i].first)
            nq_numbered_delete(clauses, clauses->buckets[i].first->id);
    for (size_t i = 0; i < clauses->literal_limit; i++)
        nq_release(clauses->budget, clauses->occurrences[i].items);
    nq_release(clauses->budget, clauses->buckets);
    nq_release(clauses->budget, clauses->occurrences);
}
