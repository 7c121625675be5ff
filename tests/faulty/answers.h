/* The program's three kinds of answer. Each prints it and returns the exit code. */
#ifndef FAULTY_ANSWERS_H
#define FAULTY_ANSWERS_H

#include "parse.h"

/* model.c: in the format of the SAT Competition. */
int answer_verdict(solver *s, const scope *variables);

/* enumerate.c: in the format of `picosat --all`. */
int answer_all(solver *s, const scope *variables);

/* count.c: in the format of the Model Counting Competition. */
int answer_count(solver *s, const scope *variables);

/* The `s` line and `v` lines for the named variables. An unknown one is false. */
void print_model(const solver *s, const int_list *names);

#endif
