/* Reads DIMACS CNF in any legal layout, with the projection of `c p show` lines. */
#ifndef FAULTY_PARSE_H
#define FAULTY_PARSE_H

#include "solver.h"

/* The variables that a model or a count is about. */
typedef struct {
    int declared; /* by the header */
    bool projected;
    int_list shown; /* names, in order, if projected */
} scope;

/* Adds the clauses to the solver. On bad input, says why on standard error and returns false. */
bool parse_dimacs(FILE *file, solver *s, scope *variables);

#endif
