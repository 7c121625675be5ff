#include "tools/render/trace/trace.h"

#include "lib/engines/reference/rules.h"

typedef struct {
    nq_trace *trace;
    size_t event_capacity, node_capacity;
    int at; /* the node that the search is in */
    nqsat_status status;
    nqsat_error *error;
} recorder;

/* For one more event and one more node. */
static bool make_room(recorder *tape) {
    nq_trace *trace = tape->trace;
    nq_event *events = nq_grow(trace->budget, trace->events, &tape->event_capacity,
                               (size_t)trace->event_count + 1, sizeof *events);
    if (events) trace->events = events;
    nq_node *nodes = nq_grow(trace->budget, trace->nodes, &tape->node_capacity,
                             (size_t)trace->node_count + 1, sizeof *nodes);
    if (nodes) trace->nodes = nodes;
    if (!events || !nodes) tape->status = NQ_OUT_OF_MEMORY(tape->error);
    return events && nodes;
}

static bool may_record(recorder *tape) {
    if (tape->trace->event_count < tape->trace->most_steps) return make_room(tape);
    tape->trace->ending = NQ_TRACE_CUT;
    return false;
}

static bool record_step(nq_step step, void *user) {
    recorder *tape = user;
    nq_trace *trace = tape->trace;
    if (!may_record(tape)) return false;
    nq_node *here = &trace->nodes[tape->at];
    if (step.action == NQ_PLACE) {
        here->has_children = true;
        trace->nodes[trace->node_count] = (nq_node){.parent = tape->at,
                                                    .depth = here->depth + 1,
                                                    .queen = step.square,
                                                    .begin = trace->event_count + 1};
        tape->at = trace->node_count++;
    } else if (step.action == NQ_TAKE_BACK) {
        here->taken_back = true;
        here->end = trace->event_count;
        tape->at = here->parent;
    }
    trace->events[trace->event_count++] = (nq_event){.step = step, .node = tape->at};
    return true;
}

static bool record_solution(const int *columns, int n, void *user) {
    (void)n;
    recorder *tape = user;
    nq_trace *trace = tape->trace;
    nq_text reason;
    const nqsat_status status = nq_check_rules(trace->problem, columns, &reason);
    if (status == NQSAT_NO_MEMORY) tape->status = NQ_OUT_OF_MEMORY(tape->error);
    if (status == NQSAT_WRONG_ANSWER) {
        tape->status = NQ_FAIL(tape->error, status,
                               "the search found a board where %s" NQ_PLEASE_REPORT, reason.text);
    }
    if (status != NQSAT_OK || !may_record(tape)) return false;
    trace->events[trace->event_count++] = (nq_event){.solution = true, .node = tape->at};
    trace->nodes[tape->at].solution = ++trace->solution_count;
    for (int node = tape->at; node > 0; node = trace->nodes[node].parent)
        trace->nodes[node].leads_to_solution = true;
    if ((uint64_t)trace->solution_count == trace->most_solutions) trace->ending = NQ_TRACE_ENOUGH;
    return trace->ending != NQ_TRACE_ENOUGH;
}

nqsat_status nq_record_trace(nq_trace *trace, const nq_deadline *deadline, nqsat_error *error) {
    recorder tape = {.trace = trace, .error = error};
    if (!make_room(&tape)) return tape.status;
    trace->nodes[trace->node_count++] = (nq_node){0};
    nq_backtracking search = {.problem = trace->problem,
                              .on_solution = record_solution,
                              .on_step = record_step,
                              .user = &tape,
                              .node_budget = NQ_UNLIMITED_NODES,
                              .deadline = deadline};
    const bool whole = nq_backtrack(&search);
    NQ_TRY(tape.status);
    for (int node = 0; node < trace->node_count; node++)
        if (!trace->nodes[node].taken_back) trace->nodes[node].end = trace->event_count;
    return whole || trace->ending != NQ_TRACE_WHOLE ? NQSAT_OK : NQSAT_STOPPED;
}

void nq_trace_free(nq_trace *trace) {
    nq_release(trace->budget, trace->events);
    nq_release(trace->budget, trace->nodes);
}

void nq_node_columns(const nq_trace *trace, int node, int *columns) {
    nq_place_givens(trace->problem, columns);
    for (; node > 0; node = trace->nodes[node].parent)
        columns[trace->nodes[node].queen.row] = trace->nodes[node].queen.column;
}

bool nq_node_is_cut(const nq_trace *trace, const nq_node *node) {
    return trace->ending == NQ_TRACE_CUT && !node->taken_back && !node->solution;
}
