#include "tools/validate/cases/gates.h"

/* A clause for each assignment to the inputs. */
static void encode_rows(nq_sink *sink, const nq_gate *which, int output) {
    static const uint32_t parity = 0x96696996;
    const uint32_t table = which->kind == NQ_XOR ? parity : which->table;
    int clause[NQ_MOST_ARITY + 1];
    for (unsigned trues = 0; trues < 1U << which->arity; trues++) {
        for (int i = 0; i < which->arity; i++)
            clause[i] = trues >> i & 1 ? -which->inputs[i] : which->inputs[i];
        clause[which->arity] = table >> trues & 1 ? output : -output;
        nq_sink_clause(sink, clause, (size_t)which->arity + 1);
    }
}

static void encode_and(nq_sink *sink, const nq_gate *which, int output) {
    int clause[NQ_MOST_ARITY + 1] = {output};
    for (int i = 0; i < which->arity; i++) {
        nq_sink_binary(sink, -output, which->inputs[i]);
        clause[i + 1] = -which->inputs[i];
    }
    nq_sink_clause(sink, clause, (size_t)which->arity + 1);
}

void nq_encode_gate(nq_sink *sink, const nq_gate *which, int output) {
    const int *in = which->inputs;
    if (which->kind == NQ_AND) encode_and(sink, which, output);
    if (which->kind == NQ_XOR || which->kind == NQ_TABLE) encode_rows(sink, which, output);
    for (int sign = -1; sign <= 1 && which->kind == NQ_CHOICE; sign += 2) {
        nq_sink_ternary(sink, -in[0], -sign * in[1], sign * output);
        nq_sink_ternary(sink, in[0], -sign * in[2], sign * output);
    }
    for (int sign = -1; sign <= 1 && which->kind == NQ_MAJORITY; sign += 2)
        for (int i = 0; i < 3; i++)
            nq_sink_ternary(sink, -sign * in[i], -sign * in[(i + 1) % 3], sign * output);
}
