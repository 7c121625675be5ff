#include "validate/exhaustive.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DEPTH = 300, SATISFIED = -1 };

typedef struct {
    const nq_formula *formula;
    size_t *first;       /* by literal: where its clauses start in `clauses` */
    const int **clauses; /* each ends in 0 */
    signed char *values;
    bool *shown;
    uint64_t *reached, splits; /* by variable: the last split that gave it a component */
    int *trail;
    size_t assigned;
    uint64_t steps, most_steps;
    bool gave_up; /* from then on, results mean nothing */
} search;

static size_t code_of(int literal) {
    return 2 * (size_t)abs(literal) + (literal < 0);
}

static int value_of(const search *self, int literal) {
    return literal > 0 ? self->values[literal] : -self->values[-literal];
}

/* The number of open literals, one of which it stores; or SATISFIED. */
static int examine(search *self, const int *clause, int *open_literal) {
    int open = 0;
    for (; *clause; clause++) {
        self->steps++;
        const int value = value_of(self, *clause);
        if (value > 0) return SATISFIED;
        if (value < 0) continue;
        *open_literal = *clause;
        open++;
    }
    return open;
}

static void assign(search *self, int literal) {
    self->values[abs(literal)] = literal > 0 ? 1 : -1;
    self->trail[self->assigned++] = literal;
}

static void undo(search *self, size_t assigned) {
    while (self->assigned > assigned) self->values[abs(self->trail[--self->assigned])] = 0;
}

static bool may_go_on(search *self, int depth) {
    self->gave_up |= depth > MOST_DEPTH || self->steps > self->most_steps;
    return !self->gave_up;
}

/* Assigns the literal and what it forces. False on a conflict. */
static bool propagate(search *self, int literal) {
    size_t next = self->assigned;
    assign(self, literal);
    while (next < self->assigned && may_go_on(self, 0)) {
        const size_t falsified = code_of(-self->trail[next++]);
        for (size_t i = self->first[falsified]; i < self->first[falsified + 1]; i++) {
            int forced = 0;
            const int open = examine(self, self->clauses[i], &forced);
            if (open == 0) return false;
            if (open == 1) assign(self, forced);
        }
    }
    return !self->gave_up;
}

/* Short open clauses weigh most (Jeroslow and Wang 1990). */
static uint64_t weight_of(search *self, int literal) {
    uint64_t weight = 0;
    for (size_t i = self->first[code_of(literal)]; i < self->first[code_of(literal) + 1]; i++) {
        int unused = 0;
        const int open = examine(self, self->clauses[i], &unused);
        if (open != SATISFIED) weight += open < 12 ? 4096U >> open : 1;
    }
    return weight;
}

/* A literal of an open clause on one of `variables`, which end in 0; or 0 if there is none. */
static int pick_literal(search *self, const int *variables, bool only_shown) {
    int best = 0;
    uint64_t best_score = 1;
    for (; *variables && may_go_on(self, 0); variables++) {
        if (self->values[*variables] || (only_shown && !self->shown[*variables])) continue;
        const uint64_t positive = weight_of(self, *variables);
        const uint64_t negative = weight_of(self, -*variables);
        const uint64_t score = (positive + 1) * (negative + 1);
        if (score <= best_score) continue;
        best_score = score;
        best = positive > 0 ? *variables : -*variables;
    }
    return best;
}

/* Leaves the model assigned. */
static bool satisfy(search *self, const int *variables, int depth) {
    const size_t assigned = self->assigned;
    while (may_go_on(self, depth)) {
        const int literal = pick_literal(self, variables, false);
        if (!literal) return true;
        const size_t before = self->assigned;
        if (propagate(self, literal) && satisfy(self, variables, depth + 1)) return true;
        undo(self, before);
        if (!propagate(self, -literal)) break;
    }
    undo(self, assigned);
    return false;
}

static void reach(search *self, int variable, nq_ints *components) {
    if (self->values[variable] || self->reached[variable] == self->splits) return;
    self->reached[variable] = self->splits;
    nq_push(components, variable);
}

static void reach_neighbours(search *self, int variable, nq_ints *components) {
    const size_t end = self->first[code_of(-variable) + 1];
    for (size_t i = self->first[code_of(variable)]; i < end; i++) {
        int unused = 0;
        if (examine(self, self->clauses[i], &unused) == SATISFIED) continue;
        for (const int *at = self->clauses[i]; *at; at++) reach(self, abs(*at), components);
    }
}

/* Groups the open variables so that no open clause joins two groups. Each ends in 0. */
static nq_ints split(search *self, const int *variables) {
    nq_ints components = {.budget = self->formula->budget};
    self->splits++;
    for (; *variables; variables++) {
        const size_t start = components.size;
        reach(self, *variables, &components);
        for (size_t i = start; i < components.size && may_go_on(self, 0); i++)
            reach_neighbours(self, components.items[i], &components);
        if (components.size > start) nq_push(&components, 0);
    }
    self->gave_up |= components.failed;
    return components;
}

