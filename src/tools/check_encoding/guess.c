#include "tools/check_encoding/guess.h"

#include "lib/engines/reference/rules.h"

#include <limits.h>

enum { MOST_PROBES = 256, MOST_RUNS = 1024, LEAST_TELLING_SIZE = 4 };

/* ---- Candidates ---- */

/* A clause of positive literals in equal steps, as "a queen in this row" is. */
typedef struct {
    int start, step, size;
} run;

typedef struct {
    run items[MOST_RUNS];
    size_t count;
} run_list;

static bool read_run(const nq_given_cnf *cnf, const int *clause, run *out) {
    int low = INT_MAX, high = 0, size = 0;
    for (; clause[size]; size++) {
        if (clause[size] < 0) return false;
        const int variable = nq_original_literal(cnf, clause[size]);
        if (variable < low) low = variable;
        if (variable > high) high = variable;
    }
    if (size == 0) return false;
    *out = (run){low, size > 1 ? (high - low) / (size - 1) : 1, size};
    for (int i = 0; out->step > 0 && i < size; i++)
        if ((nq_original_literal(cnf, clause[i]) - low) % out->step != 0) return false;
    return out->step > 0;
}

static void find_runs(const nq_given_cnf *cnf, int n, run_list *runs) {
    runs->count = 0;
    for (size_t i = 0; i < cnf->clause_count && runs->count < MOST_RUNS; i++) {
        run *next = &runs->items[runs->count];
        if (read_run(cnf, nq_given_clause(cnf, i), next))
            runs->count += next->size == n || next->size >= LEAST_TELLING_SIZE;
    }
}

/* The least start above `floor` among the runs of that step and size, or 0. */
static int next_start(const run_list *runs, run like, int floor) {
    int best = 0;
    for (const run *at = runs->items; at < runs->items + runs->count; at++) {
        if (at->step != like.step || at->size != like.size || at->start <= floor) continue;
        if (!best || at->start < best) best = at->start;
    }
    return best;
}

/* Whether the runs from `first` on are all the rows of a square board, at equal distances. */
static bool lists_all_rows(const run_list *runs, run first, int distance) {
    int start = first.start;
    for (int row = 1; row < first.size; row++) {
        const int next = next_start(runs, first, start);
        if (!next || next - start != distance) return false;
        start = next;
    }
    return true;
}

static void add_guess(nq_guesses *guesses, int n, nq_numbering numbering) {
    if (n == 1) numbering.row_step = numbering.column_step = 1;
    nq_square pair[2];
    if (guesses->count == NQ_MOST_GUESSES || !nq_numbering_in_range(numbering, n) ||
        nq_find_collision(numbering, n, pair))
        return;
    for (size_t i = 0; i < guesses->count; i++) {
        const nq_numbering old = guesses->items[i].numbering;
        if (old.first == numbering.first && old.row_step == numbering.row_step &&
            old.column_step == numbering.column_step)
            return;
    }
    guesses->items[guesses->count++] = (nq_guess){.numbering = numbering};
}

/* Only given squares can tell rows from columns. */
static void propose(nq_guesses *guesses, const nqsat_problem *problem, int first, int a, int b) {
    const int larger = a > b ? a : b, smaller = a > b ? b : a;
    add_guess(guesses, problem->n, (nq_numbering){first, larger, smaller});
    if (problem->queens.count + problem->blocks.count > 0)
        add_guess(guesses, problem->n, (nq_numbering){first, smaller, larger});
}

static void propose_from_runs(nq_guesses *guesses, const nqsat_problem *problem,
                              const run_list *runs) {
    const int n = problem->n;
    bool lists_our_rows = false;
    for (const run *at = runs->items; at < runs->items + runs->count; at++) {
        const int second = next_start(runs, *at, at->start);
        const int distance = second ? second - at->start : n;
        const bool whole = lists_all_rows(runs, *at, distance);
        if (at->size != n) {
            if (whole && at->size > guesses->other_size) guesses->other_size = at->size;
            continue;
        }
        if (!whole && next_start(runs, *at, 0) != at->start) continue;
        lists_our_rows |= whole && n >= LEAST_TELLING_SIZE;
        propose(guesses, problem, at->start, distance, at->step);
        const nq_numbering listed = {at->start, distance, at->step};
        nq_square pair[2];
        if (whole && !guesses->collides && nq_find_collision(listed, n, pair)) {
            guesses->collides = true;
            guesses->colliding = listed;
        }
    }
    if (lists_our_rows) guesses->other_size = 0;
}

static void propose_usual(nq_guesses *guesses, const nqsat_problem *problem,
                          const nq_given_cnf *cnf) {
    const int n = problem->n, highest = cnf->summary.highest_variable;
    int lowest = highest;
    for (size_t i = 0; i < cnf->originals.size; i++)
        if (cnf->originals.items[i] < lowest) lowest = cnf->originals.items[i];
    propose(guesses, problem, highest - n * n + 1, n, 1);
    const int widths[] = {n, n + 1, n + 2, 10, 100, 1000};
    for (size_t i = 0; i < NQ_LENGTH(widths); i++) propose(guesses, problem, lowest, widths[i], 1);
}

/* ---- How well a candidate fits ---- */

/* Ordered pairs of squares, whose first was probed. */
typedef struct {
    int64_t probes, attacking;                          /* whether or not they are excluded */
    int64_t in_rows, in_columns, on_attacks, elsewhere; /* the excluded ones */
} pair_tally;

