#include "tools/check_encoding/probe.h"

static size_t slot_of(int literal) {
    return 2 * (size_t)abs(literal) + (literal < 0);
}

static void index_clauses(nq_probe *probe, size_t slots) {
    const nq_given_cnf *cnf = probe->cnf;
    for (size_t i = 0; i < cnf->formula.used; i++)
        if (cnf->formula.literals[i]) probe->first_use[slot_of(cnf->formula.literals[i])]++;
    for (size_t slot = 1; slot < slots; slot++)
        probe->first_use[slot] += probe->first_use[slot - 1];
    for (size_t i = 0; i < cnf->clause_count; i++)
        for (const int *at = nq_given_clause(cnf, i); *at; at++)
            probe->uses[--probe->first_use[slot_of(*at)]] = (int)i;
}

nqsat_status nq_probe_init(nq_probe *probe, const nq_given_cnf *cnf, int n) {
    nq_budget *budget = cnf->formula.budget;
    *probe = (nq_probe){cnf, .trail.budget = budget, .excluded_list.budget = budget};
    const size_t squares = (size_t)n * (size_t)n;
    const size_t variables = (size_t)nq_given_variables(cnf) + squares + 1;
    const size_t slots = 2 * variables + 1;
    if (!nq_extend_zeroed(budget, (void *)&probe->first_use, 0, slots, sizeof(int)) ||
        !nq_extend_zeroed(budget, (void *)&probe->uses, 0, cnf->formula.used + 1, sizeof(int)) ||
        !nq_extend_zeroed(budget, (void *)&probe->values, 0, variables, 1) ||
        !nq_extend_zeroed(budget, (void *)&probe->excluded, 0, squares, sizeof(bool)))
        return NQSAT_NO_MEMORY;
    /* With their full room now, the lists cannot fail later. */
    probe->trail.items = nq_grow(budget, NULL, &probe->trail.capacity, variables, sizeof(int));
    probe->excluded_list.items =
        nq_grow(budget, NULL, &probe->excluded_list.capacity, squares, sizeof(int));
    if (!probe->trail.items || !probe->excluded_list.items) return NQSAT_NO_MEMORY;
    index_clauses(probe, slots);
    return NQSAT_OK;
}

void nq_probe_free(nq_probe *probe) {
    nq_budget *budget = probe->trail.budget;
    nq_release(budget, probe->first_use);
    nq_release(budget, probe->uses);
    nq_release(budget, probe->values);
    nq_release(budget, probe->excluded);
    nq_ints_free(&probe->trail);
    nq_ints_free(&probe->excluded_list);
}

static void assign(nq_probe *probe, int literal) {
    probe->values[abs(literal)] = literal > 0 ? 1 : -1;
    nq_push(&probe->trail, literal);
}

/* The only open literal of a clause that is not yet true, or 0. */
static int forced_literal(const nq_probe *probe, const int *clause) {
    int open = 0;
    for (; *clause; clause++) {
        const signed char value = probe->values[abs(*clause)];
        if (value ? (value > 0) == (*clause > 0) : open && open != *clause) return 0;
        if (!value) open = *clause;
    }
    return open;
}

static void visit(nq_probe *probe, const int *clause) {
    const int literal = forced_literal(probe, clause);
    if (!literal) return;
    const int square = nq_square_of(probe->numbered, literal);
    if (square == NQ_HELPER) {
        assign(probe, literal);
    } else if (literal < 0 && !probe->excluded[square]) {
        probe->excluded[square] = true;
        nq_push(&probe->excluded_list, square);
    }
}

static void propagate(nq_probe *probe, size_t next) {
    for (; next < probe->trail.size; next++) {
        const size_t slot = slot_of(-probe->trail.items[next]);
        for (int use = probe->first_use[slot]; use < probe->first_use[slot + 1]; use++)
            visit(probe, nq_given_clause(probe->cnf, (size_t)probe->uses[use]));
    }
}

static void undo(nq_probe *probe, size_t kept) {
    nq_ints *trail = &probe->trail, *list = &probe->excluded_list;
    while (trail->size > kept) probe->values[abs(trail->items[--trail->size])] = 0;
    while (list->size > 0) probe->excluded[list->items[--list->size]] = false;
}

void nq_probe_use(nq_probe *probe, const nq_numbered_cnf *numbered) {
    undo(probe, 0);
    probe->numbered = numbered;
    for (size_t i = 0; i < probe->cnf->clause_count; i++) {
        const int *clause = nq_given_clause(probe->cnf, i);
        if (clause[0] && !clause[1]) visit(probe, clause);
    }
    propagate(probe, 0);
    probe->fixed = probe->trail.size;
}

void nq_probe_square(nq_probe *probe, int square) {
    undo(probe, probe->fixed);
    assign(probe, probe->numbered->variable_of[square]);
    propagate(probe, probe->fixed);
}
