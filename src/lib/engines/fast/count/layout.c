/* A piece fits 16-bit lanes if its free columns span at most 16 and the board is no torus. Under
 * the classic rules, a larger piece is made to fit by first placing the queens of its last one to
 * three free columns. Either is done only where the rows have enough open squares for it to pay,
 * and neither changes a share. On empty boards the gain is largest up to n=16, and gone by n=20. */
#include "lib/engines/fast/count/layout.h"

#include "lib/engines/fast/attacks.h"

#include <string.h>

/* A search over fewer rows ends so soon that it need not check the deadline. */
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

/* The open squares that rows need on average for 16-bit lanes to pay, by the columns to fill. Each
 * of those costs about a tenth more work, and leaves smaller tasks, whose lanes idle more.
 * A task has at least as many rows as that average, so NQ_KERNEL_MIN_ROWS must remain of it. */
static const int least_open_squares[] = {6, 7, 9, 10};
enum { MOST_COLUMNS_TO_FILL = sizeof least_open_squares / sizeof *least_open_squares - 1 };

static int first_free_column(const nq_layout *layout) {
    return __builtin_ctz(layout->free_columns);
}

static int last_free_column(const nq_layout *layout) {
    return NQ_LANE_BITS - 1 - __builtin_clz(layout->free_columns);
}

static int columns_to_fill(const nq_layout *layout) {
    return __builtin_popcount(layout->free_columns >> first_free_column(layout) >>
                              NQ_HALF_LANE_BITS);
}

static int mean_open_squares(const nq_layout *layout) {
    int squares = 0;
    for (uint32_t rows = layout->free_rows; rows; rows &= rows - 1)
        squares += __builtin_popcount(layout->open[__builtin_ctz(rows)]);
    return squares / __builtin_popcount(layout->free_rows);
}

static bool suits_16_bit_lanes(nqsat_rules rules, const nq_layout *layout) {
    if (nq_fast_rules_of(rules).diagonals_wrap)
        return false; /* diagonals wrap around the whole board */
    const int columns = columns_to_fill(layout);
    /* Knights' moves keep the tasks too small to split. */
    return columns <= (nq_fast_rules_of(rules).knight_moves ? 0 : MOST_COLUMNS_TO_FILL) &&
           mean_open_squares(layout) >= least_open_squares[columns];
}

static bool run(nq_kernel_fn *kernel, const nq_kernel_job *job, const nq_layout *layout,
                int first_column, uint64_t *count) {
    nq_kernel_task task;
    nq_layout_to_task(job->rules, layout, first_column, &task);
    uint64_t found = 0;
    if (!kernel(&task, job->stacks, job->deadline, &found)) return false;
    *count += found;
    return true;
}

static bool count_in_16_bit_lanes(const nq_kernel_job *job, const nq_layout *layout,
                                  uint64_t *count) {
    if (nq_deadline_passed(job->deadline)) return false;
    if (columns_to_fill(layout) == 0)
        return run(job->kernel.count_16, job, layout, first_free_column(layout), count);
    for (uint32_t rows = layout->free_rows; rows; rows &= rows - 1) {
        nq_layout child = *layout;
        const nq_square queen = {__builtin_ctz(rows), last_free_column(layout)};
        if (nq_layout_place(job->rules, &child, queen) &&
            !count_in_16_bit_lanes(job, &child, count))
            return false;
    }
    return true;
}

bool nq_count_completions(const nq_kernel_job *job, const nq_layout *layout, uint64_t *count) {
    if (job->kernel.count_16 && suits_16_bit_lanes(job->rules->problem->rules, layout))
        return count_in_16_bit_lanes(job, layout, count);
    return run(job->kernel.count_32, job, layout, 0, count);
}
