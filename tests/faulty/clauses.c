/* Adding, shortening and deleting clauses. */
#include "solver.h"

int store_clause(solver *s, const int_list *literals, int glue) {
    if (literals->size == 0) s->inconsistent = true;
    const clause stored = {.literals = copy_list(literals), .glue = glue};
    PUSH(s->clauses, stored);
    return s->clauses.size - 1;
}

/* Copies each literal once. False for a tautology. */
static bool normalize(solver *s, const int_list *literals, int_list *distinct) {
    int *marks = s->marks.items;
    bool tautology = false;
    for (int i = 0; i < literals->size; i++) {
        const int literal = literals->items[i];
        if (marks[literal]) {
            if (faulty(REPEAT_IS_TAUTOLOGY)) tautology = true;
        } else if (marks[negated(literal)]) {
            if (!faulty(TAUTOLOGY_IS_REPEAT)) tautology = true;
        } else {
            marks[literal] = 1;
            push(distinct, literal);
        }
    }
    for (int i = 0; i < distinct->size; i++) marks[distinct->items[i]] = 0;
    return !tautology;
}

void add_input_clause(solver *s, const int_list *literals) {
    int_list distinct = {0};
    if (normalize(s, literals, &distinct)) {
        const int id = store_clause(s, literals, 0);
        if (distinct.size < literals->size) shorten_clause(s, id, &distinct);
    }
    free(distinct.items);
}

/* Its watches go when propagation next meets them. */
void delete_clause(solver *s, int id) {
    clause *doomed = &s->clauses.items[id];
    prove_deletion(s, &doomed->literals);
    free(doomed->literals.items);
    *doomed = (clause){.deleted = true};
}

void shorten_clause(solver *s, int id, const int_list *literals) {
    if (literals->size == 0) {
        s->inconsistent = true;
        return;
    }
    int_list *old = literals_of(s, id);
    if (faulty(PROOF_DELETES_FIRST)) prove_deletion(s, old);
    prove_addition(s, literals);
    if (!faulty(PROOF_DELETES_FIRST)) prove_deletion(s, old);
    for (int i = 0; i < literals->size; i++) old->items[i] = literals->items[i];
    old->size = literals->size;
}

void watch_clause(solver *s, int id) {
    const int *literals = literals_of(s, id)->items;
    PUSH(s->watches.items[literals[0]], ((watch){id, literals[1]}));
    PUSH(s->watches.items[literals[1]], ((watch){id, literals[0]}));
}

/* Copies the literals without a value. False if the clause is satisfied. */
static bool find_open_literals(const solver *s, const int_list *literals, int_list *open) {
    open->size = 0;
    for (int i = 0; i < literals->size; i++) {
        const int value = value_of(s, literals->items[i]);
        if (value > 0) return false;
        if (value == 0) push(open, literals->items[i]);
    }
    return true;
}

static void attach_clause(solver *s, int id, int_list *open) {
    const int size = literals_of(s, id)->size;
    if (!find_open_literals(s, literals_of(s, id), open)) {
        delete_clause(s, id);
        return;
    }
    if (faulty(CLASHING_UNITS) && size == 1 && open->size == 0) return;
    if (open->size < size) shorten_clause(s, id, open);
    if (open->size == 1) assign(s, open->items[0], NONE);
    if (open->size > 1) watch_clause(s, id);
}

void attach_new_clauses(solver *s) {
    int_list open = {0};
    for (; s->attached < s->clauses.size && !s->inconsistent; s->attached++)
        if (!s->clauses.items[s->attached].deleted) attach_clause(s, s->attached, &open);
    free(open.items);
}

int_list *list_occurrences(const solver *s) {
    int_list *occurrences = allocate_zeros(s->values.size, sizeof *occurrences);
    for (int id = 0; id < s->clauses.size; id++) {
        const int_list *literals = literals_of(s, id);
        for (int i = 0; i < literals->size; i++) push(&occurrences[literals->items[i]], id);
    }
    return occurrences;
}
