#include "tools/check_encoding/completeness.h"

#include "encodings/encoder.h"
#include "lib/engines/reference/rules.h"
#include "lib/engines/sat/solver.h"
#include "lib/solve/job/job.h"

/* Work is counted in propagations. */
enum {
    MOST_PLACEMENTS = 2048, /* for one group */
    MOST_WORK = 60000000,
    BRIEF_WORK = 5000000,
    WORK_PER_CALL = 20,
    LARGEST_LISTED_BOARD = 16, /* larger ones have too many solutions, unless givens cut them */
    SOLUTIONS_SAMPLED = 1000,
    NO_CLAUSE = -1
};

typedef struct {
    const nq_numbered_cnf *numbered;
    const nq_deadline *deadline;
    nq_completeness *out;
    nqsat_error *error;
    uint64_t work_limit;
    nq_solver *theirs;   /* holds one group, or the whole formula */
    nq_solver *ours;     /* holds our own encoding, where a square's variable is its index plus 1 */
    bool left_open;      /* some group was not settled */
    nqsat_status status; /* of a callback */

    int *parents;      /* by helper, in a union-find forest */
    int *first_clause; /* of the group, by the helper at its root */
    int *next_clause;  /* of the same group, by clause */

    int *local;       /* by variable, its number within the group, or 0 */
    nq_ints members;  /* the variables of the group */
    nq_ints squares;  /* those of them that are squares */
    nq_ints queens;   /* the squares that the present placement fills */
    nq_ints literals; /* a clause or assumptions on their way to a solver */
    int placements;
} inquiry;

static uint64_t work_done(const inquiry *self) {
    const nq_solver_work ours = nq_solver_work_done(self->ours),
                         theirs = nq_solver_work_done(self->theirs);
    return ours.propagations + theirs.propagations + WORK_PER_CALL * (ours.calls + theirs.calls);
}

static uint64_t effort_left(const inquiry *self) {
    const uint64_t work = work_done(self);
    return work < self->work_limit ? self->work_limit - work : 0;
}

static nqsat_status ask(inquiry *self, nq_solver *solver, nqsat_verdict *verdict) {
    *verdict = NQSAT_UNKNOWN;
    if (self->literals.failed) return NQSAT_NO_MEMORY;
    if (effort_left(self) == 0) return NQSAT_OK;
    return nq_solver_search_assuming(solver, self->literals.items, self->literals.size,
                                     effort_left(self) / 2 + 1, verdict);
}

/* The literals are about squares, and make the formula false. Does a solution agree with them? */
static nqsat_status seek_lost_solution(inquiry *self) {
    const int n = self->numbered->problem->n;
    nqsat_verdict verdict = NQSAT_UNKNOWN;
    NQ_TRY(ask(self, self->ours, &verdict));
    self->left_open |= verdict == NQSAT_UNKNOWN;
    if (verdict != NQSAT_SAT) return NQSAT_OK;
    for (int square = 0; square < n * n; square++)
        if (nq_solver_is_true(self->ours, square + 1)) self->out->lost[square / n] = square % n;
    self->out->some_lost = true;
    return nq_check_board(self->numbered->problem, self->out->lost, self->error);
}

static bool attack(const inquiry *self, int a, int b) {
    const nqsat_problem *problem = self->numbered->problem;
    return a != b && nq_attack_between(problem, nq_square_at(problem->n, a),
                                       nq_square_at(problem->n, b)) != NQ_NO_ATTACK;
}

/* ---- Clauses without helpers ---- */

static nqsat_status test_plain_clause(inquiry *self, const int *clause) {
    const nq_numbered_cnf *numbered = self->numbered;
    if (clause[0] < 0 && clause[1] < 0 &&
        attack(self, nq_square_of(numbered, clause[0]), nq_square_of(numbered, clause[1])))
        return NQSAT_OK;
    self->literals.size = 0;
    for (; *clause; clause++)
        nq_push(&self->literals, (*clause > 0 ? -1 : 1) * (nq_square_of(numbered, *clause) + 1));
    return seek_lost_solution(self);
}

/* ---- Groups ---- */

static int root_of(inquiry *self, int helper) {
    int *parents = self->parents;
    while (parents[helper] != helper) helper = parents[helper] = parents[parents[helper]];
    return helper;
}

