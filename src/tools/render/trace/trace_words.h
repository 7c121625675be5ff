/* A search in words, the same in every format. They hold no character that dot would read as
 * markup. */
#ifndef NQ_RENDER_TRACE_TRACE_WORDS_H
#define NQ_RENDER_TRACE_TRACE_WORDS_H

#include "tools/render/trace/trace.h"

/* As in "refuse (1,0): attacked by (0,0) along a column". */
nq_text nq_event_words(const nq_trace *trace, int event);

/* "start" or the node's queen, and "..." if the search was cut below it. */
nq_text nq_node_name(const nq_trace *trace, int node);

/* "solution 1", "dead end", or nothing for a node that is neither. */
nq_text nq_node_outcome(const nq_trace *trace, int node);

/* How the search ended and what it took, as two sentences. */
nq_text nq_trace_summary(const nq_trace *trace);

#endif
