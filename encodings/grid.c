#include "encodings/grid.h"

#include <stdlib.h>

enum { ROWS_BETWEEN_CLOCK_READS = 64 };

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

bool nq_grid_shuffle(nq_grid *grid, nq_random *random) {
    const size_t count = (size_t)grid->variable_count;
    int *renamed = nq_allocate(grid->budget, count + 1, sizeof *renamed);
    if (!renamed) return false;
    for (int variable = 0; variable <= grid->variable_count; variable++)
        renamed[variable] = variable;
    nq_shuffle(random, renamed + 1, count, sizeof *renamed);
    for (size_t i = 0; i < cell_count(grid); i++) grid->variables[i] = renamed[grid->variables[i]];
    nq_release(grid->budget, renamed);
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
