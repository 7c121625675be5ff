#include "validate/script.h"

#include "validate/dice.h"

#include <stdlib.h>

enum { MOST_BLOCKED_VARIABLES = 100 }; /* keeps the step within one comment */

typedef struct {
    nq_random *random;
    nq_case *item;
    nq_ints line;
    int most_assumptions;
} author;

static void finish_line(author *self) {
    nq_add_listed_clause(&self->item->formula, &self->line);
}

/* Mostly about squares, and more often "no queen", which leaves the answer open for longer. */
static int draw_literal(author *self) {
    const nq_ints *shown = &self->item->shown;
    nq_formula *formula = &self->item->formula;
    if (shown->size == 0 || nq_one_in(self->random, 40))
        return nq_either_sign(self->random, nq_sink_fresh(&formula->sink));
    if (nq_one_in(self->random, 8)) return nq_any_literal(self->random, nq_variables_of(formula));
    const int queen = shown->items[nq_random_below(self->random, (uint32_t)shown->size)];
    return nq_one_in(self->random, 3) ? queen : -queen;
}

static void add_call(author *self, bool assume) {
    nq_push(&self->line, NQ_STEP_SOLVE);
    int literal = 0;
    for (int left = assume ? nq_between(self->random, 1, self->most_assumptions) : 0; left > 0;
         left--) {
        const bool again = literal && nq_one_in(self->random, 16);
        literal = again ? nq_either_sign(self->random, literal) : draw_literal(self);
        nq_push(&self->line, literal);
    }
    finish_line(self);
}

static void add_block(author *self) {
    const nq_ints *shown = &self->item->shown;
    nq_push(&self->line, NQ_STEP_BLOCK);
    for (size_t i = 0; i < shown->size && i < MOST_BLOCKED_VARIABLES; i++)
        nq_push(&self->line, abs(shown->items[i]));
    finish_line(self);
}

static void add_clause(author *self) {
    for (int left = nq_between(self->random, 1, 4); left > 0; left--)
        nq_push(&self->line, draw_literal(self));
    finish_line(self);
}

static void add_clauses_with_calls(author *self, const nq_formula *clauses) {
    const int calls = nq_one_in(self->random, 3) ? 0 : nq_between(self->random, 1, 8);
    const int odds = calls ? 1 + (int)clauses->sink.size.clauses / calls : 0;
    for (nq_clause_walk walk = {0}; nq_next_clause(clauses, &walk);) {
        while (odds && nq_one_in(self->random, odds + 1))
            add_call(self, nq_one_in(self->random, 2));
        nq_sink_clause(&self->item->formula.sink, walk.literals, walk.size);
    }
}

void nq_turn_into_script(nq_random *random, int level, nq_case *item) {
    nq_formula clauses = item->formula;
    item->formula = nq_case_outline(item).formula;
    item->truth = (nq_truth){0};
    author self = {random, item, {.budget = clauses.budget}, nq_between(random, 2, 6 + 4 * level)};
    add_clauses_with_calls(&self, &clauses);
    const bool enumerates = nq_one_in(random, 3);
    for (int left = nq_between(random, 2, enumerates ? 40 : 12); left > 0; left--) {
        add_call(&self, enumerates ? nq_one_in(random, 8) : !nq_one_in(random, 4));
        if (enumerates || nq_one_in(random, 6)) add_block(&self);
        if (!enumerates && nq_one_in(random, 4)) add_clause(&self);
    }
    add_call(&self, false);
    nq_ints_free(&self.line);
    nq_formula_free(&clauses);
}
