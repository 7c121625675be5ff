/* Bounded variable elimination (Een and Biere 2005), which covers pure literals too. */
#include "solver.h"

enum { MAX_OCCURRENCES = 8, MAX_CLAUSE_SIZE = 8 };

static void forget_deleted(const solver *s, int_list *ids) {
    int kept = 0;
    for (int i = 0; i < ids->size; i++)
        if (!s->clauses.items[ids->items[i]].deleted) ids->items[kept++] = ids->items[i];
    ids->size = kept;
}

/* Units are left to propagation. */
static bool sizes_allow_resolution(const solver *s, const int_list *ids) {
    for (int i = 0; i < ids->size; i++) {
        const int size = literals_of(s, ids->items[i])->size;
        if (size < 2 || size > MAX_CLAUSE_SIZE) return false;
    }
    return true;
}

static bool worth_eliminating(const solver *s, const int_list *positive, const int_list *negative) {
    if (positive->size == 0 || negative->size == 0) return true;
    const int total = positive->size + negative->size;
    return total <= MAX_OCCURRENCES && positive->size * negative->size <= total &&
           sizes_allow_resolution(s, positive) && sizes_allow_resolution(s, negative);
}

/* Adds a clause's literals, but for the pivot, to the resolvent. False if that makes a tautology.
 */
static bool merge(int_list *resolvent, const int_list *literals, int pivot) {
    for (int i = 0; i < literals->size; i++) {
        const int literal = literals->items[i];
        if (literal == pivot || list_holds(resolvent, literal)) continue;
        if (list_holds(resolvent, negated(literal))) return false;
        push(resolvent, literal);
    }
    return true;
}

static void add_resolvent(solver *s, int pivot, int with, int without, int_list *occurrences) {
    int_list resolvent = {0};
    if (merge(&resolvent, literals_of(s, with), pivot) &&
        merge(&resolvent, literals_of(s, without), negated(pivot))) {
        if (!faulty(PROOF_LACKS_RESOLVENTS)) prove_addition(s, &resolvent);
        const int id = store_clause(s, &resolvent, 0);
        for (int i = 0; i < resolvent.size; i++) push(&occurrences[resolvent.items[i]], id);
    }
    free(resolvent.items);
}

static void remove_clauses(solver *s, const int_list *ids, int witness) {
    for (int i = 0; i < ids->size; i++) {
        const removal removed = {copy_list(literals_of(s, ids->items[i])), witness};
        PUSH(s->removals, removed);
        delete_clause(s, ids->items[i]);
    }
}

static void try_to_eliminate(solver *s, int pivot, int_list *occurrences) {
    int_list *positive = &occurrences[pivot], *negative = &occurrences[negated(pivot)];
    forget_deleted(s, positive);
    forget_deleted(s, negative);
    if (!worth_eliminating(s, positive, negative)) return;
    const int partners = negative->size - (faulty(RESOLVENT_MISSED) && negative->size > 1);
    for (int i = 0; i < positive->size; i++)
        for (int j = 0; j < partners; j++)
            add_resolvent(s, pivot, positive->items[i], negative->items[j], occurrences);
    remove_clauses(s, positive, pivot);
    remove_clauses(s, negative, negated(pivot));
}

void eliminate_variables(solver *s) {
    if (s->inconsistent) return;
    int_list *occurrences = list_occurrences(s);
    for (int i = 0; i < s->variables.size; i++)
        try_to_eliminate(s, literal_of(i, true), occurrences);
    free_lists(occurrences, s->values.size);
}

static bool model_satisfies(const solver *s, const int_list *literals) {
    for (int i = 0; i < literals->size; i++)
        if (model_holds(s, literals->items[i])) return true;
    return false;
}

void extend_model(solver *s) {
    const int count = s->removals.size;
    for (int i = 0; i < count; i++) {
        const removal *removed = &s->removals.items[faulty(EXTEND_FORWARDS) ? i : count - 1 - i];
        if (!model_satisfies(s, &removed->literals))
            variable_of(s, removed->witness)->model = !is_negative(removed->witness);
    }
}
