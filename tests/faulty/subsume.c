/* Subsumption and self-subsuming resolution (Een and Biere 2005). Both keep the set of models. */
#include "solver.h"

enum { MAX_STEPS = 2000000 };

static void set_marks(solver *s, const int_list *literals, int mark) {
    for (int i = 0; i < literals->size; i++) s->marks.items[literals->items[i]] = mark;
}

static void remove_literal(solver *s, int id, int literal) {
    const int_list *literals = literals_of(s, id);
    int_list rest = {0};
    for (int i = 0; i < literals->size; i++)
        if (literals->items[i] != literal) push(&rest, literals->items[i]);
    shorten_clause(s, id, &rest);
    free(rest.items);
}

/* Deletes or shortens `target`, if the marked clause of `size` literals allows it. True if the
 * two were equal. */
static bool subsume_by_marked(solver *s, int size, int target) {
    const int_list *literals = literals_of(s, target);
    int shared = 0, clashes = 0, clashing = NONE;
    for (int i = 0; i < literals->size; i++) {
        const int literal = literals->items[i];
        shared += s->marks.items[literal];
        if (!s->marks.items[negated(literal)]) continue;
        clashes++;
        clashing = literal;
    }
    if (shared + clashes < size) return false;
    const bool equal = shared == literals->size;
    if (clashes == 0 || (clashes == 1 && faulty(SUBSUME_IGNORES_SIGN)))
        delete_clause(s, target);
    else if (clashes == 1 || (clashes == 2 && faulty(STRENGTHEN_TWO_CLASHES)))
        remove_literal(s, target, clashing);
    return equal;
}

static int rarest_literal(const int_list *literals, const int_list *occurrences) {
    int rarest = NONE, fewest = 0;
    for (int i = 0; i < literals->size; i++) {
        const int literal = literals->items[i];
        const int count = occurrences[literal].size + occurrences[negated(literal)].size;
        if (rarest != NONE && count >= fewest) continue;
        rarest = literal;
        fewest = count;
    }
    return rarest;
}

/* Tries one clause on all that hold its rarest variable. Returns the steps taken. */
static int64_t subsume_with(solver *s, int id, const int_list *occurrences) {
    const int_list *literals = literals_of(s, id);
    const int rarest = rarest_literal(literals, occurrences);
    int64_t steps = 0;
    bool has_twin = false;
    set_marks(s, literals, 1);
    for (int sign = 0; sign < 2; sign++) {
        const int_list *targets = &occurrences[rarest ^ sign];
        for (int i = 0; i < targets->size; i++) {
            const int target = targets->items[i];
            steps += 1 + literals_of(s, target)->size;
            if (target != id) has_twin |= subsume_by_marked(s, literals->size, target);
        }
    }
    set_marks(s, literals, 0);
    if (has_twin && faulty(TWINS_BOTH_SUBSUMED)) delete_clause(s, id);
    return steps;
}

void subsume_clauses(solver *s) {
    int_list *occurrences = list_occurrences(s);
    int64_t steps = 0;
    for (int id = 0; id < s->clauses.size && steps < MAX_STEPS && !s->inconsistent; id++)
        if (literals_of(s, id)->size > 1) steps += subsume_with(s, id, occurrences);
    free_lists(occurrences, s->values.size);
}
