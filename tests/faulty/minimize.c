/* Drops the literals of a learned clause that the others imply (Sorensson and Biere 2009). */
#include "solver.h"

enum { MAX_DEPTH = 100 };

static bool is_redundant(solver *s, int literal, int depth);

static bool reason_is_redundant(solver *s, int literal, int depth) {
    const int_list *reason = reason_of(s, literal);
    for (int i = 1; i < reason->size; i++)
        if (!is_redundant(s, reason->items[i], depth + 1)) return false;
    return true;
}

/* A variable is `seen` if it is in the clause or known to follow from it. */
static bool is_redundant(solver *s, int literal, int depth) {
    variable *tried = variable_of(s, literal);
    if (tried->level == 0 || tried->seen == s->stamp) return true;
    if (tried->needed == s->stamp) return faulty(FAILURE_CACHED_AS_SUCCESS);
    if (tried->reason == NONE) return faulty(DECISION_REDUNDANT);
    if (faulty(DEPTH_LIMIT_REDUNDANT) && depth == 3) return true;
    if (depth == MAX_DEPTH) return false;
    const bool redundant = reason_is_redundant(s, literal, depth);
    if (redundant)
        tried->seen = s->stamp;
    else
        tried->needed = s->stamp;
    return redundant;
}

void minimize_learned(solver *s) {
    int kept = 1;
    for (int i = 1; i < s->learned.size; i++) {
        const int literal = s->learned.items[i];
        if (variable_of(s, literal)->reason == NONE || !reason_is_redundant(s, literal, 0))
            s->learned.items[kept++] = literal;
    }
    s->learned.size = kept;
}
