#include "solve/conquer.h"

#include "base/random.h"
#include "solve/collector.h"
#include "solve/cubes.h"
#include "solve/pool.h"

#include <stdlib.h>

/* A smaller cube is done so soon that handing it to a thread would show. */
enum { OPEN_ROWS_OF_A_UNIT = 10 };

typedef struct {
    nq_job *job;
    const nq_conqueror *conqueror;
    nq_symmetries group;
    nq_cube_list list;
    nq_board_fn *take;
    void *user;
} conquest;

typedef struct {
    const conquest *shared;
    const nq_deadline *deadline;
    nq_position position;
    void *searcher;
} worker;

static void dismiss(void *user, void *hired) {
    const conquest *shared = user;
    worker *self = hired;
    if (self->searcher) shared->conqueror->destroy(shared->job, self->searcher);
    nq_position_free(&self->position);
    free(self);
}

static void *hire(void *user, const nq_deadline *deadline) {
    const conquest *shared = user;
    worker *self = malloc(sizeof *self);
    if (!self) return NULL;
    *self = (worker){.shared = shared, .deadline = deadline};
    if (nq_position_init(&self->position, shared->job->problem))
        self->searcher = shared->conqueror->create(shared->job, deadline);
    if (self->searcher) return self;
    dismiss(user, self);
    return NULL;
}

static nqsat_status work(void *hired, size_t unit, nq_board_fn *emit, void *emit_user) {
    worker *self = hired;
    if (nq_deadline_passed(self->deadline)) return NQSAT_STOPPED;
    const nq_cube *cube = &self->shared->list.cubes[unit];
    for (size_t i = 0; i < cube->queen_count; i++)
        nq_position_place(&self->position, nq_cube_queen(cube, i));
    NQ_TRY(self->shared->conqueror->enumerate(self->searcher, &self->position, emit, emit_user));
    for (size_t i = 0; i < cube->queen_count; i++)
        nq_position_lift(&self->position, nq_cube_queen(cube, i));
    return NQSAT_OK;
}

/* The boards of one class are all found in cubes with one stabiliser, which relates them. */
static nqsat_status take_class(const conquest *shared, const nq_cube *cube, const int *columns) {
    const int n = shared->job->problem->n;
    int least[NQSAT_MAX_N];
    int scratch[NQSAT_MAX_N];
    NQ_TRY(nq_check_board(shared->job, columns));
    if (!nq_is_least_image(cube->stabiliser, n, columns, scratch)) return NQSAT_OK;
    nq_least_image(shared->group, n, columns, least, scratch);
    return shared->take(least, shared->user);
}

static nqsat_status take_images(void *user, size_t unit, const int *columns) {
    const conquest *shared = user;
    const nq_cube *cube = &shared->list.cubes[unit];
    if (shared->job->options->unique) return take_class(shared, cube, columns);
    NQ_TRY(shared->take(columns, shared->user));
    int image[NQSAT_MAX_N];
    for (nq_symmetry symmetry = 1; symmetry < NQ_SYMMETRY_COUNT; symmetry++) {
        if (!nq_symmetries_have(cube->images, symmetry)) continue;
        nq_board_image(symmetry, shared->job->problem->n, columns, image);
        NQ_TRY(shared->take(image, shared->user));
    }
    return NQSAT_OK;
}

/* In random order, the cubes done are a fair sample of those to come, as a time estimate needs. */
static void shuffle_cubes(nq_cube_list *list, uint64_t seed) {
    nq_random random = {seed};
    for (size_t left = list->count; left > 1; left--) {
        nq_cube *drawn = &list->cubes[nq_random_below(&random, (uint32_t)left)];
        const nq_cube held = *drawn;
        *drawn = list->cubes[left - 1];
        list->cubes[left - 1] = held;
    }
}

nqsat_status nq_conquer(nq_job *job, const nq_conqueror *conqueror, nq_board_fn *take, void *user) {
    const nqsat_problem *problem = job->problem;
    conquest shared = {job, conqueror, nq_problem_symmetries(problem), {0}, take, user};
    const bool small = (size_t)problem->n <= problem->queens.count + NQ_MOST_ROWS_TO_SPLIT_BLINDLY;
    const nq_split split = {.group = shared.group,
                            .skip_images = small,
                            .open_rows = small ? OPEN_ROWS_OF_A_UNIT : problem->n,
                            .most_cubes = NQ_AMPLE_CUBES};
    nqsat_status status =
        nq_split_problem(problem, &split, &job->budget, &job->deadline, &shared.list);
    if (status == NQSAT_OK) {
        shuffle_cubes(&shared.list, job->options->seed);
        nq_result_tally(job->result, "work units", shared.list.count);
        status = nq_run_pool(job, &(nq_pool_task){.unit_count = shared.list.count,
                                                  .threads = nq_job_threads(job),
                                                  .user = &shared,
                                                  .hire = hire,
                                                  .dismiss = dismiss,
                                                  .take = take_images,
                                                  .work = work});
    }
    nq_release(&job->budget, shared.list.cubes);
    return status;
}
