/* The sat engine. Blocking clauses slow a solver as they pile up, so an enumeration is split until
 * few rows are open, and each part gets a fresh solver. */
#include "solve/conquer.h"
#include "solve/cubes.h"
#include "solve/engine.h"
#include "solve/sat_search.h"
#include "solve/size_check.h"

#include <string.h>

typedef struct {
    nq_sat_search *search;
    nq_position *position;
    nq_board_fn *emit;
    void *user;
} descent;

static nqsat_status descend(const descent *walk, const int *guide);

static nqsat_status descend_through(const descent *walk, nq_square square, const int *guide) {
    nq_position_place(walk->position, square);
    NQ_TRY(descend(walk, guide));
    nq_position_lift(walk->position, square);
    return NQSAT_OK;
}

/* Where a solution crosses the line, or -1. */
static int place_on(nq_line line, const int *columns, int n) {
    if (line.family == NQ_ROWS) return columns[line.index];
    for (int row = 0; row < n; row++)
        if (columns[row] == line.index) return row;
    return -1;
}

/* Replaces a solution by its least image that the position allows, so that a search for least
 * images starts among them. */
static void turn_to_least(const nq_position *position, int *columns) {
    const nqsat_problem *problem = position->problem;
    if ((size_t)position->open_rows + problem->queens.count != (size_t)problem->n) return;
    int least[NQSAT_MAX_N];
    int scratch[NQSAT_MAX_N];
    nq_least_image(nq_problem_symmetries(problem), problem->n, columns, least, scratch);
    memcpy(columns, least, (size_t)problem->n * sizeof *columns);
}

/* A large position is split only once PicoSAT has found a solution in it. That `guide` leads the
 * way down, so no time is lost in parts without solutions. */
static nqsat_status descend(const descent *walk, const int *guide) {
    const nq_position *position = walk->position;
    const int n = position->problem->n;
    if (position->open_rows <= NQ_LEAST_OPEN_ROWS)
        return nq_sat_find_all(walk->search, position, walk->emit, walk->user);
    if (nq_deadline_passed(walk->search->deadline)) return NQSAT_STOPPED;
    if (!guide && position->open_rows > NQ_MOST_ROWS_TO_SPLIT_BLINDLY) {
        bool found = false;
        NQ_TRY(nq_sat_find(walk->search, position, &found));
        if (!found) return NQSAT_OK;
        if (walk->search->options->unique) turn_to_least(position, walk->search->columns);
        guide = walk->search->columns;
    }
    const nq_line line = nq_branching_line(position);
    const int first = guide ? place_on(line, guide, n) : -1;
    if (first >= 0 && nq_position_is_open(position, nq_square_along(line, first)))
        NQ_TRY(descend_through(walk, nq_square_along(line, first), guide));
    for (int place = 0; place < n; place++)
        if (place != first && nq_position_is_open(position, nq_square_along(line, place)))
            NQ_TRY(descend_through(walk, nq_square_along(line, place), NULL));
    return NQSAT_OK;
}

static void *create_searcher(nq_job *job, const nq_deadline *deadline) {
    return nq_sat_search_new(job, deadline);
}

static void destroy_searcher(nq_job *job, void *search) {
    nq_sat_search_free(job, search);
}

static nqsat_status enumerate_cube(void *search, nq_position *position, nq_board_fn *emit,
                                   void *user) {
    return descend(&(descent){search, position, emit, user}, NULL);
}

static const nq_conqueror conqueror = {create_searcher, destroy_searcher, enumerate_cube};

static nqsat_status check_size(nq_job *job) {
    nq_position position;
    if (!nq_position_init(&position, job->problem)) return NQSAT_NO_MEMORY;
    const nqsat_status status = nq_check_solver_size(job, &position);
    nq_position_free(&position);
    return status;
}

static nqsat_status enumerate(nq_job *job, nq_board_fn *take, void *user) {
    NQ_TRY(check_size(job));
    return nq_conquer(job, &conqueror, take, user);
}

static nqsat_status count_in_units(nq_job *job) {
    NQ_TRY(check_size(job));
    return nq_conquer_counting(job, &conqueror);
}

static nqsat_status find_in(nq_job *job, const nq_position *position, nq_board_fn *take,
                            void *user) {
    NQ_TRY(nq_check_solver_size(job, position));
    nq_sat_search *search = nq_sat_search_new(job, &job->deadline);
    if (!search) return NQSAT_NO_MEMORY;
    bool found = false;
    nqsat_status status = nq_sat_find(search, position, &found);
    if (found) status = take(search->columns, user);
    nq_sat_search_free(job, search);
    return status;
}

static nqsat_status find_one(nq_job *job, nq_board_fn *take, void *user) {
    nq_position position;
    if (!nq_position_init(&position, job->problem)) return NQSAT_NO_MEMORY;
    const nqsat_status status = find_in(job, &position, take, user);
    nq_position_free(&position);
    return status;
}

const nq_engine nq_sat_engine = {
    .name = "sat", .find_one = find_one, .enumerate = enumerate, .count_in_units = count_in_units};