static nq_number count_open(search *self, const int *variables, int depth);

static nq_number count_component(search *self, const int *variables, int depth) {
    const size_t assigned = self->assigned;
    int literal = pick_literal(self, variables, true);
    if (!literal && self->shown[*variables]) return nq_number_of(2); /* it is alone and free */
    nq_number sum = nq_number_of(!literal && satisfy(self, variables, depth));
    for (int side = 0; literal && side < 2; side++, literal = -literal) {
        if (propagate(self, literal)) {
            const nq_number branch = count_open(self, variables, depth + 1);
            nq_number_add(&sum, &branch);
        }
        undo(self, assigned);
    }
    undo(self, assigned);
    return sum;
}

static nq_number count_open(search *self, const int *variables, int depth) {
    nq_number product = nq_number_of(1);
    nq_ints components = split(self, variables);
    for (size_t at = 0; at < components.size && product.size > 0 && may_go_on(self, depth);) {
        const nq_number factor = count_component(self, components.items + at, depth);
        nq_number_multiply(&product, &factor);
        self->gave_up |= product.overflowed;
        at += nq_clause_size(components.items + at) + 1;
    }
    nq_ints_free(&components);
    return product;
}

static void list_occurrences(search *self, size_t codes) {
    const nq_formula *formula = self->formula;
    for (size_t i = 0; i < formula->used; i++)
        if (formula->literals[i]) self->first[code_of(formula->literals[i])]++;
    for (size_t code = 1; code <= codes; code++) self->first[code] += self->first[code - 1];
    for (nq_clause_walk walk = {0}; nq_next_clause(formula, &walk);)
        for (size_t i = 0; i < walk.size; i++)
            self->clauses[--self->first[code_of(walk.literals[i])]] = walk.literals;
}

/* Returns the variables from 1, then 0; or NULL, having given up. */
static int *prepare(search *self) {
    const size_t room = (size_t)nq_variables_of(self->formula) + 1;
    self->first = calloc(2 * room + 1, sizeof *self->first);
    self->clauses = (const int **)calloc(self->formula->used + 1, sizeof *self->clauses);
    self->trail = calloc(2 * room, sizeof *self->trail);
    self->gave_up |= !self->first || !self->clauses || !self->trail;
    if (self->gave_up) return NULL;
    list_occurrences(self, 2 * room);
    int *variables = self->trail + room;
    for (size_t i = 1; i < room; i++) variables[i - 1] = (int)i;
    return variables;
}

static void release(search *self) {
    free(self->first);
    free((void *)self->clauses);
    free(self->trail);
}

static bool propagate_units(search *self) {
    for (nq_clause_walk walk = {0}; nq_next_clause(self->formula, &walk);) {
        if (walk.size > 1) continue;
        int forced = 0;
        const int open = examine(self, walk.literals, &forced);
        if (open == 0 || (open == 1 && !propagate(self, forced))) return false;
    }
    return true;
}

nqsat_verdict nq_search_exhaustively(const nq_formula *formula, uint64_t steps,
                                     signed char *values) {
    memset(values, 0, (size_t)nq_variables_of(formula) + 1);
    search self = {.formula = formula, .values = values, .most_steps = steps};
    const int *variables = prepare(&self);
    const bool satisfied = variables && propagate_units(&self) && satisfy(&self, variables, 0);
    release(&self);
    if (self.gave_up) return NQSAT_UNKNOWN;
    return satisfied ? NQSAT_SAT : NQSAT_UNSAT;
}

bool nq_count_exhaustively(const nq_formula *formula, const nq_ints *shown, uint64_t steps,
                           nq_number *count) {
    const size_t room = (size_t)nq_variables_of(formula) + 1;
    search self = {.formula = formula,
                   .values = calloc(room, sizeof *self.values),
                   .shown = calloc(room, sizeof *self.shown),
                   .reached = calloc(room, sizeof *self.reached),
                   .most_steps = steps};
    self.gave_up = !self.values || !self.shown || !self.reached;
    const int *variables = prepare(&self);
    *count = (nq_number){0};
    if (variables) {
        for (size_t i = 0; !shown && i < room; i++) self.shown[i] = true;
        for (size_t i = 0; shown && i < shown->size; i++) self.shown[abs(shown->items[i])] = true;
        if (propagate_units(&self)) *count = count_open(&self, variables, 0);
    }
    release(&self);
    free(self.values);
    free(self.shown);
    free(self.reached);
    return !self.gave_up && !count->overflowed;
}
