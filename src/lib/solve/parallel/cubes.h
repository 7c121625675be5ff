/* Splitting a problem into cubes: positions with a few more queens, which share its solutions
 * among them. The split depends on the problem and the `nq_split` alone. */
#ifndef NQ_SOLVE_PARALLEL_CUBES_H
#define NQ_SOLVE_PARALLEL_CUBES_H

#include "encodings/position.h"
#include "lib/base/deadline.h"
#include "lib/base/memory.h"
#include "lib/board/symmetry.h"

enum {
    NQ_LEAST_OPEN_ROWS = 8, /* in any cube: a deeper split is backtracking under another name */
    NQ_MOST_ROWS_TO_SPLIT_BLINDLY = 20, /* with more, most cubes would hold no solution */
    NQ_MOST_CUBE_QUEENS = 12,
    NQ_AMPLE_CUBES = 1 << 17
};

typedef struct {
    struct {
        int16_t row, column; /* a large problem is not split */
    } queens[NQ_MOST_CUBE_QUEENS];
    uint8_t queen_count;
    uint8_t images;     /* the symmetries that give the cubes for which this one stands */
    uint8_t stabiliser; /* under these, a solution may have an image that is found too */
} nq_cube;

typedef struct {
    nq_symmetries group; /* of the problem */
    bool skip_images;    /* keep one cube of each class under the group */
    bool lean_to_middle; /* never for a split that is stored, whose cubes must not change */
    int open_rows;       /* a cube with no more than these is small enough */
    double most_cubes;
} nq_split;

typedef struct {
    nq_cube *cubes;
    size_t count, capacity;
} nq_cube_list;

/* Fails with a status and no message. The caller releases `list->cubes` in either case. */
nqsat_status nq_split_problem(const nqsat_problem *problem, const nq_split *split,
                              nq_budget *budget, const nq_deadline *deadline, nq_cube_list *list);

/* The open row or column to branch on. On a small position it has the fewest open squares.
 * Leaning accepts a square or two more for a line near the middle, which saves a tenth of the work.
 */
nq_line nq_branching_line(const nq_position *position, bool lean_to_middle);

static inline nq_square nq_cube_queen(const nq_cube *cube, size_t index) {
    return (nq_square){cube->queens[index].row, cube->queens[index].column};
}

#endif