/* Joins the clause's helpers, and returns their root; 0 if it has none. */
static int join_helpers(inquiry *self, const int *clause) {
    int root = 0;
    for (; *clause; clause++) {
        if (nq_square_of(self->numbered, *clause) != NQ_HELPER) continue;
        const int other = root_of(self, abs(*clause));
        if (!root) root = other;
        self->parents[other] = root;
    }
    return root;
}

static int local_literal(inquiry *self, int literal) {
    const int variable = abs(literal), square = nq_square_of(self->numbered, literal);
    if (!self->local[variable]) {
        nq_push(&self->members, variable);
        if (square != NQ_HELPER) nq_push(&self->squares, square);
        self->local[variable] = (int)self->members.size;
    }
    return literal > 0 ? self->local[variable] : -self->local[variable];
}

static nqsat_status load_group(inquiry *self, int root) {
    while (self->members.size > 0) self->local[self->members.items[--self->members.size]] = 0;
    self->squares.size = 0;
    nq_sink *sink = nq_solver_start(self->theirs, 0);
    for (int i = self->first_clause[root]; i != NO_CLAUSE; i = self->next_clause[i]) {
        self->literals.size = 0;
        for (const int *at = nq_given_clause(self->numbered->cnf, (size_t)i); *at; at++)
            nq_push(&self->literals, local_literal(self, *at));
        if (self->literals.failed || self->members.failed || self->squares.failed)
            return NQSAT_NO_MEMORY;
        nq_sink_clause(sink, self->literals.items, self->literals.size);
    }
    return NQSAT_OK;
}

/* In the variables of the group, or else in those of our own encoding. */
static void spell_placement(inquiry *self, bool for_group) {
    self->literals.size = 0;
    size_t placed = 0;
    for (size_t i = 0; i < self->squares.size; i++) {
        const int square = self->squares.items[i];
        const int variable =
            for_group ? self->local[self->numbered->variable_of[square]] : square + 1;
        const bool filled = placed < self->queens.size && self->queens.items[placed] == square;
        placed += filled;
        nq_push(&self->literals, filled ? variable : -variable);
    }
}

static nqsat_status test_placement(inquiry *self) {
    nqsat_verdict verdict = NQSAT_UNKNOWN;
    spell_placement(self, true);
    NQ_TRY(ask(self, self->theirs, &verdict));
    self->left_open |= verdict == NQSAT_UNKNOWN;
    if (verdict != NQSAT_UNSAT) return NQSAT_OK;
    spell_placement(self, false);
    return seek_lost_solution(self);
}

/* Counts, and on request tests, the present placement and those that add squares from `next` on. */
static nqsat_status walk_placements(inquiry *self, size_t next, bool test) {
    self->placements++;
    if (test) NQ_TRY(test_placement(self));
    for (; next < self->squares.size; next++) {
        if (self->placements > MOST_PLACEMENTS || self->out->some_lost) break;
        const int square = self->squares.items[next];
        bool safe = true;
        for (size_t i = 0; safe && i < self->queens.size; i++)
            safe = !attack(self, square, self->queens.items[i]);
        if (!safe) continue;
        nq_push(&self->queens, square);
        if (self->queens.failed) return NQSAT_NO_MEMORY;
        NQ_TRY(walk_placements(self, next + 1, test));
        self->queens.size--;
    }
    return NQSAT_OK;
}

static nqsat_status test_group(inquiry *self, int root) {
    NQ_TRY(load_group(self, root));
    self->placements = 0;
    NQ_TRY(walk_placements(self, 0, false));
    if (self->placements > MOST_PLACEMENTS) {
        self->left_open = true;
        return NQSAT_OK;
    }
    /* What propagation alone can settle is never too costly. */
    self->work_limit += (uint64_t)self->placements * (2 * self->members.size + WORK_PER_CALL);
    self->placements = 0;
    return walk_placements(self, 0, true);
}

static nqsat_status test_clauses_and_groups(inquiry *self) {
    const nq_given_cnf *cnf = self->numbered->cnf;
    const int variables = self->numbered->variables;
    for (int variable = 0; variable <= variables; variable++) {
        self->parents[variable] = variable;
        self->first_clause[variable] = NO_CLAUSE;
    }
    for (size_t i = 0; i < cnf->clause_count && !self->out->some_lost; i++)
        if (!join_helpers(self, nq_given_clause(cnf, i)))
            NQ_TRY(test_plain_clause(self, nq_given_clause(cnf, i)));
    for (size_t i = 0; i < cnf->clause_count; i++) {
        const int root = join_helpers(self, nq_given_clause(cnf, i));
        self->next_clause[i] = self->first_clause[root];
        self->first_clause[root] = (int)i;
    }
    for (int root = 1; root <= variables && !self->out->some_lost; root++)
        if (self->first_clause[root] != NO_CLAUSE) NQ_TRY(test_group(self, root));
    return NQSAT_OK;
}

