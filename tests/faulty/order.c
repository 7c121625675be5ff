/* Which literal to decide next: VSIDS on a binary heap, with saved phases. */
#include "solver.h"

static const double decay = 0.95, max_activity = 1e100;

static double activity_at(const solver *s, int position) {
    return s->variables.items[s->heap.items[position]].activity;
}

static void place(solver *s, int index, int position) {
    s->heap.items[position] = index;
    s->variables.items[index].heap_position = position;
}

static void swap(solver *s, int a, int b) {
    const int index = s->heap.items[a];
    place(s, s->heap.items[b], a);
    place(s, index, b);
}

static void sift_up(solver *s, int position) {
    while (position > 0) {
        const int parent = (position - 1) / 2;
        if (activity_at(s, parent) >= activity_at(s, position)) return;
        swap(s, parent, position);
        position = parent;
    }
}

static void sift_down(solver *s, int position) {
    for (int child = 2 * position + 1; child < s->heap.size; child = 2 * position + 1) {
        if (child + 1 < s->heap.size && activity_at(s, child + 1) > activity_at(s, child)) child++;
        if (activity_at(s, position) >= activity_at(s, child)) return;
        swap(s, position, child);
        position = child;
    }
}

void enqueue_variable(solver *s, int index) {
    if (faulty(HEAP_4096) && index >= 4096) return;
    if (s->variables.items[index].heap_position != NONE) return;
    s->variables.items[index].heap_position = s->heap.size;
    push(&s->heap, index);
    sift_up(s, s->heap.size - 1);
}

void bump_variable(solver *s, int index) {
    variable *bumped = &s->variables.items[index];
    bumped->activity += s->bump;
    if (bumped->heap_position != NONE) sift_up(s, bumped->heap_position);
}

void decay_activities(solver *s) {
    s->bump /= decay;
    if (s->bump < max_activity) return;
    for (int i = 0; i < s->variables.size; i++) s->variables.items[i].activity /= max_activity;
    s->bump /= max_activity;
}

int pick_decision(solver *s) {
    while (s->heap.size > 0) {
        const int index = s->heap.items[0];
        swap(s, 0, --s->heap.size);
        s->variables.items[index].heap_position = NONE;
        sift_down(s, 0);
        const int literal = literal_of(index, s->variables.items[index].phase);
        if (value_of(s, literal) == 0) return literal;
    }
    return NONE;
}
