#include "tools/render/trace/trace.h"

#include "lib/engines/reference/rules.h"
#include "tools/render/boards/svg_card.h"

#include <inttypes.h>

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

static nq_text solution_words(const nq_trace *trace, int node) {
    int columns[NQSAT_MAX_N];
    nq_node_columns(trace, node, columns);
    nq_text words = nq_node_outcome(trace, node);
    nq_text_append(&words, ": %s", nq_board_text(columns, trace->problem->n).text);
    return words;
}

nq_text nq_event_words(const nq_trace *trace, int event) {
    static const char *const verbs[] = {[NQ_PLACE] = "place",
                                        [NQ_REFUSE_BLOCKED] = "refuse",
                                        [NQ_REFUSE_ATTACKED] = "refuse",
                                        [NQ_TAKE_BACK] = "take back"};
    if (trace->events[event].solution) return solution_words(trace, trace->events[event].node);
    const nq_step step = trace->events[event].step;
    nq_text words =
        nq_format_text("%s (%d,%d)", verbs[step.action], step.square.row, step.square.column);
    if (step.action == NQ_REFUSE_BLOCKED) nq_text_append(&words, ": blocked");
    if (step.action == NQ_REFUSE_ATTACKED) {
        const nq_attack attack = nq_attack_between(trace->problem, step.attacker, step.square);
        nq_text_append(&words, ": attacked by (%d,%d) %s", step.attacker.row, step.attacker.column,
                       nq_attack_words(attack));
    }
    if (step.action == NQ_TAKE_BACK) {
        const nq_event *last = &trace->events[event - 1];
        if (last->solution) {
            nq_text_append(&words, " to look for more");
        } else if (trace->nodes[last->node].has_children) {
            nq_text_append(&words, ": nothing is left to try in row %d", last->step.square.row);
        } else {
            nq_text_append(&words, ": row %d has no safe square", last->step.square.row);
        }
    }
    return words;
}

nq_text nq_node_name(const nq_trace *trace, int node) {
    const nq_square queen = trace->nodes[node].queen;
    nq_text name =
        node == 0 ? (nq_text){"start"} : nq_format_text("(%d,%d)", queen.row, queen.column);
    if (nq_node_is_cut(trace, &trace->nodes[node])) nq_text_append(&name, " ...");
    return name;
}

nq_text nq_node_outcome(const nq_trace *trace, int node) {
    const nq_node *at = &trace->nodes[node];
    if (at->solution) return nq_format_text("solution %d", at->solution);
    return at->has_children || nq_node_is_cut(trace, at) ? (nq_text){""} : (nq_text){"dead end"};
}

static nq_text ending_words(const nq_trace *trace) {
    const int found = trace->solution_count;
    const char *plural = nq_plural((uint64_t)found);
    if (trace->ending == NQ_TRACE_CUT) {
        return nq_format_text("Cut after %d step%s, with %d solution%s so far", trace->event_count,
                              nq_plural((uint64_t)trace->event_count), found, plural);
    }
    if (trace->ending == NQ_TRACE_ENOUGH) return nq_format_text("Stopped at solution %d", found);
    if (found > 0) return nq_format_text("The whole search: %d solution%s", found, plural);
    return nq_no_solution_note(trace->problem);
}

nq_text nq_trace_summary(const nq_trace *trace) {
    uint64_t refused = 0;
    uint64_t taken_back = 0;
    const uint64_t placed = (uint64_t)trace->node_count - 1;
    for (int i = 0; i < trace->event_count; i++) refused += nq_is_refusal(&trace->events[i]);
    for (int i = 0; i < trace->node_count; i++) taken_back += trace->nodes[i].taken_back;
    nq_text words = ending_words(trace);
    nq_text_append(
        &words, ". %" PRIu64 " square%s tried, %" PRIu64 " queen%s placed, %" PRIu64 " taken back.",
        refused + placed, nq_plural(refused + placed), placed, nq_plural(placed), taken_back);
    return words;
}

/* A line for each step, indented by the queens that the search has placed. */

bool nq_write_trace_text(const nq_trace *trace, nq_writer *writer) {
    for (int i = 0; i < trace->event_count && !writer->failed; i++) {
        const nq_event *event = &trace->events[i];
        const bool places = !event->solution && event->step.action == NQ_PLACE;
        for (int level = places; level < trace->nodes[event->node].depth; level++)
            nq_write_text(writer, "  ");
        nq_write_format(writer, "%s\n", nq_event_words(trace, i).text);
    }
    nq_write_format(writer, "%s\n", nq_trace_summary(trace).text);
    return true;
}
