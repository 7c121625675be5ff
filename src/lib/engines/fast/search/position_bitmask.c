/* The position of a board whose lines fit a machine word. A move treats all lines alike, filled or
 * not, in loops without a branch that the compiler turns into vector code. */
#include "lib/engines/fast/attacks.h"
#include "lib/engines/fast/search/diagonals.h"
#include "lib/engines/fast/search/position.h"

#include <string.h>

enum {
    MAX_N = NQ_BITMASK_MAX_N,
    MAX_LINES = 2 * MAX_N, /* a power of two */
    UNFILLED = INT32_MIN,
    FILLED = INT32_MAX
};

typedef struct {
    int n, depth;
    const float *factors;
    bool watches_diagonals;
    nq_diagonals held;                 /* while they are watched */
    int32_t floors[MAX_LINES];         /* under each line's key: UNFILLED or FILLED */
    uint64_t spared[MAX_N][2 * MAX_N]; /* by the queen's place, then MAX_N + signed distance */
    uint64_t *levels; /* by depth, the open squares of each line; a filled one keeps its queen's */
    uint64_t storage[];
} bitmask_board;

static size_t bytes(int n) {
    const size_t level = 2 * (size_t)nq_first_column_line(n) * sizeof(uint64_t);
    return sizeof(bitmask_board) + NQ_CACHE_LINE + (size_t)(n + 1) * level;
}

NQ_SPECIALISED uint64_t *open_squares(const bitmask_board *board) {
    return board->levels + (ptrdiff_t)board->depth * 2 * nq_first_column_line(board->n);
}

static void init(void *position, const nqsat_problem *problem, const float *factors) {
    bitmask_board *board = position;
    const int n = problem->n;
    memset(board, 0, bytes(n));
    board->n = n;
    board->factors = factors;
    board->levels = nq_align_to_cache_line(board->storage);
    uint64_t *rows = board->levels, *columns = rows + nq_first_column_line(n);
    for (int i = 0; i < n; i++) {
        rows[i] = nq_unblocked_mask(problem, i);
        for (int column = 0; column < n; column++) columns[column] |= (rows[i] >> column & 1) << i;
        uint64_t *spared = &board->spared[i][MAX_N];
        spared[0] = (uint64_t)1 << i;
        for (int distance = 1; distance < n; distance++)
            spared[distance] = spared[-distance] = ~nq_attack_mask(problem, i, distance);
    }
    board->watches_diagonals = nq_diagonals_are_scarce(rows, n);
}

/* Puts the queen down, or takes her off again. */
NQ_SPECIALISED void mark(bitmask_board *board, nq_square queen, int32_t floor) {
    board->floors[queen.row] = board->floors[nq_first_column_line(board->n) + queen.column] = floor;
    if (!board->watches_diagonals) return;
    board->held.rising ^= (uint64_t)1 << (queen.row + queen.column);
    board->held.falling ^= (uint64_t)1 << (queen.column - queen.row + board->n - 1);
}

NQ_SPECIALISED void strike(uint64_t *restrict to, const uint64_t *restrict from,
                           const uint64_t *restrict spared, int lines) {
    for (int i = 0; i < lines; i++) to[i] = from[i] & spared[i];
}

NQ_SPECIALISED void descend(bitmask_board *board, nq_square queen) {
    const int side = nq_first_column_line(board->n);
    const uint64_t *from = open_squares(board);
    board->depth++;
    uint64_t *to = open_squares(board);
    strike(to, from, &board->spared[queen.column][MAX_N - queen.row], side);
    strike(to + side, from + side, &board->spared[queen.row][MAX_N - queen.column], side);
    mark(board, queen, FILLED);
}

/* A score's bits order like the score, but that the negative ones are reversed. With the line in
 * the lowest bits of this key, one minimum finds both the best score and its line. */
NQ_SPECIALISED int32_t least_key(const bitmask_board *board) {
    const uint64_t *open = open_squares(board);
    const int lines = 2 * nq_first_column_line(board->n);
    int32_t sizes[MAX_LINES], least = FILLED;
    for (int line = 0; line < lines; line++) sizes[line] = __builtin_popcountll(open[line]);
    for (int line = 0; line < lines; line++) {
        const union {
            float value;
            int32_t bits;
        } score = {nq_line_score(sizes[line], board->factors[line])};
        const int32_t tagged = (score.bits & -MAX_LINES) | line, floor = board->floors[line];
        const int32_t key = tagged > floor ? tagged : floor;
        least = key < least ? key : least;
    }
    return least;
}

NQ_SPECIALISED bool lacks_diagonals(const bitmask_board *board) {
    const nq_diagonals live = nq_diagonals_through(open_squares(board), board->n);
    return !nq_diagonals_suffice(live.rising, board->held.rising, board->n) ||
           !nq_diagonals_suffice(live.falling, board->held.falling, board->n);
}

NQ_SPECIALISED nq_branch choose(const bitmask_board *board) {
    const int32_t key = least_key(board);
    if (key == FILLED) return NQ_FULL_BOARD;
    if (board->watches_diagonals && key >= 0 && lacks_diagonals(board)) return NQ_DEAD_END;
    const int line = key & (MAX_LINES - 1);
    return (nq_branch){line, __builtin_popcountll(open_squares(board)[line])};
}

static nq_branch load(void *position, const int *columns, const nq_deadline *deadline) {
    (void)deadline;
    bitmask_board *board = position;
    const int side = nq_first_column_line(board->n);
    board->depth = 0;
    board->held = (nq_diagonals){0, 0};
    for (int i = 0; i < side; i++)
        board->floors[i] = board->floors[side + i] = i < board->n ? UNFILLED : FILLED;
    for (int row = 0; row < board->n; row++) {
        if (columns[row] == NQ_NO_QUEEN) continue;
        if (!(open_squares(board)[row] >> columns[row] & 1)) return NQ_DEAD_END;
        descend(board, (nq_square){row, columns[row]});
    }
    return choose(board);
}

static nq_square square(const void *position, int line, int index) {
    const bitmask_board *board = position;
    uint64_t squares = open_squares(board)[line];
    for (; index > 0; index--) squares &= squares - 1;
    return nq_square_on_line(board->n, line, __builtin_ctzll(squares));
}

static nq_branch place(void *position, nq_square queen) {
    descend(position, queen);
    return choose(position);
}

static void lift(void *position, nq_square last_queen) {
    bitmask_board *board = position;
    board->depth--;
    mark(board, last_queen, UNFILLED);
}

#if NQ_X86
NQ_TARGET("avx2") static nq_branch place_avx2(void *position, nq_square queen) {
    descend(position, queen);
    return choose(position);
}

NQ_TARGET("avx512vpopcntdq") static nq_branch place_avx512(void *position, nq_square queen) {
    descend(position, queen);
    return choose(position);
}
#endif

const nq_position_kind *nq_bitmask_position(void) {
#if NQ_X86
    static const nq_position_kind avx512 = {bytes, init, load, square, place_avx512, lift};
    static const nq_position_kind avx2 = {bytes, init, load, square, place_avx2, lift};
    if (NQ_CPU_HAS("avx512vpopcntdq")) return &avx512;
    if (NQ_CPU_HAS("avx2")) return &avx2;
#endif
    static const nq_position_kind portable = {bytes, init, load, square, place, lift};
    return &portable;
}
