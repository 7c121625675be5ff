/* The page: page/trace.html, with each {{slot}} filled in. */
#include "tools/render/boards/svg_card.h"
#include "tools/render/trace/trace.h"
#include "tools/render/trace/tree.h"

#include <string.h>

/* The files under page/, which the build embeds. */
extern const char nq_page_html[], nq_page_css[], nq_page_js[];

enum { TREE_MARGIN = 16, SAMPLE_SIDE = 18 };

static void write_title(const nq_tree *tree) {
    nq_write_escaped_text(tree->svg.writer, nq_problem_title(tree->trace->problem).text);
}

static void write_summary(const nq_tree *tree) {
    nq_write_escaped_text(tree->svg.writer, tree->card.note.text);
}

static void write_ending(const nq_tree *tree) {
    const nq_trace *trace = tree->trace;
    const int count = trace->solution_count;
    const nq_text found = count == 0
                              ? (nq_text){"no solution"}
                              : nq_format_text("%d solution%s", count, nq_plural((uint64_t)count));
    static const char *const before[] = {[NQ_TRACE_WHOLE] = "",
                                         [NQ_TRACE_ENOUGH] = "it stops at ",
                                         [NQ_TRACE_CUT] = "it was cut at --max-steps, with "};
    static const char *const after[] = {
        [NQ_TRACE_WHOLE] = "", [NQ_TRACE_ENOUGH] = ", as asked", [NQ_TRACE_CUT] = " so far"};
    nq_write_format(tree->svg.writer, "The search is over: %s%s%s.", before[trace->ending],
                    found.text, after[trace->ending]);
}

static void write_style(const nq_tree *tree) {
    nq_write_text(tree->svg.writer, "<style>\n");
    nq_write_text(tree->svg.writer, nq_page_css);
    nq_write_text(tree->svg.writer, "</style>");
}

static void write_script(const nq_tree *tree) {
    nq_write_text(tree->svg.writer, "<script type='module'>\n");
    nq_write_text(tree->svg.writer, nq_page_js);
    nq_write_text(tree->svg.writer, "</script>");
}

static void write_board(const nq_tree *tree) {
    const nq_svg *svg = &tree->svg;
    const int side = nq_svg_margin(svg->problem->n) + nq_svg_side(svg->problem->n) + 2;
    nq_write_format(svg->writer, "<svg viewBox='0 0 %d %d' aria-hidden='true'>\n", side, side);
    nq_svg_definitions(svg);
    nq_svg_begin_numbered_board(svg);
    nq_svg_empty_board(svg);
    nq_svg_given_queens(svg);
    nq_write_text(svg->writer, "</g>\n</svg>");
}

static void write_tree(const nq_tree *tree) {
    nq_write_format(tree->svg.writer, "<svg viewBox='%d %d %d %d' aria-hidden='true'>\n",
                    -TREE_MARGIN, -TREE_MARGIN, tree->card.width + 2 * TREE_MARGIN,
                    tree->card.height + 2 * TREE_MARGIN);
    nq_write_tree(tree);
    nq_write_text(tree->svg.writer, "</svg>");
}

static void write_key(const nq_tree *tree) {
    const nq_svg *svg = &tree->svg;
    for (nq_shape shape = NQ_SHAPE_END + 1; shape < NQ_SHAPE_COUNT; shape++) {
        if (!nq_key_has(svg, &tree->card, shape)) continue;
        nq_write_format(svg->writer, "<li><svg width='%d' height='%d' aria-hidden='true'>\n",
                        SAMPLE_SIDE, SAMPLE_SIDE);
        nq_svg_sample(svg, shape, 0, 0, SAMPLE_SIDE);
        nq_write_format(svg->writer, "</svg>%s</li>\n", nq_shape_meaning(shape));
    }
}

static const char *kind_of(const nq_event *event) {
    if (event->solution) return "solution";
    if (nq_is_refusal(event)) return "refuse";
    return event->step.action == NQ_PLACE ? "place" : "back";
}

static void write_steps(const nq_tree *tree) {
    const nq_trace *trace = tree->trace;
    nq_writer *writer = tree->svg.writer;
    for (int i = 0; i < trace->event_count && !writer->failed; i++) {
        const nq_event *event = &trace->events[i];
        nq_write_format(writer, "<li class='%s' data-node='%d'>", kind_of(event), event->node);
        nq_write_escaped_text(writer, nq_event_words(trace, i).text);
        nq_write_text(writer, "</li>\n");
    }
}

static const struct {
    const char *name;
    void (*fill)(const nq_tree *tree);
} slots[] = {
    {"{{title}}", write_title},   {"{{summary}}", write_summary}, {"{{style}}", write_style},
    {"{{script}}", write_script}, {"{{board}}", write_board},     {"{{tree}}", write_tree},
    {"{{key}}", write_key},       {"{{steps}}", write_steps},     {"{{ending}}", write_ending}};

/* Writes the slot or else the character at `text`, and returns what follows it. */
static const char *write_piece(const nq_tree *tree, const char *text) {
    for (size_t i = 0; i < NQ_LENGTH(slots); i++) {
        const size_t length = strlen(slots[i].name);
        if (strncmp(text, slots[i].name, length) != 0) continue;
        slots[i].fill(tree);
        return text + length;
    }
    nq_write_char(tree->svg.writer, *text);
    return text + 1;
}

bool nq_write_trace_html(const nq_trace *trace, nq_writer *writer) {
    nq_tree tree;
    if (!nq_lay_out_tree(trace, writer, &tree)) return false;
    for (const char *text = nq_page_html; *text;) text = write_piece(&tree, text);
    nq_tree_free(&tree);
    return true;
}
