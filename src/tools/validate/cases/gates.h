/* Logic gates as clauses. */
#ifndef NQ_VALIDATE_CASES_GATES_H
#define NQ_VALIDATE_CASES_GATES_H

#include "lib/cnf/sink.h"

enum { NQ_MOST_ARITY = 5 };

/* A choice is its second input if the first holds, and its third if not. */
typedef enum { NQ_AND, NQ_XOR, NQ_CHOICE, NQ_MAJORITY, NQ_TABLE } nq_gate_kind;

/* An AND of one input is an equivalence. */
typedef struct {
    nq_gate_kind kind;
    int arity;
    int inputs[NQ_MOST_ARITY];
    uint32_t table; /* for NQ_TABLE: bit i is the output if the true inputs are the bits of i */
} nq_gate;

/* Makes the literal `output` equal to the gate. */
void nq_encode_gate(nq_sink *sink, const nq_gate *which, int output);

#endif
