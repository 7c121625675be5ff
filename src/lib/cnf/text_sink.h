/* Sinks that write clauses as text. The header is the caller's. */
#ifndef NQ_CNF_TEXT_SINK_H
#define NQ_CNF_TEXT_SINK_H

#include "lib/base/writer.h"
#include "lib/cnf/sink.h"

/* It stops when the writer fails. */
typedef struct {
    nq_sink sink;
    nq_writer *writer;
} nq_text_sink;

/* With `comments`, the encoder's remarks stand among the clauses. */
nq_text_sink nq_dimacs_sink(nq_writer *writer, bool comments);

/* Pseudo-Boolean constraints, with at-most-one built in. */
nq_text_sink nq_opb_sink(nq_writer *writer, bool comments);

/* The comments that declare a projection: "c p show" and "c ind" lines, one "c p show" line alone,
 * or "c ind" lines alone. */
typedef enum { NQ_SPELL_BOTH, NQ_SPELL_SHOW, NQ_SPELL_IND } nq_spelling;

/* By spelling, then NULL. */
const char *nq_spelling_name(size_t index);

/* The `p cnf` line. */
void nq_write_dimacs_header(nq_writer *writer, nq_cnf_size size);

/* Literals and a closing 0 as one line of DIMACS. */
void nq_write_clause(nq_writer *writer, const int *literals, size_t size);

#endif
