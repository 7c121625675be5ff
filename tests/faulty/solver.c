/* A solver's lifetime, and the map between names and variables. */
#include "solver.h"

enum { FIRST_NAME_SLOTS = 64 };

solver *new_solver(void) {
    solver *s = allocate_zeros(1, sizeof *s);
    s->name_slots = FIRST_NAME_SLOTS;
    s->name_table = allocate_zeros(s->name_slots, sizeof(int));
    s->bump = 1;
    return s;
}

void free_solver(solver *s) {
    for (int i = 0; i < s->watches.size; i++) free(s->watches.items[i].items);
    for (int i = 0; i < s->clauses.size; i++) free(s->clauses.items[i].literals.items);
    for (int i = 0; i < s->removals.size; i++) free(s->removals.items[i].literals.items);
    void *const arrays[] = {s->variables.items, s->name_table,    s->values.items,
                            s->marks.items,     s->watches.items, s->clauses.items,
                            s->removals.items,  s->trail.items,   s->level_starts.items,
                            s->heap.items,      s->learned.items, s->assumptions.items,
                            s->failed.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    free(s);
}

/* The slot that holds the name, or the empty one where it belongs. */
static int *slot_of(const solver *s, int name) {
    const int mask = s->name_slots - 1;
    int at = (int)((uint64_t)name * 0x9e3779b97f4a7c15U >> 33) & mask;
    while (s->name_table[at] && s->variables.items[s->name_table[at] - 1].name != name)
        at = (at + 1) & mask;
    return &s->name_table[at];
}

static void enlarge_name_table(solver *s) {
    free(s->name_table);
    s->name_slots *= 2;
    s->name_table = allocate_zeros(s->name_slots, sizeof(int));
    for (int i = 0; i < s->variables.size; i++) *slot_of(s, s->variables.items[i].name) = i + 1;
}

static int add_variable(solver *s, int name) {
    if (2 * s->variables.size >= s->name_slots) enlarge_name_table(s);
    const int index = s->variables.size;
    PUSH(s->variables, ((variable){.name = name, .reason = NONE, .heap_position = NONE}));
    *slot_of(s, name) = index + 1;
    for (int sign = 0; sign < 2; sign++) {
        push(&s->values, 0);
        push(&s->marks, 0);
        PUSH(s->watches, (watch_list){0});
    }
    enqueue_variable(s, index);
    return index;
}

int find_literal(const solver *s, int named) {
    const int entry = *slot_of(s, abs(named));
    return entry ? literal_of(entry - 1, named > 0) : NONE;
}

int import_literal(solver *s, int named) {
    const int known = find_literal(s, named);
    return known != NONE ? known : literal_of(add_variable(s, abs(named)), named > 0);
}

int export_literal(const solver *s, int literal) {
    const int name = variable_of(s, literal)->name;
    return is_negative(literal) ? -name : name;
}
