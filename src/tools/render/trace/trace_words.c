#include "tools/render/trace/trace_words.h"

#include "lib/engines/reference/rules.h"
#include "tools/render/boards/caption.h"
#include "tools/render/trace/trace.h"

#include <inttypes.h>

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
    nq_text words = {""};
    nq_text_append(&words, "%s (%d,%d)", verbs[step.action], step.square.row, step.square.column);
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
    nq_text name = {""};
    if (node == 0) {
        nq_text_append(&name, "start");
    } else {
        nq_text_append(&name, "(%d,%d)", queen.row, queen.column);
    }
    if (nq_node_is_cut(trace, &trace->nodes[node])) nq_text_append(&name, " ...");
    return name;
}

nq_text nq_node_outcome(const nq_trace *trace, int node) {
    const nq_node *at = &trace->nodes[node];
    nq_text outcome = {""};
    if (at->solution) {
        nq_text_append(&outcome, "solution %d", at->solution);
    } else if (!at->has_children && !nq_node_is_cut(trace, at)) {
        nq_text_append(&outcome, "dead end");
    }
    return outcome;
}

static nq_text ending_words(const nq_trace *trace) {
    const int found = trace->solution_count;
    const char *plural = nq_plural((uint64_t)found);
    nq_text words = {""};
    if (trace->ending == NQ_TRACE_CUT) {
        nq_text_append(&words, "Cut after %d step%s, with %d solution%s so far", trace->event_count,
                       nq_plural((uint64_t)trace->event_count), found, plural);
    } else if (trace->ending == NQ_TRACE_ENOUGH) {
        nq_text_append(&words, "Stopped at solution %d", found);
    } else if (found > 0) {
        nq_text_append(&words, "The whole search: %d solution%s", found, plural);
    } else {
        words = nq_no_solution_note(trace->problem);
    }
    return words;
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