static void tally_square(nq_probe *probe, int square, pair_tally *tally) {
    const nqsat_problem *problem = probe->numbered->problem;
    const int n = problem->n;
    nq_probe_square(probe, square);
    tally->probes++;
    for (int other = 0; other < n * n; other++) {
        if (other == square) continue;
        const nq_attack attack =
            nq_attack_between(problem, nq_square_at(n, square), nq_square_at(n, other));
        tally->attacking += attack != NQ_NO_ATTACK;
        if (!probe->excluded[other]) continue;
        tally->in_rows += attack == NQ_SAME_ROW;
        tally->in_columns += attack == NQ_SAME_COLUMN;
        ++*(attack == NQ_NO_ATTACK ? &tally->elsewhere : &tally->on_attacks);
    }
}

/* Whether the clause asks for a queen in one row or one column, and lists most of its squares. */
static bool lists_a_line(const nq_numbered_cnf *numbered, const int *clause) {
    const int n = numbered->problem->n, first = nq_square_of(numbered, clause[0]);
    bool one_row = true, one_column = true;
    int size = 0;
    for (; clause[size]; size++) {
        const int square = nq_square_of(numbered, clause[size]);
        if (clause[size] < 0 || square == NQ_HELPER) return false;
        one_row &= square / n == first / n;
        one_column &= square % n == first % n;
    }
    return (one_row || one_column) && 2 * size > n;
}

static bool is_as_long_as_a_line(const int *clause, int n) {
    int size = 0;
    while (clause[size] > 0) size++;
    return size == n && !clause[size];
}

static bool states_a_given(const nq_numbered_cnf *numbered, const int *clause) {
    const nqsat_problem *problem = numbered->problem;
    if (!clause[0] || clause[1] || nq_square_of(numbered, clause[0]) == NQ_HELPER) return false;
    return nq_square_set_has(clause[0] > 0 ? &problem->queens : &problem->blocks,
                             nq_square_at(problem->n, nq_square_of(numbered, clause[0])));
}

/* A numbering fits if the clauses show both the rows and the columns. It also fits if they show a
 * good part of the rules, and forbid other pairs at most a quarter as often as chance would. */
static bool fits(const pair_tally *tally, int64_t n, int64_t lines) {
    const int64_t per_family = tally->probes * (n - 1), pairs = tally->probes * (n * n - 1);
    if (10 * tally->in_rows >= 9 * per_family && 10 * tally->in_columns >= 9 * per_family)
        return true;
    const int64_t excluded = tally->on_attacks + tally->elsewhere;
    return (3 * tally->on_attacks >= 2 * per_family || lines >= n) &&
           4 * tally->elsewhere * pairs <= excluded * (pairs - tally->attacking);
}

static void rate(nq_probe *probe, const nq_numbered_cnf *numbered, nq_guess *guess) {
    const int n = numbered->problem->n, squares = n * n;
    nq_probe_use(probe, numbered);
    pair_tally tally = {0};
    nq_random random = {0};
    for (int i = 0; i < squares && i < MOST_PROBES; i++)
        tally_square(probe, squares > MOST_PROBES ? nq_between(&random, 0, squares - 1) : i,
                     &tally);
    int64_t lines = 0, strays = 0;
    for (size_t i = 0; i < numbered->cnf->clause_count; i++) {
        const int *clause = nq_given_clause(numbered->cnf, i);
        const bool is_line = lists_a_line(numbered, clause);
        lines += is_line;
        strays += !is_line && is_as_long_as_a_line(clause, n);
        guess->givens_seen += states_a_given(numbered, clause);
    }
    guess->score = tally.on_attacks > tally.elsewhere ? tally.on_attacks - tally.elsewhere : lines;
    guess->lists_rows = lines >= n;
    /* The true rows run across those of a numbering that is only nearly right. */
    const bool unmentioned = numbered->variables > nq_given_variables(numbered->cnf);
    const bool nearly = n >= LEAST_TELLING_SIZE &&
                        ((unmentioned && strays > 0) || (tally.elsewhere && strays >= n - 1));
    guess->fits = !nearly && fits(&tally, n, lines);
}

static bool is_better(const nq_guess *a, const nq_guess *b) {
    if (a->fits != b->fits) return a->fits;
    return nq_is_transposed(a->numbering, b->numbering) ? a->givens_seen > b->givens_seen
                                                        : a->score > b->score;
}

nqsat_status nq_guess_numbering(const nqsat_problem *problem, nq_probe *probe, nq_guesses *out) {
    *out = (nq_guesses){.count = 0};
    run_list runs;
    find_runs(probe->cnf, problem->n, &runs);
    propose(out, problem, 1, problem->n, 1);
    propose_from_runs(out, problem, &runs);
    propose_usual(out, problem, probe->cnf);
    for (size_t i = 0; i < out->count; i++) {
        nq_guess guess = out->items[i];
        nq_numbered_cnf numbered;
        const nqsat_status status =
            nq_apply_numbering(problem, probe->cnf, guess.numbering, &numbered);
        if (status == NQSAT_OK) rate(probe, &numbered, &guess);
        nq_numbered_cnf_free(&numbered);
        NQ_TRY(status);
        size_t place = i;
        for (; place > 0 && is_better(&guess, &out->items[place - 1]); place--)
            out->items[place] = out->items[place - 1];
        out->items[place] = guess;
    }
    return NQSAT_OK;
}
