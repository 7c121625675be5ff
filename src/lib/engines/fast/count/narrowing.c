#include "lib/engines/fast/count/narrowing.h"

#include "lib/engines/fast/attacks.h"

/* The open squares that rows need on average for narrow lanes to pay, by the columns to fill. Each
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
                              NQ_NARROW_LANE_BITS);
}

static int mean_open_squares(const nq_layout *layout) {
    int squares = 0;
    for (uint32_t rows = layout->free_rows; rows; rows &= rows - 1)
        squares += __builtin_popcount(layout->open[__builtin_ctz(rows)]);
    return squares / __builtin_popcount(layout->free_rows);
}

static bool suits_narrow_lanes(nqsat_rules rules, const nq_layout *layout) {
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

static bool count_narrowed(const nq_kernel_job *job, const nq_layout *layout, uint64_t *count) {
    if (nq_deadline_passed(job->deadline)) return false;
    if (columns_to_fill(layout) == 0)
        return run(job->kernel.narrow, job, layout, first_free_column(layout), count);
    for (uint32_t rows = layout->free_rows; rows; rows &= rows - 1) {
        nq_layout child = *layout;
        const nq_square queen = {__builtin_ctz(rows), last_free_column(layout)};
        if (nq_layout_place(job->rules, &child, queen) && !count_narrowed(job, &child, count))
            return false;
    }
    return true;
}

bool nq_count_completions(const nq_kernel_job *job, const nq_layout *layout, uint64_t *count) {
    if (job->kernel.narrow && suits_narrow_lanes(job->rules->problem->rules, layout))
        return count_narrowed(job, layout, count);
    return run(job->kernel.wide, job, layout, 0, count);
}
