#include "lib/engines/fast/count/kernel_split.h"

/* Changing any of these changes NQ_SPLIT_VERSION. */
enum {
    FEWEST_ROWS = 13, /* a smaller piece leaves too many lanes idle */
    MOST_ROWS = 17,   /* a larger piece takes too long between checkpoints */
    ENOUGH_PIECES = 4096,
    MOST_PIECES = 1 << 24
};

static int rows_after(const nq_kernel_split *split, const nq_opening *opening) {
    return __builtin_popcount(split->start.free_rows) - opening->queen_count;
}

static uint64_t pieces_of(const nq_kernel_split *split, const nq_opening *opening, int rows) {
    uint64_t pieces = 1;
    for (int left = rows_after(split, opening); left > rows; left--) pieces *= (uint64_t)left;
    return pieces;
}

/* Smaller pieces do not count: they hold little of the work, so they cannot balance it. */
static uint64_t full_size_pieces(const nq_kernel_split *split, int rows) {
    uint64_t pieces = 0;
    for (size_t i = 0; i < split->openings.count; i++)
        if (rows_after(split, &split->openings.items[i]) >= rows)
            pieces += pieces_of(split, &split->openings.items[i], rows);
    return pieces;
}

static int choose_kernel_rows(const nq_kernel_split *split) {
    int rows = __builtin_popcount(split->start.free_rows);
    for (; rows > FEWEST_ROWS; rows--) {
        if (rows <= MOST_ROWS && full_size_pieces(split, rows) >= ENOUGH_PIECES) break;
        if (full_size_pieces(split, rows - 1) > MOST_PIECES) break;
    }
    return rows;
}

bool nq_kernel_split_init(nq_kernel_split *split, const nqsat_problem *problem, nq_budget *budget) {
    *split = (nq_kernel_split){.group = nq_problem_symmetries(problem), .openings.budget = budget};
    if (!nq_layout_start(problem, &split->rules, &split->start)) return true;
    if (!nq_list_openings(&split->rules, &split->start, split->group, &split->openings))
        return false;
    split->kernel_rows = choose_kernel_rows(split);
    split->first_pieces = nq_allocate(budget, split->openings.count, sizeof *split->first_pieces);
    if (!split->first_pieces) return false;
    for (size_t i = 0; i < split->openings.count; i++) {
        split->first_pieces[i] = (uint32_t)split->pieces;
        split->pieces += pieces_of(split, &split->openings.items[i], split->kernel_rows);
    }
    return true;
}

void nq_kernel_split_free(nq_kernel_split *split) {
    nq_release(split->openings.budget, split->openings.items);
    nq_release(split->openings.budget, split->first_pieces);
}

static size_t opening_of(const nq_kernel_split *split, uint64_t index) {
    size_t low = 0, high = split->openings.count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(split->first_pieces[middle] <= index ? &low : &high) = middle;
    }
    return low;
}

bool nq_kernel_split_piece(const nq_kernel_split *split, uint64_t index, nq_piece *piece) {
    const size_t number = opening_of(split, index);
    const nq_opening *opening = &split->openings.items[number];
    const int weight = __builtin_popcount(split->group) / __builtin_popcount(opening->keeping);
    *piece = (nq_piece){split->start, opening->keeping, (unsigned)weight};
    nq_layout *layout = &piece->layout;
    nq_play_opening(&split->rules, opening, layout);
    /* Each digit picks one of the columns that are still free. */
    uint64_t digits = index - split->first_pieces[number];
    for (int left = __builtin_popcount(layout->free_rows); left > split->kernel_rows; left--) {
        uint32_t columns = layout->free_columns;
        for (uint64_t skip = digits % (uint64_t)left; skip > 0; skip--) columns &= columns - 1;
        digits /= (uint64_t)left;
        const nq_square queen = {__builtin_ctz(layout->free_rows), __builtin_ctz(columns)};
        if (!nq_layout_place(&split->rules, layout, queen)) return false;
    }
    return true;
}
