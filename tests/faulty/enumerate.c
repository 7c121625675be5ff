/* All models, by blocking each as it is found. */
#include "answers.h"

#include <inttypes.h>

static int_list shown_names(const scope *variables) {
    if (variables->projected) return copy_list(&variables->shown);
    int_list names = {0};
    for (int i = 0; i < variables->declared; i++) push(&names, i + 1);
    return names;
}

/* The decisions imply the rest of the model, so it is enough to forbid them. */
static void negate_decisions(const solver *s, int_list *blocking) {
    for (int level = 0; level < current_level(s); level++)
        push(blocking, negated(s->trail.items[s->level_starts.items[level]]));
}

static void negate_shown(const solver *s, const int_list *names, int_list *blocking) {
    for (int i = 0; i < names->size; i++) {
        const int literal = find_literal(s, names->items[i]);
        if (literal != NONE) push(blocking, model_holds(s, literal) ? negated(literal) : literal);
    }
}

static void block_model(solver *s, const scope *variables) {
    int_list blocking = {0};
    if (variables->projected && !faulty(BLOCK_HIDDEN))
        negate_shown(s, &variables->shown, &blocking);
    else
        negate_decisions(s, &blocking);
    if (faulty(BLOCK_TOO_MUCH) && blocking.size > 1) blocking.size--;
    store_clause(s, &blocking, faulty(BLOCKING_DELETED) ? blocking.size : 0);
    free(blocking.items);
}

int answer_all(solver *s, const scope *variables) {
    const int_list names = shown_names(variables);
    for (int i = 0; i < names.size && !faulty(ALL_SKIPS_UNUSED); i++)
        import_literal(s, names.items[i]);
    subsume_clauses(s);
    if (faulty(ALL_ELIMINATES)) eliminate_variables(s);
    uint64_t models = 0;
    while (!ferror(stdout) && solve(s) == SATISFIABLE) {
        print_model(s, &names);
        block_model(s, variables);
        models++;
        if (faulty(ALL_CAPPED) && models == 256) break;
    }
    printf("s SOLUTIONS %" PRIu64 "\n", models);
    free(names.items);
    return UNSATISFIABLE;
}
