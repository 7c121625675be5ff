/* The state of the CDCL solver, and what its parts ask of each other.
 *
 * A variable's number in the input is its "name". Inside, variables are numbered from 0 as they
 * turn up, so sparse names cost nothing; variable v has the literals 2v and, negated, 2v + 1.
 * Clauses are known by their index, which is never reused. */
#ifndef FAULTY_SOLVER_H
#define FAULTY_SOLVER_H

#include "faults.h"
#include "list.h"

#include <stdint.h>
#include <stdio.h>

enum { NONE = -1 };

typedef enum { UNKNOWN = 0, SATISFIABLE = 10, UNSATISFIABLE = 20 } verdict;

typedef struct {
    int_list literals; /* the first two are watched; a reason implies its first */
    int glue;          /* decision levels in a learned clause; 0 if it must be kept */
    bool deleted;
} clause;

typedef struct {
    int clause;
    int blocker; /* another of its literals: while that is true, the clause needs no visit */
} watch;

typedef LIST(watch) watch_list;

typedef struct {
    int name;
    int level, reason;
    int heap_position;
    double activity;
    uint64_t seen, needed; /* set when equal to the solver's stamp */
    bool phase, model;
} variable;

/* A clause that elimination removed, and the literal to make true if the model falsifies it. */
typedef struct {
    int_list literals;
    int witness;
} removal;

typedef struct {
    LIST(variable) variables;
    int *name_table; /* open addressing; a slot holds a variable plus 1, or 0 */
    int name_slots;

    int_list values; /* by literal: 1 true, -1 false, 0 open */
    int_list marks;  /* by literal; all 0 between uses */
    LIST(watch_list) watches;

    LIST(clause) clauses;
    int attached; /* clauses from here on are not watched yet */
    bool inconsistent;
    LIST(removal) removals;

    int_list trail, level_starts;
    int propagated;
    int_list heap;
    double bump;

    uint64_t stamp;
    int_list learned;
    int64_t conflicts, conflicts_at_reduction;
    int reductions;

    int_list assumptions, failed;
    int (*should_stop)(void *data);
    void *stop_data;

    FILE *proof;
} solver;

static inline int negated(int literal) {
    return literal ^ 1;
}

static inline bool is_negative(int literal) {
    return literal & 1;
}

static inline int literal_of(int index, bool value) {
    return 2 * index + !value;
}

static inline variable *variable_of(const solver *s, int literal) {
    return &s->variables.items[literal / 2];
}

static inline int value_of(const solver *s, int literal) {
    return s->values.items[literal];
}

static inline bool model_holds(const solver *s, int literal) {
    return variable_of(s, literal)->model != is_negative(literal);
}

static inline int_list *literals_of(const solver *s, int id) {
    return &s->clauses.items[id].literals;
}

static inline int current_level(const solver *s) {
    return s->level_starts.size;
}

/* solver.c: variables and their names. */
solver *new_solver(void);
void free_solver(solver *s);
int find_literal(const solver *s, int named); /* NONE if its variable has not turned up */
int import_literal(solver *s, int named);
int export_literal(const solver *s, int literal);

/* clauses.c */
int store_clause(solver *s, const int_list *literals, int glue);
void add_input_clause(solver *s, const int_list *literals);
void delete_clause(solver *s, int id);
void shorten_clause(solver *s, int id, const int_list *literals); /* only before it is watched */
void watch_clause(solver *s, int id);
void attach_new_clauses(solver *s);
int_list *list_occurrences(const solver *s); /* clauses by literal, for free_lists */

/* subsume.c and eliminate.c: both run before the first search. Elimination keeps the verdict but
 * not the set of models, and allows no more clauses or assumptions. */
void subsume_clauses(solver *s);
void eliminate_variables(solver *s);
void extend_model(solver *s);

/* propagate.c: the trail. */
void assign(solver *s, int literal, int reason);
void backtrack(solver *s, int level);
int propagate(solver *s); /* the clause in conflict, or NONE */

/* order.c: VSIDS. */
void enqueue_variable(solver *s, int index);
void bump_variable(solver *s, int index);
void decay_activities(solver *s);
int pick_decision(solver *s); /* NONE if all are assigned */

/* analyze.c and minimize.c */
const int_list *reason_of(const solver *s, int literal);
void learn_from_conflict(solver *s, int conflict);
void minimize_learned(solver *s);
void find_failed_assumptions(solver *s, int false_assumption);

/* reduce.c */
void reduce_if_due(solver *s);

/* search.c: after SATISFIABLE the trail stays as it is until the next call. */
verdict solve(solver *s);

/* proof.c: DRAT as text. These do nothing without a proof file. */
void prove_addition(solver *s, const int_list *literals);
void prove_deletion(solver *s, const int_list *literals);
bool close_proof(solver *s); /* false if it could not be written */

#endif
