/* Clause deletion: satisfied clauses, and the half of the learned ones with the highest glue
 * (Audemard and Simon 2009). It starts early, so that small formulas reach it. */
#include "solver.h"

enum { FIRST_INTERVAL = 300, INTERVAL_STEP = 100, KEPT_GLUE = 2 };

typedef struct {
    int id, glue;
} candidate;

static int worst_first(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return a->glue != b->glue ? b->glue - a->glue : a->id - b->id;
}

static bool is_reason(const solver *s, int id) {
    return variable_of(s, literals_of(s, id)->items[0])->reason == id;
}

static bool is_satisfied_for_good(const solver *s, int id) {
    const int_list *literals = literals_of(s, id);
    const int root = faulty(SATISFIED_ABOVE_ROOT) ? 1 : 0;
    for (int i = 0; i < literals->size; i++) {
        const int literal = literals->items[i];
        if (value_of(s, literal) > 0 && variable_of(s, literal)->level <= root) return true;
    }
    return false;
}

static int glue_of(const solver *s, int id) {
    const clause *rated = &s->clauses.items[id];
    return rated->glue == 0 && faulty(ORIGINAL_DELETED) ? rated->literals.size : rated->glue;
}

static void reduce(solver *s) {
    candidate *candidates = allocate_zeros(s->clauses.size, sizeof *candidates);
    int count = 0;
    for (int id = 0; id < s->clauses.size; id++) {
        if (s->clauses.items[id].deleted) continue;
        if (is_reason(s, id) && !faulty(REASON_DELETED)) continue;
        if (is_satisfied_for_good(s, id))
            delete_clause(s, id);
        else if (glue_of(s, id) > KEPT_GLUE)
            candidates[count++] = (candidate){id, glue_of(s, id)};
    }
    qsort(candidates, (size_t)count, sizeof *candidates, worst_first);
    for (int i = 0; i < count; i++) {
        if (i < count / 2)
            delete_clause(s, candidates[i].id);
        else if (faulty(PROOF_DELETES_KEPT))
            prove_deletion(s, literals_of(s, candidates[i].id));
    }
    free(candidates);
}

void reduce_if_due(solver *s) {
    const int64_t interval = FIRST_INTERVAL + (int64_t)INTERVAL_STEP * s->reductions;
    if (s->conflicts < s->conflicts_at_reduction + interval) return;
    s->conflicts_at_reduction = s->conflicts;
    s->reductions++;
    reduce(s);
}
