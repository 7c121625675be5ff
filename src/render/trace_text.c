/* A line for each step, indented by the queens that the search has placed. */
#include "render/trace_formats.h"
#include "render/trace_words.h"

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
