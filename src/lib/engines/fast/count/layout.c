#include "lib/engines/fast/count/layout.h"

#include "lib/engines/fast/attacks.h"

#include <string.h>

/* Trees over fewer rows end too soon to be worth a look at the deadline. */
enum { ROWS_WORTH_A_POLL = 14 };

bool nq_layout_start(const nqsat_problem *problem, nq_layout_rules *rules, nq_layout *layout) {
    const int n = problem->n;
    rules->problem = problem;
    memset(rules->spared, 0, sizeof rules->spared);
    *layout = (nq_layout){{0}, (uint32_t)nq_low_bits(n), (uint32_t)nq_low_bits(n)};
    for (int i = 0; i < n; i++) {
        layout->open[i] = (uint32_t)nq_unblocked_mask(problem, i);
        uint32_t *spared = &rules->spared[i][NQ_LANE_BITS];
        spared[0] = 1U << i;
        for (int distance = 1; distance < n; distance++)
            spared[distance] = spared[-distance] = ~(uint32_t)nq_attack_mask(problem, i, distance);
    }
    for (nq_square queen = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(&problem->queens, &queen);)
        if (!nq_layout_place(rules, layout, queen)) return false;
    return true;
}

bool nq_layout_place(const nq_layout_rules *rules, nq_layout *layout, nq_square queen) {
    if (!(layout->open[queen.row] >> queen.column & 1)) return false;
    const uint32_t *spared = &rules->spared[queen.column][NQ_LANE_BITS - queen.row];
    for (int row = 0; row < NQ_LANE_BITS; row++) layout->open[row] &= spared[row];
    layout->free_rows &= ~(1U << queen.row);
    layout->free_columns &= ~(1U << queen.column);
    return true;
}

static bool place_orbit(const nq_layout_rules *rules, nq_layout *layout, nq_square queen,
                        nq_symmetry symmetry) {
    nq_square image = queen;
    do {
        if (!nq_layout_place(rules, layout, image)) return false;
        image = nq_square_image(symmetry, rules->problem->n, image);
    } while (image.row != queen.row || image.column != queen.column);
    return true;
}

/* The queens so far map onto themselves. */
static uint64_t count_by_orbits(const nq_layout_rules *rules, const nq_layout *layout,
                                nq_symmetry symmetry, const nq_deadline *deadline) {
    if (!layout->free_rows) return 1;
    if (__builtin_popcount(layout->free_rows) >= ROWS_WORTH_A_POLL && nq_deadline_passed(deadline))
        return 0;
    const int row = __builtin_ctz(layout->free_rows);
    uint64_t count = 0;
    for (uint32_t untried = layout->open[row]; untried; untried &= untried - 1) {
        nq_layout child = *layout;
        if (place_orbit(rules, &child, (nq_square){row, __builtin_ctz(untried)}, symmetry))
            count += count_by_orbits(rules, &child, symmetry, deadline);
    }
    return count;
}

uint64_t nq_layout_count_fixed(const nq_layout_rules *rules, const nq_layout *layout,
                               nq_symmetry symmetry, const nq_deadline *deadline) {
    nq_layout closed = *layout;
    for (int row = 0; row < rules->problem->n; row++) {
        if (layout->free_rows >> row & 1) continue;
        const nq_square queen = {row, __builtin_ctz(layout->open[row])};
        if (!place_orbit(rules, &closed, queen, symmetry)) return 0;
    }
    return count_by_orbits(rules, &closed, symmetry, deadline);
}

void nq_layout_to_task(const nq_layout_rules *rules, const nq_layout *layout, int first_column,
                       nq_kernel_task *task) {
    task->n = rules->problem->n;
    task->rules = rules->problem->rules;
    task->free_columns = layout->free_columns >> first_column;
    task->row_count = 0;
    for (uint32_t rows = layout->free_rows; rows; rows &= rows - 1) {
        const int row = task->rows[task->row_count] = __builtin_ctz(rows);
        task->allowed[task->row_count++] = layout->open[row] >> first_column;
    }
}
