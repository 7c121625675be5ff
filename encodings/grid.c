#include "encodings/grid.h"

#include <stdlib.h>

enum { ROWS_BETWEEN_CLOCK_READS = 64, CELLS_PER_RUN = 32 };

nq_grid nq_whole_grid(const nqsat_problem *problem) {
    const int n = problem->n;
    return (nq_grid){.problem = problem, .variable_count = n * n, .side = n};
}

bool nq_grid_init(nq_grid *grid, const nqsat_problem *problem, nq_budget *budget) {
    const size_t n = (size_t)problem->n;
    *grid = (nq_grid){.problem = problem, .budget = budget, .rows = calloc(4 * n, sizeof(int))};
    if (!grid->rows) return false;
    grid->columns = grid->rows + n;
    grid->row_places = grid->rows + 2 * n;
    grid->column_places = grid->rows + 3 * n;
    return true;
}

void nq_grid_free(nq_grid *grid) {
    free(grid->rows);
    nq_release(grid->budget, grid->variables);
    *grid = (nq_grid){0};
}

static void list_open_lines(const bool *taken, int n, int *lines, int *places) {
    int count = 0;
    for (int line = 0; line < n; line++) {
        places[line] = taken[line] ? -1 : count;
        if (!taken[line]) lines[count++] = line;
    }
}

static size_t cell_count(const nq_grid *grid) {
    return (size_t)grid->side * (size_t)grid->side;
}

nqsat_status nq_grid_number(nq_grid *grid, const nq_position *position,
                            const nq_deadline *deadline) {
    const int n = grid->problem->n;
    list_open_lines(position->taken[NQ_ROWS], n, grid->rows, grid->row_places);
    list_open_lines(position->taken[NQ_COLUMNS], n, grid->columns, grid->column_places);
    grid->side = position->open_rows;
    grid->variable_count = 0;
    int *cell =
        nq_grow(grid->budget, grid->variables, &grid->capacity, cell_count(grid), sizeof(int));
    if (!cell) return NQSAT_NO_MEMORY;
    grid->variables = cell;
    for (int i = 0; i < grid->side; i++) {
        if (i % ROWS_BETWEEN_CLOCK_READS == 0 && nq_deadline_passed(deadline)) return NQSAT_STOPPED;
        for (int j = 0; j < grid->side; j++) {
            const bool open =
                nq_position_is_open(position, (nq_square){grid->rows[i], grid->columns[j]});
            grid->variable_count += open;
            *cell++ = open ? grid->variable_count : 0;
        }
    }
    return NQSAT_OK;
}

/* Renumbers the open squares among `size` cells, from `*last` + 1 on. */
static void renumber_run(int *cells, size_t size, nq_random *random, int *last) {
    uint8_t order[CELLS_PER_RUN];
    size_t open = 0;
    for (size_t i = 0; i < size; i++) {
        order[open] = (uint8_t)i;
        open += cells[i] != 0;
    }
    nq_shuffle(random, order, open, sizeof *order);
    for (size_t i = 0; i < open; i++) cells[order[i]] = ++*last;
}

/* Neighbours keep numbers that are close. A solver then finds them in the same cache lines, which
 * saves it a third of its time on a large board. */
bool nq_grid_shuffle(nq_grid *grid, nq_random *random) {
    const size_t cells = cell_count(grid);
    const size_t runs = (cells + CELLS_PER_RUN - 1) / CELLS_PER_RUN;
    size_t *starts = nq_allocate(grid->budget, runs, sizeof *starts);
    if (!starts) return false;
    for (size_t i = 0; i < runs; i++) starts[i] = i * CELLS_PER_RUN;
    nq_shuffle(random, starts, runs, sizeof *starts);
    int last = 0;
    for (size_t i = 0; i < runs; i++) {
        const size_t size = cells - starts[i] < CELLS_PER_RUN ? cells - starts[i] : CELLS_PER_RUN;
        renumber_run(grid->variables + starts[i], size, random, &last);
    }
    nq_release(grid->budget, starts);
    return true;
}

static bool is_empty(const nq_grid *grid, int first, int step) {
    for (int i = 0; i < grid->side; i++)
        if (grid->variables[first + i * step]) return false;
    return true;
}

bool nq_grid_has_empty_line(const nq_grid *grid) {
    for (int i = 0; i < grid->side; i++)
        if (is_empty(grid, i * grid->side, 1) || is_empty(grid, i, grid->side)) return true;
    return false;
}
