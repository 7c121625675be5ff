#include "judge/proof/propagator.h"

typedef struct {
    nq_literal blocker; /* while this literal of the clause is true, the clause needs no visit */
    nq_clause_ref clause;
} watch;

typedef struct {
    watch *items;
    uint32_t count, capacity;
} watch_list;

/* In the order in which they are tried. A binary clause's blocker is all the rest of it. */
typedef enum { BINARY, FAVOURED, REST, TIERS } tier;

struct nq_watch_lists {
    watch_list by_tier[TIERS];
};

static tier tier_of(const nq_stored_clause *clause) {
    return clause->size == 2 ? BINARY : clause->favoured ? FAVOURED : REST;
}

bool nq_propagator_reserve(nq_propagator *propagator, size_t literal_limit) {
    nq_budget *budget = propagator->store.budget;
    const size_t old = propagator->literal_limit, limit = literal_limit;
    if (limit <= old) return true;
    if (!nq_extend_zeroed(budget, &propagator->values, old, limit, sizeof(int8_t)) ||
        !nq_extend_zeroed(budget, &propagator->watches, old, limit, sizeof(nq_watch_lists)) ||
        !nq_extend_zeroed(budget, &propagator->assignments, old / 2, limit / 2,
                          sizeof(nq_assignment)) ||
        !nq_extend_zeroed(budget, &propagator->trail, old / 2, limit / 2, sizeof(nq_literal)) ||
        !nq_extend_zeroed(budget, &propagator->stack, old / 2, limit / 2, sizeof(nq_clause_ref)))
        return false;
    propagator->literal_limit = limit;
    return true;
}

void nq_propagator_free(nq_propagator *propagator) {
    nq_budget *budget = propagator->store.budget;
    for (size_t literal = 0; literal < propagator->literal_limit; literal++)
        for (int i = 0; i < TIERS; i++)
            nq_release(budget, propagator->watches[literal].by_tier[i].items);
    nq_release(budget, propagator->values);
    nq_release(budget, propagator->watches);
    nq_release(budget, propagator->assignments);
    nq_release(budget, propagator->trail);
    nq_release(budget, propagator->stack);
    nq_store_free(&propagator->store);
}

/* ---- Watches: a live clause of two or more literals is watched by its first two ---- */

static bool grow_list(nq_propagator *propagator, watch_list *list) {
    const uint32_t capacity = list->capacity + list->capacity / 2 + 4;
    watch *items = nq_reallocate(propagator->store.budget, list->items, capacity, sizeof *items);
    if (items)
        *list = (watch_list){items, list->count, capacity};
    else
        propagator->out_of_memory = true;
    return items;
}

static inline void add_watch(nq_propagator *propagator, nq_literal literal, tier which,
                             watch added) {
    watch_list *list = &propagator->watches[literal].by_tier[which];
    if (list->count < list->capacity || grow_list(propagator, list))
        list->items[list->count++] = added;
}

static void watch_clause(nq_propagator *propagator, nq_clause_ref ref) {
    const nq_stored_clause *clause = nq_clause_at(&propagator->store, ref);
    if (clause->size < 2) return;
    for (int i = 0; i < 2; i++)
        add_watch(propagator, clause->literals[i], tier_of(clause),
                  (watch){clause->literals[1 - i], ref});
}

static void unwatch_clause(nq_propagator *propagator, nq_clause_ref ref) {
    const nq_stored_clause *clause = nq_clause_at(&propagator->store, ref);
    if (clause->size < 2) return;
    for (int i = 0; i < 2; i++) {
        watch_list *list = &propagator->watches[clause->literals[i]].by_tier[tier_of(clause)];
        uint32_t after = list->count;
        while (after > 0 && list->items[after - 1].clause != ref) after--;
        propagator->work += list->count - after;
        if (after > 0) list->items[after - 1] = list->items[--list->count];
    }
}

/* Among false literals, the one assigned last is best to watch: backtracking frees it first. */
static uint32_t fitness_to_watch(const nq_propagator *propagator, nq_literal literal) {
    return propagator->values[literal] >= 0 ? UINT32_MAX
                                            : propagator->assignments[literal / 2].position;
}

static void move_fittest_first(const nq_propagator *propagator, nq_literal *literals,
                               uint32_t size) {
    uint32_t fittest = 0, best = fitness_to_watch(propagator, literals[0]);
    for (uint32_t i = 1; i < size && best < UINT32_MAX; i++) {
        const uint32_t fitness = fitness_to_watch(propagator, literals[i]);
        if (fitness <= best) continue;
        fittest = i;
        best = fitness;
    }
    const nq_literal first = literals[fittest];
    literals[fittest] = literals[0];
    literals[0] = first;
}

bool nq_attach(nq_propagator *propagator, nq_clause_ref ref) {
    nq_stored_clause *clause = nq_clause_at(&propagator->store, ref);
    nq_literal *literals = clause->literals;
    clause->live = true;
    if (clause->size == 0) return false;
    move_fittest_first(propagator, literals, clause->size);
    if (clause->size > 1) move_fittest_first(propagator, literals + 1, clause->size - 1);
    watch_clause(propagator, ref);
    const bool rest_is_false = clause->size == 1 || propagator->values[literals[1]] < 0;
    if (rest_is_false && propagator->values[literals[0]] == 0)
        nq_assign(propagator, literals[0], ref);
    return propagator->values[literals[0]] >= 0;
}

void nq_detach(nq_propagator *propagator, nq_clause_ref ref) {
    unwatch_clause(propagator, ref);
    nq_clause_at(&propagator->store, ref)->live = false;
}

