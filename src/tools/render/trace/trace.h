/* The reference solver's search, recorded as it ran. */
#ifndef NQ_RENDER_TRACE_TRACE_H
#define NQ_RENDER_TRACE_TRACE_H

#include "lib/base/memory.h"
#include "lib/base/writer.h"
#include "lib/engines/reference/backtrack.h"

enum { NQ_MOST_TRACE_STEPS = 1000000 };

/* A step of the search, or the finding of a solution. */
typedef struct {
    bool solution;
    nq_step step; /* unless it is a solution */
    int node;     /* where the search is afterwards */
} nq_event;

/* A position: the given queens, and the queens of this node and those above it. Node 0 is the
 * start, and the others follow in the order of their placing. */
typedef struct {
    int parent, depth;
    nq_square queen;
    int begin, end; /* the events that happen at it and below it */
    bool has_children, taken_back, leads_to_solution;
    int solution; /* which one it is, counted from 1; or 0 */
} nq_node;

typedef enum { NQ_TRACE_WHOLE, NQ_TRACE_ENOUGH, NQ_TRACE_CUT } nq_trace_ending;

typedef struct {
    const nqsat_problem *problem;
    uint64_t most_solutions;
    int most_steps;
    nq_budget *budget;

    nq_event *events;
    nq_node *nodes;
    int event_count, node_count, solution_count;
    nq_trace_ending ending;
} nq_trace;

/* The caller sets the first four members and zeros the rest, and frees it even after a failure.
 * NQSAT_STOPPED comes with no message. */
nqsat_status nq_record_trace(nq_trace *trace, const nq_deadline *deadline, nqsat_error *error);
void nq_trace_free(nq_trace *trace);

static inline bool nq_is_refusal(const nq_event *event) {
    return !event->solution &&
           (event->step.action == NQ_REFUSE_ATTACKED || event->step.action == NQ_REFUSE_BLOCKED);
}

/* Fills in a column for each row, or NQ_NO_QUEEN. */
void nq_node_columns(const nq_trace *trace, int node, int *columns);

/* Whether the search would have gone on below the node, had it not been cut. */
bool nq_node_is_cut(const nq_trace *trace, const nq_node *node);

/* The formats of a recorded search. */

/* They fail only when memory runs out, and have then written nothing. */
typedef bool nq_trace_writer(const nq_trace *trace, nq_writer *writer);

nq_trace_writer nq_write_trace_text;
nq_trace_writer nq_write_trace_dot;
nq_trace_writer nq_write_trace_svg;
nq_trace_writer nq_write_trace_html;

/* A search in words, the same in every format. They hold no character that dot would read as
 * markup. */

/* As in "refuse (1,0): attacked by (0,0) along a column". */
nq_text nq_event_words(const nq_trace *trace, int event);

/* "start" or the node's queen, and "..." if the search was cut below it. */
nq_text nq_node_name(const nq_trace *trace, int node);

/* "solution 1", "dead end", or nothing for a node that is neither. */
nq_text nq_node_outcome(const nq_trace *trace, int node);

/* How the search ended and what it took, as two sentences. */
nq_text nq_trace_summary(const nq_trace *trace);

#endif
