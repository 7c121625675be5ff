#include "tools/render/trace/tree.h"

#include "tools/render/boards/svg_card.h"
#include "tools/render/trace/trace.h"

enum {
    CELL = 12,
    LEAST_SIDE = 88,
    LARGEST_SIDE = 600,
    GAP = 20,
    LINE_HEIGHT = 16,
    EDGE_HEIGHT = 34,
};

static int level_height(const nq_tree *tree) {
    return tree->side + LINE_HEIGHT + EDGE_HEIGHT;
}

/* A parent stands midway between its first child and its last. Returns the number of leaves. */
static int place_nodes(nq_tree *tree) {
    const nq_trace *trace = tree->trace;
    int leaves = 0;
    for (int node = 0; node < trace->node_count; node++)
        tree->lefts[node] = trace->nodes[node].has_children ? -1 : leaves++ * (tree->side + GAP);
    /* Going backwards meets a last child first, and a first child just before its parent. */
    for (int node = trace->node_count - 1; node > 0; node--) {
        const int parent = trace->nodes[node].parent;
        int *left = &tree->lefts[parent];
        if (*left < 0) *left = tree->lefts[node];
        if (parent == node - 1) *left = (*left + tree->lefts[node]) / 2;
    }
    return leaves;
}

bool nq_lay_out_tree(const nq_trace *trace, nq_writer *writer, nq_tree *tree) {
    int side = CELL * trace->problem->n;
    if (side < LEAST_SIDE) side = LEAST_SIDE;
    if (side > LARGEST_SIDE) side = LARGEST_SIDE;
    *tree = (nq_tree){.trace = trace,
                      .svg = nq_svg_for(trace->problem, writer),
                      .card = {.note = nq_trace_summary(trace),
                               .key = {NQ_SHAPE_NEWEST, NQ_SHAPE_REFUSED, NQ_SHAPE_WAY_BACK,
                                       trace->solution_count > 0 ? NQ_SHAPE_WAY_ON : NQ_SHAPE_END}},
                      .side = side,
                      .lefts = nq_allocate(trace->budget, (size_t)trace->node_count, sizeof(int))};
    if (!tree->lefts) return false;
    int depth = 0;
    for (int node = 0; node < trace->node_count; node++)
        if (trace->nodes[node].depth > depth) depth = trace->nodes[node].depth;
    tree->card.width = place_nodes(tree) * (side + GAP) - GAP;
    tree->card.height = depth * level_height(tree) + side + 2 * LINE_HEIGHT + 4;
    return true;
}

void nq_tree_free(nq_tree *tree) {
    nq_release(tree->trace->budget, tree->lefts);
}

static void write_edge(const nq_tree *tree, int index) {
    const nq_node *node = &tree->trace->nodes[index];
    const int to = tree->side / 2;
    const int from = to + tree->lefts[node->parent] - tree->lefts[index];
    const int top = 5 - EDGE_HEIGHT;
    nq_write_format(tree->svg.writer,
                    "<path class='edge' d='M%d %dC%d -6 %d %d %d -1' fill='none' %s%s/>\n", from,
                    top, from, to, top + 5, to,
                    node->leads_to_solution ? "stroke='" NQ_GREEN "' stroke-width='3'"
                                            : "stroke='" NQ_GREY "' stroke-width='1.5'",
                    node->taken_back && !node->leads_to_solution ? " stroke-dasharray='4 3'" : "");
}

static void write_refusal(const nq_tree *tree, int event) {
    const nq_svg *svg = &tree->svg;
    const nq_step step = tree->trace->events[event].step;
    nq_write_format(svg->writer, "<g class='refusal' data-step='%d'><title>", event + 1);
    nq_write_escaped_text(svg->writer, nq_event_words(tree->trace, event).text);
    nq_write_text(svg->writer, "</title>\n");
    if (step.action == NQ_REFUSE_ATTACKED)
        nq_svg_attack_line(svg, step.attacker, step.square, 0.06);
    nq_svg_plain_shape(svg, NQ_SHAPE_REFUSED, step.square);
    nq_svg_end_group(svg);
}

static void write_position(const nq_tree *tree, int index) {
    const nq_trace *trace = tree->trace;
    const nq_node *nodes = trace->nodes;
    nq_svg_begin_board(&tree->svg, 0, 0, tree->side);
    nq_svg_empty_board(&tree->svg);
    for (int event = nodes[index].begin; event < nodes[index].end; event++) {
        const int at = trace->events[event].node;
        if (at != index) {
            event = nodes[at].end; /* past a child */
        } else if (nq_is_refusal(&trace->events[event])) {
            write_refusal(tree, event);
        }
    }
    nq_svg_given_queens(&tree->svg);
    for (int node = index; node > 0; node = nodes[node].parent) {
        nq_svg_shape(&tree->svg, node == index ? NQ_SHAPE_NEWEST : NQ_SHAPE_QUEEN,
                     nodes[node].queen);
    }
    nq_svg_end_group(&tree->svg);
}

static void write_labels(const nq_tree *tree, int index) {
    const nq_text outcome = nq_node_outcome(tree->trace, index);
    const int middle = tree->side / 2;
    nq_write_format(tree->svg.writer, "<text x='%d' y='%d'>%s</text>\n", middle,
                    tree->side + LINE_HEIGHT, nq_node_name(tree->trace, index).text);
    if (!*outcome.text) return;
    nq_write_format(tree->svg.writer, "<text x='%d' y='%d' %s>%s</text>\n", middle,
                    tree->side + 2 * LINE_HEIGHT,
                    tree->trace->nodes[index].solution ? "class='solution' fill='" NQ_GREEN
                                                         "' font-weight='bold'"
                                                       : "class='dead-end' fill='" NQ_RED "'",
                    outcome.text);
}

void nq_write_tree(const nq_tree *tree) {
    nq_writer *writer = tree->svg.writer;
    nq_write_text(writer, "<g font-size='12' text-anchor='middle'>\n");
    for (int index = 0; index < tree->trace->node_count && !writer->failed; index++) {
        nq_write_format(writer, "<g class='node' data-left='%d' transform='translate(%d %d)'>\n",
                        tree->lefts[index], tree->lefts[index],
                        tree->trace->nodes[index].depth * level_height(tree));
        if (index > 0) write_edge(tree, index);
        write_position(tree, index);
        write_labels(tree, index);
        nq_svg_end_group(&tree->svg);
    }
    nq_svg_end_group(&tree->svg);
}

bool nq_write_trace_svg(const nq_trace *trace, nq_writer *writer) {
    nq_tree tree;
    if (!nq_lay_out_tree(trace, writer, &tree)) return false;
    nq_begin_card(&tree.svg, &tree.card);
    nq_write_tree(&tree);
    nq_end_card(&tree.svg);
    nq_tree_free(&tree);
    return true;
}
