/* What a conflict teaches: the clause at the first unique implication point and the level to jump
 * to, or the assumptions that are to blame. */
#include "solver.h"

const int_list *reason_of(const solver *s, int literal) {
    const int reason = variable_of(s, literal)->reason;
    insist(reason != NONE, "a literal has no reason");
    insist(!s->clauses.items[reason].deleted, "a reason has been deleted");
    return literals_of(s, reason);
}

static void clear_seen(solver *s) {
    s->stamp++;
    if (faulty(STAMP_WRAPS)) s->stamp %= 256;
}

static bool is_seen(const solver *s, int literal) {
    return variable_of(s, literal)->seen == s->stamp;
}

static int level_of(const solver *s, int literal) {
    return variable_of(s, literal)->level;
}

/* Takes in a clause's literals from `first` on. Those of earlier levels join the learned clause;
 * returns how many new ones are of the current level. */
static int resolve_with(solver *s, const int_list *literals, int first) {
    int current = 0;
    for (int i = first; i < literals->size; i++) {
        const int literal = literals->items[i], level = level_of(s, literal);
        if (level == 0 || is_seen(s, literal)) continue;
        variable_of(s, literal)->seen = s->stamp;
        bump_variable(s, literal / 2);
        if (level == current_level(s))
            current++;
        else if (level > 1 || !faulty(LEVEL_ONE_IS_ROOT))
            push(&s->learned, literal);
    }
    return current;
}

/* The literal that the learned clause asserts comes first. */
static void derive_clause(solver *s, int conflict) {
    clear_seen(s);
    s->learned.size = 0;
    push(&s->learned, NONE);
    int open = resolve_with(s, literals_of(s, conflict), 0);
    for (int at = s->trail.size - 1; at >= 0; at--) {
        const int literal = s->trail.items[at];
        if (!is_seen(s, literal)) continue;
        if (--open == 0) {
            s->learned.items[0] = negated(literal);
            return;
        }
        open += resolve_with(s, reason_of(s, literal), 1);
    }
    crash("conflict analysis ran off the trail");
}

/* Brings the latest of the other literals to second place, where it is watched. */
static int find_jump_level(solver *s) {
    int *literals = s->learned.items;
    if (s->learned.size == 1) return 0;
    for (int i = 2; i < s->learned.size && !faulty(JUMP_TOO_FAR); i++) {
        const int literal = literals[i];
        if (level_of(s, literal) <= level_of(s, literals[1])) continue;
        literals[i] = literals[1];
        literals[1] = literal;
    }
    return level_of(s, literals[1]);
}

static int count_levels(const solver *s, const int_list *literals) {
    int_list levels = copy_list(literals);
    for (int i = 0; i < levels.size; i++) levels.items[i] = level_of(s, literals->items[i]);
    sort_without_repeats(&levels);
    free(levels.items);
    return levels.size;
}

void learn_from_conflict(solver *s, int conflict) {
    int_list *learned = &s->learned;
    derive_clause(s, conflict);
    minimize_learned(s);
    if (faulty(LEARNED_BUFFER) && learned->size > 24) learned->size = 24;
    if (learned->size > 1 || !faulty(PROOF_LACKS_UNITS)) prove_addition(s, learned);

    backtrack(s, find_jump_level(s));
    int reason = NONE;
    if (learned->size > 1) {
        reason = store_clause(s, learned, count_levels(s, learned));
        watch_clause(s, reason);
        s->attached = s->clauses.size;
    }
    assign(s, learned->items[0], reason);
    if (faulty(QUEUE_SKIPS_ASSERTED) && reason == NONE) s->propagated = s->trail.size;
}

/* Every decision so far is an assumption, so those behind the false one are the rest. */
void find_failed_assumptions(solver *s, int false_assumption) {
    if (!faulty(FAILED_LACKS_CULPRIT)) push(&s->failed, false_assumption);
    clear_seen(s);
    variable_of(s, false_assumption)->seen = s->stamp;
    for (int at = s->trail.size - 1; at >= 0; at--) {
        const int literal = s->trail.items[at];
        if (level_of(s, literal) == 0) break;
        if (!is_seen(s, literal)) continue;
        if (variable_of(s, literal)->reason == NONE) {
            push(&s->failed, literal);
        } else if (!faulty(FAILED_NOT_TRACED) || literal == negated(false_assumption)) {
            const int_list *reason = reason_of(s, literal);
            for (int i = 1; i < reason->size; i++)
                variable_of(s, reason->items[i])->seen = s->stamp;
        }
    }
}