/* ---- Solution by solution ---- */

static bool test_solution(const int *columns, int n, void *user) {
    inquiry *self = user;
    self->literals.size = 0;
    for (int square = 0; square < n * n; square++) {
        const int variable = self->numbered->variable_of[square];
        nq_push(&self->literals, columns[square / n] == square % n ? variable : -variable);
    }
    nqsat_verdict verdict = NQSAT_UNKNOWN;
    self->status = ask(self, self->theirs, &verdict);
    self->out->some_lost = verdict == NQSAT_UNSAT;
    if (self->out->some_lost) memcpy(self->out->lost, columns, (size_t)n * sizeof *columns);
    self->out->listed += verdict == NQSAT_SAT;
    self->left_open =
        verdict != NQSAT_SAT || (n > LARGEST_LISTED_BOARD && self->out->listed > SOLUTIONS_SAMPLED);
    return !self->left_open;
}

static bool has_passed(void *user) {
    return nq_deadline_passed(((const inquiry *)user)->deadline);
}

static nqsat_status test_each_solution(inquiry *self) {
    nq_formula_replay(&self->numbered->cnf->formula,
                      nq_solver_start(self->theirs, self->numbered->variables));
    const nqsat_options options = {.threads = 1,
                                   .memory_limit = self->members.budget->limit,
                                   .cancelled = has_passed,
                                   .cancel_user = self};
    nqsat_result *result = NULL;
    self->left_open = false;
    NQ_TRY(nqsat_enumerate(self->numbered->problem, &options, test_solution, self, &result,
                           self->error));
    const nqsat_ending ending = nqsat_result_ending(result);
    nqsat_result_free(result);
    self->left_open |= ending != NQSAT_EXHAUSTED;
    return ending == NQSAT_CANCELLED ? NQSAT_STOPPED : self->status;
}

static nqsat_status test_all(inquiry *self) {
    const nqsat_problem *problem = self->numbered->problem;
    const uint64_t work = self->work_limit;
    const nq_encoding encoding = {.amo = nq_amo_named("product")};
    nq_encode_problem(problem, &encoding, nq_solver_start(self->ours, problem->n * problem->n));
    NQ_TRY(test_clauses_and_groups(self));
    self->work_limit = work_done(self) + work;
    if (self->left_open && !self->out->some_lost) NQ_TRY(test_each_solution(self));
    self->out->all_kept = !self->left_open && !self->out->some_lost;
    return NQSAT_OK;
}

nqsat_status nq_test_completeness(const nq_numbered_cnf *numbered, bool briefly,
                                  const nq_deadline *deadline, nq_completeness *out,
                                  nqsat_error *error) {
    *out = (nq_completeness){.all_kept = false};
    nq_budget *budget = numbered->cnf->formula.budget;
    const nq_ints empty = {.budget = budget};
    inquiry self = {numbered,
                    deadline,
                    out,
                    error,
                    .work_limit = briefly ? BRIEF_WORK : MOST_WORK,
                    .theirs = nq_solver_new(budget, deadline),
                    .ours = nq_solver_new(budget, deadline),
                    .members = empty,
                    .squares = empty,
                    .queens = empty,
                    .literals = empty};
    const size_t variables = (size_t)numbered->variables + 1;
    int *arrays = NULL;
    nqsat_status status = NQSAT_NO_MEMORY;
    if (self.theirs && self.ours &&
        nq_extend_zeroed(budget, (void *)&arrays, 0, 3 * variables + numbered->cnf->clause_count,
                         sizeof *arrays)) {
        self.parents = arrays;
        self.first_clause = arrays + variables;
        self.local = arrays + 2 * variables;
        self.next_clause = arrays + 3 * variables;
        status = test_all(&self);
    }
    nq_release(budget, arrays);
    nq_ints_free(&self.members);
    nq_ints_free(&self.squares);
    nq_ints_free(&self.queens);
    nq_ints_free(&self.literals);
    nq_solver_free(self.theirs);
    nq_solver_free(self.ours);
    return status;
}