bool nq_is_reason(const nq_propagator *propagator, nq_clause_ref ref) {
    const nq_stored_clause *clause = nq_clause_at(&propagator->store, ref);
    for (uint32_t i = 0; i < clause->size && i < 2; i++) {
        const nq_literal literal = clause->literals[i];
        if (propagator->values[literal] > 0 && propagator->assignments[literal / 2].reason == ref)
            return true;
    }
    return false;
}

/* ---- Propagation ---- */

/* Among the unwatched literals. Going round from the last find keeps long clauses from taking
 * quadratic time (Gent 2013). */
static inline nq_literal *find_not_false(const int8_t *values, nq_stored_clause *clause) {
    nq_literal *first = clause->literals + 2, *end = clause->literals + clause->size;
    nq_literal *start = first + clause->resume, *at = start;
    while (at < end && values[*at] < 0) at++;
    if (at == end) {
        for (at = first; at < start && values[*at] < 0;) at++;
        if (at == start) return NULL;
    }
    clause->resume = (uint32_t)(at - first);
    return at;
}

/* Looks at a clause whose watched literal became false. Returns true if another literal took over
 * the watch. Otherwise the blocker is left true, or is the only literal that may not be false. */
static inline bool move_watch(nq_propagator *propagator, nq_literal falsified, tier which,
                              watch *visited) {
    const int8_t *values = propagator->values;
    nq_stored_clause *clause = nq_clause_at(&propagator->store, visited->clause);
    nq_literal *literals = clause->literals;
    const nq_literal other = literals[0] ^ literals[1] ^ falsified;
    visited->blocker = other;
    if (values[other] > 0) return false;
    nq_literal *found = find_not_false(values, clause);
    if (!found) return false;
    if (values[*found] > 0) {
        visited->blocker = *found;
        return false;
    }
    literals[0] = other;
    literals[1] = *found;
    *found = falsified;
    add_watch(propagator, literals[1], which, *visited);
    return true;
}

/* Most of the time goes into cache misses on clauses, so those of a list are prefetched together.
 */
static inline void prefetch_clauses(nq_propagator *propagator, const watch_list *list) {
    propagator->work += list->count;
    for (uint32_t i = 0; i < list->count; i++) {
        const watch next = list->items[i];
        const uint32_t needed = -(uint32_t)(propagator->values[next.blocker] <= 0);
        __builtin_prefetch(nq_clause_at(&propagator->store, next.clause & needed)->literals);
    }
}

/* A place in the watch lists of the trail's literals. */
typedef struct {
    uint32_t position, index;
} cursor;

/* Goes on through one list, and returns a false clause if there is one. In the last tier it stops
 * at the first unit. Inlined by force, so that each tier gets a loop of its own. */
__attribute__((always_inline)) static inline nq_clause_ref visit_list(nq_propagator *propagator,
                                                                      tier which, cursor *at) {
    const int8_t *values = propagator->values;
    const nq_literal falsified = nq_negated(propagator->trail[at->position]);
    watch_list *list = &propagator->watches[falsified].by_tier[which];
    watch *items = list->items;
    uint32_t index = at->index, count = list->count;
    if (index == 0 && which != BINARY) prefetch_clauses(propagator, list);
    nq_clause_ref conflict = NQ_NO_CLAUSE;
    while (index < count) {
        watch *visited = &items[index++];
        if (values[visited->blocker] > 0) continue;
        if (which != BINARY && move_watch(propagator, falsified, which, visited)) {
            items[--index] = items[--count];
            continue;
        }
        if (values[visited->blocker] > 0) continue;
        if (values[visited->blocker] < 0) {
            conflict = visited->clause;
            break;
        }
        nq_assign(propagator, visited->blocker, visited->clause);
        if (which == REST) break;
    }
    list->count = count;
    *at = index < count ? (cursor){at->position, index} : (cursor){at->position + 1, 0};
    return conflict;
}

nq_clause_ref nq_propagate(nq_propagator *propagator) {
    cursor binary = {propagator->propagated, 0}, favoured = binary, rest = binary;
    nq_clause_ref conflict = NQ_NO_CLAUSE;
    while (conflict == NQ_NO_CLAUSE && rest.position < propagator->assigned) {
        if (binary.position < propagator->assigned)
            conflict = visit_list(propagator, BINARY, &binary);
        else if (favoured.position < propagator->assigned)
            conflict = visit_list(propagator, FAVOURED, &favoured);
        else
            conflict = visit_list(propagator, REST, &rest);
    }
    propagator->propagated = propagator->assigned;
    return conflict;
}

void nq_retract(nq_propagator *propagator, uint32_t length) {
    while (propagator->assigned > length) {
        const nq_literal literal = propagator->trail[--propagator->assigned];
        propagator->values[literal] = propagator->values[nq_negated(literal)] = 0;
    }
    propagator->propagated = length;
}

/* ---- The core ---- */

void nq_favour(nq_propagator *propagator, nq_clause_ref ref) {
    nq_stored_clause *clause = nq_clause_at(&propagator->store, ref);
    const bool changes_tier = clause->live && tier_of(clause) == REST;
    if (changes_tier) unwatch_clause(propagator, ref);
    clause->favoured = true;
    if (changes_tier) watch_clause(propagator, ref);
}

void nq_trace_clause(nq_propagator *propagator, nq_clause_ref ref) {
    for (uint32_t waiting = 0;; ref = propagator->stack[--waiting]) {
        nq_stored_clause *clause = nq_clause_at(&propagator->store, ref);
        if (!clause->core) nq_favour(propagator, ref);
        clause->core = true;
        for (uint32_t i = 0; i < clause->size; i++) {
            nq_assignment *assignment = &propagator->assignments[clause->literals[i] / 2];
            if (!assignment->traced && assignment->reason != NQ_NO_CLAUSE)
                propagator->stack[waiting++] = assignment->reason;
            assignment->traced = true;
        }
        if (waiting == 0) return;
    }
}
