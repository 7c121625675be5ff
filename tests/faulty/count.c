/* Exact model counting. It branches on shown variables and multiplies the counts of independent
 * components (Bayardo and Pehoushek 2000). The branches taken are the solver's assumptions, and a
 * branch is entered only if the solver finds a model in it. */
#include "answers.h"
#include "number.h"

typedef struct {
    solver *solver;
    int_list *clauses;     /* a copy, since the solver deletes from its own */
    int_list *occurrences; /* by literal */
    bool *shown;           /* by variable */
    bool *implied;         /* by literal: true in every model of this branch */
    uint64_t *reached;     /* by variable: the last split that gave it a component */
    uint64_t splits;
} counter;

typedef struct {
    int_list variables;
    int branch;  /* its shown variable in the most open clauses, or NONE */
    int clauses; /* how many those are */
} component;

typedef LIST(component) component_list;

static number count_branch(counter *c, const int_list *variables);

static bool is_open(const counter *c, int index) {
    return !c->implied[literal_of(index, true)] && !c->implied[literal_of(index, false)];
}

static bool is_satisfied(const counter *c, const int_list *literals) {
    for (int i = 0; i < literals->size; i++)
        if (c->implied[literals->items[i]]) return true;
    return false;
}

static void reach(counter *c, int index, component *part) {
    if (c->reached[index] == c->splits || !is_open(c, index)) return;
    c->reached[index] = c->splits;
    push(&part->variables, index);
}

/* Adds the variables that share an open clause with the literal; returns how many such clauses. */
static int reach_neighbours(counter *c, int literal, component *part) {
    int open = 0;
    for (int i = 0; i < c->occurrences[literal].size; i++) {
        const int_list *literals = &c->clauses[c->occurrences[literal].items[i]];
        if (is_satisfied(c, literals)) continue;
        open++;
        for (int j = 0; j < literals->size; j++) reach(c, literals->items[j] / 2, part);
    }
    return open;
}

/* Has no variables if `start` is implied or in a component already. */
static component grow_component(counter *c, int start) {
    component part = {.branch = NONE};
    reach(c, start, &part);
    for (int i = 0; i < part.variables.size; i++) {
        const int index = part.variables.items[i];
        int clauses = reach_neighbours(c, literal_of(index, true), &part);
        clauses += reach_neighbours(c, literal_of(index, false), &part);
        if (!c->shown[index] || (part.branch != NONE && clauses <= part.clauses)) continue;
        part.branch = index;
        part.clauses = clauses;
    }
    return part;
}

static component_list split(counter *c, const int_list *variables) {
    component_list parts = {0};
    c->splits++;
    for (int i = 0; i < variables->size; i++) {
        const component part = grow_component(c, variables->items[i]);
        if (part.variables.size > 0) PUSH(parts, part);
    }
    return parts;
}

static number count_component(counter *c, const component *part) {
    if (part->branch == NONE) return power_of_two(0);
    if (part->clauses == 0) return power_of_two(faulty(COUNT_SKIPS_FREED) ? 0 : 1);
    number sum = {0};
    for (int value = 0; value < 2; value++) {
        const int depth = c->solver->assumptions.size;
        push(&c->solver->assumptions, literal_of(part->branch, value));
        add_to(&sum, count_branch(c, &part->variables));
        c->solver->assumptions.size = depth;
    }
    return sum;
}

/* Marks and lists what the solver assigned before its first free decision. */
static int_list mark_implied(counter *c, const int_list *variables) {
    const solver *s = c->solver;
    int_list marked = {0};
    for (int i = 0; i < variables->size; i++) {
        const variable *candidate = &s->variables.items[variables->items[i]];
        if (candidate->level > s->assumptions.size) continue;
        const int literal = literal_of(variables->items[i], candidate->model);
        c->implied[literal] = true;
        push(&marked, literal);
    }
    return marked;
}

/* The ways to set the shown ones among `variables`, under the solver's assumptions. */
static number count_branch(counter *c, const int_list *variables) {
    if (solve(c->solver) != SATISFIABLE) return (number){0};
    const int_list marked = mark_implied(c, variables);
    const component_list parts = split(c, variables);
    number product = power_of_two(0);
    for (int i = 0; i < parts.size; i++) {
        multiply_by(&product, count_component(c, &parts.items[i]));
        free(parts.items[i].variables.items);
    }
    for (int i = 0; i < marked.size; i++) c->implied[marked.items[i]] = false;
    free(marked.items);
    free(parts.items);
    return product;
}

static number count_used(solver *s, bool *shown) {
    const int clause_count = s->clauses.size;
    counter c = {
        .solver = s,
        .clauses = allocate_zeros(clause_count, sizeof(int_list)),
        .occurrences = list_occurrences(s),
        .implied = allocate_zeros(s->values.size, sizeof(bool)),
        .reached = allocate_zeros(s->variables.size, sizeof(uint64_t)),
    };
    c.shown = shown;
    for (int id = 0; id < clause_count; id++) c.clauses[id] = copy_list(literals_of(s, id));
    int_list everything = {0};
    for (int i = 0; i < s->variables.size; i++) push(&everything, i);

    const number count = count_branch(&c, &everything);
    free(everything.items);
    free_lists(c.clauses, clause_count);
    free_lists(c.occurrences, s->values.size);
    free(c.implied);
    free(c.reached);
    return count;
}

/* Marks the solver's variables that count. Returns how many others do, which no clause holds. */
static int mark_shown(const solver *s, const scope *variables, bool *shown) {
    if (!variables->projected || faulty(COUNT_IGNORES_SHOW)) {
        for (int i = 0; i < s->variables.size; i++) shown[i] = true;
        return variables->declared - s->variables.size;
    }
    int unused = 0;
    for (int i = 0; i < variables->shown.size; i++) {
        const int literal = find_literal(s, variables->shown.items[i]);
        if (literal == NONE)
            unused++;
        else
            shown[literal / 2] = true;
    }
    return unused;
}

int answer_count(solver *s, const scope *variables) {
    bool *shown = allocate_zeros(s->variables.size, sizeof *shown);
    const int unused = mark_shown(s, variables, shown);
    subsume_clauses(s);
    number count = count_used(s, shown);
    if (count.size > 0 && unused > 0 && !faulty(COUNT_SKIPS_UNUSED))
        multiply_by(&count, power_of_two(unused));
    puts(count.size > 0 ? "s SATISFIABLE" : "s UNSATISFIABLE");
    printf("c s type %s\nc s exact arb int ", variables->projected ? "pmc" : "mc");
    print_number(&count);
    putchar('\n');
    free(count.items);
    free(shown);
    return EXIT_SUCCESS;
}
