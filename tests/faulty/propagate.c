/* The trail, and unit propagation with two watched literals (Moskewicz et al. 2001). */
#include "solver.h"

void assign(solver *s, int literal, int reason) {
    insist(value_of(s, literal) == 0, "a variable is assigned twice");
    if (current_level(s) == 0 && reason != NONE) {
        /* As a unit of the proof, the fact outlives its reason. */
        prove_addition(s, &(int_list){.items = &literal, .size = 1});
        reason = NONE;
    }
    variable *assigned = variable_of(s, literal);
    assigned->level = faulty(LEVEL_8_BITS) ? (uint8_t)current_level(s) : current_level(s);
    assigned->reason = faulty(CLAUSE_ID_16_BITS) && reason != NONE ? (uint16_t)reason : reason;
    s->values.items[literal] = 1;
    s->values.items[negated(literal)] = -1;
    PUSH(s->trail, literal);
}

void backtrack(solver *s, int level) {
    if (level >= current_level(s)) return;
    while (s->trail.size > s->level_starts.items[level]) {
        const int literal = s->trail.items[--s->trail.size];
        variable *undone = variable_of(s, literal);
        s->values.items[literal] = s->values.items[negated(literal)] = 0;
        undone->phase = !is_negative(literal);
        if (undone->reason == NONE || !faulty(IMPLIED_NOT_REQUEUED))
            enqueue_variable(s, literal / 2);
        undone->reason = NONE;
    }
    s->level_starts.size = level;
    s->propagated = s->trail.size;
}

/* Moves the second watch to a literal that is not false, if there is one. */
static bool move_watch(solver *s, int id) {
    int *literals = literals_of(s, id)->items;
    int end = literals_of(s, id)->size;
    if (faulty(WATCH_SKIPS_LAST)) end--;
    if (faulty(WATCH_SEARCH_CAPPED) && end > 32) end = 32;
    for (int i = 2; i < end; i++) {
        const int candidate = literals[i];
        if (value_of(s, candidate) < 0) continue;
        literals[i] = literals[1];
        literals[1] = candidate;
        if (faulty(NEGATIVE_WATCH_LOST) && is_negative(candidate)) return true;
        PUSH(s->watches.items[candidate], ((watch){id, literals[0]}));
        return true;
    }
    return false;
}

/* Handles a clause whose watched literal has become false. True if the watch stays. */
static bool visit(solver *s, watch *visited, int falsified, int *conflict) {
    if (value_of(s, visited->blocker) > 0) return true;
    if (s->clauses.items[visited->clause].deleted) return false;
    int *literals = literals_of(s, visited->clause)->items;
    const int other = literals[0] == falsified ? literals[1] : literals[0];
    literals[0] = visited->blocker = other;
    literals[1] = falsified;
    if (value_of(s, other) > 0) return true;
    if (move_watch(s, visited->clause)) return false;
    if (value_of(s, other) < 0)
        *conflict = visited->clause;
    else
        assign(s, other, visited->clause);
    return true;
}

static int visit_watches(solver *s, int falsified) {
    watch_list *watches = &s->watches.items[falsified];
    int conflict = NONE, next = 0, kept = 0;
    while (next < watches->size && conflict == NONE) {
        watch visited = watches->items[next++];
        if (visit(s, &visited, falsified, &conflict)) watches->items[kept++] = visited;
    }
    if (!faulty(CONFLICT_DROPS_WATCHES))
        while (next < watches->size) watches->items[kept++] = watches->items[next++];
    watches->size = kept;
    return conflict;
}

int propagate(solver *s) {
    int conflict = NONE;
    while (conflict == NONE && s->propagated < s->trail.size)
        conflict = visit_watches(s, negated(s->trail.items[s->propagated++]));
    return conflict;
}
