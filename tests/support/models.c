#include "support/models.h"

#include "support/test.h"

enum { MOST_VARIABLES = 2048 };

typedef struct {
    int sign[MOST_VARIABLES + 1]; /* +1, -1, or 0 while open */
} assignment;

static void assign(assignment *values, int literal) {
    values->sign[abs(literal)] = literal > 0 ? 1 : -1;
}

/* The number of open literals, one of them in `*open`; -1 for a clause that is true. */
static int open_literals(const assignment *values, const int *clause, int *open) {
    int count = 0;
    for (; *clause; clause++) {
        const int sign = values->sign[abs(*clause)];
        if (sign * *clause > 0) return -1;
        if (sign == 0 && count++ == 0) *open = *clause;
    }
    return count;
}

/* Returns false on a conflict. Otherwise `*open` is a literal of an undecided clause, or 0. */
static bool propagate(const nq_formula *formula, assignment *values, int *open) {
    for (bool changed = true; changed;) {
        changed = false;
        *open = 0;
        for (size_t at = 0; at < formula->used; at += nq_clause_size(formula->literals + at) + 1) {
            int literal = 0;
            const int count = open_literals(values, formula->literals + at, &literal);
            if (count == 0) return false;
            if (count == 1) assign(values, literal);
            if (count > 1 && !*open) *open = literal;
            changed |= count == 1;
        }
    }
    return true;
}

static uint64_t count_from(const nq_formula *formula, assignment values) {
    int open = 0;
    if (!propagate(formula, &values, &open)) return 0;
    if (!open) {
        uint64_t models = 1;
        for (uint64_t variable = 1; variable <= formula->sink.size.variables; variable++)
            models *= values.sign[variable] ? 1 : 2;
        return models;
    }
    assign(&values, open);
    const uint64_t with = count_from(formula, values);
    assign(&values, -open);
    return with + count_from(formula, values);
}

uint64_t count_models(const nq_formula *formula, const int *assumed, size_t assumed_count) {
    REQUIRE(formula->sink.size.variables <= MOST_VARIABLES);
    assignment values = {{0}};
    for (size_t i = 0; i < assumed_count; i++) assign(&values, assumed[i]);
    return count_from(formula, values);
}
