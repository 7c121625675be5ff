/* The position of a board whose lines fit a machine word. */
#include "fast/attacks.h"
#include "fast/position.h"
#include "fast/processor.h"

#include <float.h>

enum { MAX_N = NQ_NARROW_MAX_N, ROWS = 0, COLUMNS = 1 };

/* The rows, or the columns, that still need a queen. */
typedef struct {
    uint64_t open[MAX_N];
    uint8_t number[MAX_N];
} line_list;

typedef struct {
    line_list sides[2];
    uint64_t branch_squares;
} level;

typedef struct {
    int n, unfilled;
    const float *factors;
    level empty_board;
    uint64_t attacks[MAX_N][2 * MAX_N]; /* by the queen's place, then MAX_N + signed distance */
    level levels[];                     /* by the number of unfilled rows */
} narrow;

static size_t bytes(int n) {
    return sizeof(narrow) + (size_t)(n + 1) * sizeof(level);
}

static void init(void *position, const nqsat_problem *problem, const float *factors) {
    narrow *board = position;
    const int n = board->n = problem->n;
    board->factors = factors;
    board->empty_board = (level){0};
    line_list *sides = board->empty_board.sides;
    for (int i = 0; i < n; i++) {
        sides[ROWS].number[i] = sides[COLUMNS].number[i] = (uint8_t)i;
        sides[ROWS].open[i] = nq_unblocked_mask(problem, i);
        for (int column = 0; column < n; column++)
            sides[COLUMNS].open[column] |= (sides[ROWS].open[i] >> column & 1) << i;
        board->attacks[i][MAX_N] = 0;
        for (int distance = 1; distance < n; distance++)
            board->attacks[i][MAX_N + distance] = board->attacks[i][MAX_N - distance] =
                nq_attack_mask(problem, i, distance);
    }
}

/* Copies the lines but the queen's own, without what she attacks. She stands on line `own` at
 * `place`. Returns the number of a line that ran empty, or NQ_NO_LINE. */
NQ_SPECIALISED int strike(const narrow *board, int side, int own, int place, level *child) {
    const line_list *from = &board->levels[board->unfilled + 1].sides[side];
    line_list *to = &child->sides[side];
    const uint64_t *attacks = &board->attacks[place][MAX_N - own];
    const int count = board->unfilled + 1;
    for (int i = 0, kept = 0; i < count; i++) {
        const uint8_t number = from->number[i];
        const uint64_t open = from->open[i] & ~attacks[number];
        if (!open) return number;
        to->open[kept] = open;
        to->number[kept] = number;
        kept += number != own;
    }
    return NQ_NO_LINE;
}

/* Returns a line that ran empty, which leaves the new level unfinished, or NQ_NO_LINE. */
NQ_SPECIALISED int descend(narrow *board, nq_square queen) {
    level *child = &board->levels[--board->unfilled];
    const int row = strike(board, ROWS, queen.row, queen.column, child);
    if (row != NQ_NO_LINE) return row;
    const int column = strike(board, COLUMNS, queen.column, queen.row, child);
    return column == NQ_NO_LINE ? NQ_NO_LINE : board->n + column;
}

NQ_SPECIALISED nq_branch choose(narrow *board) {
    level *here = &board->levels[board->unfilled];
    nq_branch best = NQ_FULL_BOARD;
    float best_score = FLT_MAX;
    for (int side = ROWS; side <= COLUMNS; side++) {
        const line_list *lines = &here->sides[side];
        for (int i = 0; i < board->unfilled; i++) {
            const int line = side * board->n + lines->number[i];
            const int size = __builtin_popcountll(lines->open[i]);
            const float score = nq_line_score(size, board->factors[line]);
            if (score >= best_score) continue;
            best_score = score;
            best = (nq_branch){line, size};
            here->branch_squares = lines->open[i];
        }
    }
    return best;
}

static bool is_open(const narrow *board, nq_square square) {
    const line_list *rows = &board->levels[board->unfilled].sides[ROWS];
    int i = 0;
    while (rows->number[i] != square.row) i++;
    return rows->open[i] >> square.column & 1;
}

static nq_branch load(void *position, const int *columns, const nq_deadline *deadline) {
    (void)deadline;
    narrow *board = position;
    board->unfilled = board->n;
    board->levels[board->n] = board->empty_board;
    for (int row = 0; row < board->n; row++) {
        const nq_square queen = {row, columns[row]};
        if (queen.column == NQ_NO_QUEEN) continue;
        if (!is_open(board, queen) || descend(board, queen) != NQ_NO_LINE) return NQ_DEAD_END;
    }
    return choose(board);
}

static nq_square square(const void *position, int line, int index) {
    const narrow *board = position;
    uint64_t squares = board->levels[board->unfilled].branch_squares;
    for (; index > 0; index--) squares &= squares - 1;
    const int place = __builtin_ctzll(squares);
    return line < board->n ? (nq_square){line, place} : (nq_square){place, line - board->n};
}

NQ_SPECIALISED nq_branch place(void *position, nq_square queen) {
    const int emptied = descend(position, queen);
    return emptied == NQ_NO_LINE ? choose(position) : (nq_branch){emptied, 0};
}

static nq_branch place_portably(void *position, nq_square queen) {
    return place(position, queen);
}

static void lift(void *position, nq_square last_queen) {
    (void)last_queen;
    ((narrow *)position)->unfilled++;
}

#if NQ_X86
__attribute__((target("popcnt"))) static nq_branch place_with_popcnt(void *position,
                                                                     nq_square queen) {
    return place(position, queen);
}
#endif

const nq_position_kind *nq_narrow_position(void) {
#if NQ_X86
    static const nq_position_kind with_popcnt = {bytes, init, load, square, place_with_popcnt,
                                                 lift};
    if (NQ_CPU_HAS("popcnt")) return &with_popcnt;
#endif
    static const nq_position_kind portable = {bytes, init, load, square, place_portably, lift};
    return &portable;
}
