/* The CDCL loop, with assumptions and restarts. */
#include "solver.h"

enum { CONFLICTS_PER_LUBY_UNIT = 64 };

/* 1, 1, 2, 1, 1, 2, 4, ... from position 1 (Luby, Sinclair and Zuckerman 1993). */
static int64_t luby(int64_t position) {
    int64_t power = 1;
    while (2 * power - 1 < position) power *= 2;
    return position == 2 * power - 1 ? power : luby(position - power + 1);
}

static void open_level(solver *s) {
    push(&s->level_starts, s->trail.size);
}

/* Assumption i has level i + 1, even if it holds already. Returns the next that does not hold. */
static int next_assumption(solver *s) {
    while (current_level(s) < s->assumptions.size) {
        const int assumption = s->assumptions.items[current_level(s)];
        if (value_of(s, assumption) <= 0) return assumption;
        if (faulty(TRUE_ASSUMPTION_ENDS)) s->assumptions.size = current_level(s);
        open_level(s);
    }
    return NONE;
}

/* UNKNOWN while the search goes on. */
static verdict decide(solver *s) {
    int decision = next_assumption(s);
    if (decision == NONE) decision = pick_decision(s);
    if (decision == NONE) return SATISFIABLE;
    if (value_of(s, decision) < 0) {
        find_failed_assumptions(s, decision);
        if (faulty(UNSAT_STICKS)) s->inconsistent = true;
        return UNSATISFIABLE;
    }
    open_level(s);
    assign(s, decision, NONE);
    return UNKNOWN;
}

/* UNKNOWN when it is time to restart. */
static verdict search(solver *s, int64_t conflicts) {
    const int64_t limit = s->conflicts + conflicts;
    verdict result = UNKNOWN;
    while (result == UNKNOWN) {
        const int conflict = propagate(s);
        if (conflict == NONE) {
            if (s->conflicts >= limit) break;
            reduce_if_due(s);
            result = decide(s);
        } else if (current_level(s) == 0) {
            s->inconsistent = true;
            result = UNSATISFIABLE;
        } else {
            s->conflicts++;
            learn_from_conflict(s, conflict);
            decay_activities(s);
        }
    }
    return result;
}

static void restart(solver *s) {
    if (current_level(s) == 0) return;
    const int root_size = s->level_starts.items[0];
    const int first_decision = root_size < s->trail.size ? s->trail.items[root_size] : NONE;
    backtrack(s, 0);
    if (faulty(RESTART_KEEPS_DECISION) && first_decision != NONE) assign(s, first_decision, NONE);
}

static verdict search_with_restarts(solver *s) {
    for (int64_t round = 1; !s->should_stop || !s->should_stop(s->stop_data); round++) {
        const verdict result = search(s, CONFLICTS_PER_LUBY_UNIT * luby(round));
        if (result != UNKNOWN) return result;
        if (faulty(RESTART_LIMIT_IS_UNSAT) && round == 8) return UNSATISFIABLE;
        if (faulty(LUBY_TABLE)) insist(round < 16, "the table of restart intervals has ended");
        restart(s);
    }
    return UNKNOWN;
}

static void save_model(solver *s) {
    for (int i = 0; i < s->variables.size; i++)
        s->variables.items[i].model = value_of(s, literal_of(i, true)) > 0;
    extend_model(s);
}

verdict solve(solver *s) {
    s->failed.size = 0;
    backtrack(s, 0);
    attach_new_clauses(s);
    const verdict result = s->inconsistent ? UNSATISFIABLE : search_with_restarts(s);
    if (result == SATISFIABLE) save_model(s);
    return result;
}
