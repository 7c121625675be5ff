#include "lib/solve/parallel/pool.h"

#include "lib/base/thread.h"
#include "lib/board/board_list.h"

#include <stdlib.h>

/* How far the threads may run ahead of the calling thread. */
enum { SLOTS_PER_THREAD = 64, BYTES_PER_THREAD = 4 << 20 };

/* Waking the calling thread for every board would cost more than finding it. */
static const double seconds_between_looks = 0.01;

/* The boards of one unit that are not taken yet. */
typedef struct {
    nq_board_list boards;
    bool finished;
} slot;

typedef struct {
    nq_job *job;
    const nq_pool_task *task;
    nq_deadline deadline;
    atomic_bool closing;
    pthread_mutex_t mutex; /* guards all below */
    pthread_cond_t room, urgent;
    slot *slots;
    size_t slot_count;
    size_t head, next; /* the unit being taken, and the first that no thread has */
    size_t waiting_boards, most_waiting_boards;
    nqsat_status failure;
} pool;

typedef struct {
    pool *pool;
    void *worker;
    size_t unit;
    pthread_t thread;
} hand;

static slot *slot_of(const pool *shared, size_t unit) {
    return &shared->slots[unit % shared->slot_count];
}

static bool must_stop(void *user) {
    const pool *shared = user;
    return shared->closing || nq_deadline_passed(&shared->job->deadline);
}

static void wait_for_room(pool *shared) {
    pthread_cond_signal(&shared->urgent);
    pthread_cond_wait(&shared->room, &shared->mutex);
}

static nqsat_status queue_board(const int *columns, void *user) {
    const hand *self = user;
    pool *shared = self->pool;
    nq_board_list *boards = &slot_of(shared, self->unit)->boards;
    pthread_mutex_lock(&shared->mutex);
    /* The head unit must never wait for the units that wait for it. */
    while (!shared->closing && shared->waiting_boards >= shared->most_waiting_boards &&
           (self->unit != shared->head || boards->count >= shared->most_waiting_boards))
        wait_for_room(shared);
    nqsat_status status = shared->closing ? NQSAT_STOPPED : NQSAT_OK;
    if (status == NQSAT_OK && !nq_board_list_add(boards, columns)) status = NQSAT_NO_MEMORY;
    shared->waiting_boards += status == NQSAT_OK;
    pthread_mutex_unlock(&shared->mutex);
    return status;
}

static void *work_through_units(void *user) {
    hand *self = user;
    pool *shared = self->pool;
    pthread_mutex_lock(&shared->mutex);
    while (!shared->closing && !shared->failure && shared->next < shared->task->unit_count) {
        if (shared->next - shared->head == shared->slot_count) {
            wait_for_room(shared);
            continue;
        }
        self->unit = shared->next++;
        pthread_mutex_unlock(&shared->mutex);
        const nqsat_status status = shared->task->work(self->worker, self->unit, queue_board, self);
        pthread_mutex_lock(&shared->mutex);
        slot_of(shared, self->unit)->finished = status == NQSAT_OK;
        if (!shared->failure) shared->failure = status;
    }
    pthread_cond_signal(&shared->urgent);
    pthread_mutex_unlock(&shared->mutex);
    return NULL;
}

/* Waits until the head unit has news, or for a moment, and empties its slot into `news`. */
static nqsat_status fetch_head(pool *shared, slot *news) {
    pthread_mutex_lock(&shared->mutex);
    slot *head = slot_of(shared, shared->head);
    if (!head->finished && !shared->failure && head->boards.count < shared->most_waiting_boards)
        nq_wait_at_most(&shared->urgent, &shared->mutex, seconds_between_looks);
    *news = *head;
    *head = (slot){.boards = {.n = news->boards.n, .budget = news->boards.budget}};
    shared->waiting_boards -= news->boards.count;
    shared->head += news->finished;
    const nqsat_status status = news->finished ? NQSAT_OK : shared->failure;
    pthread_cond_broadcast(&shared->room);
    pthread_mutex_unlock(&shared->mutex);
    return status;
}

static nqsat_status take_at_once(const int *columns, void *user) {
    const hand *self = user;
    return self->pool->task->take(self->pool->task->user, self->unit, columns);
}

static nqsat_status take_in_order(pool *shared) {
    const nq_pool_task *task = shared->task;
    nqsat_status status = NQSAT_OK;
    while (status == NQSAT_OK && shared->head < task->unit_count) {
        hand taker = {.pool = shared, .unit = shared->head};
        slot news;
        const nqsat_status failure = fetch_head(shared, &news);
        status = nq_board_list_each(&news.boards, take_at_once, &taker);
        nq_board_list_free(&news.boards);
        if (status == NQSAT_OK) status = failure;
        nq_job_progress(shared->job, shared->head, task->unit_count);
    }
    return status;
}

static nqsat_status work_alone(pool *shared) {
    const nq_pool_task *task = shared->task;
    hand self = {.pool = shared, .worker = task->create(task->user, &shared->job->deadline)};
    if (!self.worker) return NQSAT_NO_MEMORY;
    nqsat_status status = NQSAT_OK;
    for (; status == NQSAT_OK && self.unit < task->unit_count; self.unit++) {
        status = task->work(self.worker, self.unit, take_at_once, &self);
        if (status == NQSAT_OK) nq_job_progress(shared->job, self.unit + 1, task->unit_count);
    }
    task->destroy(task->user, self.worker);
    return status;
}

static bool start_hand(pool *shared, hand *self) {
    const nq_pool_task *task = shared->task;
    *self = (hand){.pool = shared, .worker = task->create(task->user, &shared->deadline)};
    if (!self->worker) return false;
    if (nq_start_thread(&self->thread, work_through_units, self)) return true;
    task->destroy(task->user, self->worker);
    return false;
}

/* Makes do with as many threads as the system grants. */
static nqsat_status work_together(pool *shared, hand *hands, size_t wanted) {
    size_t started = 0;
    while (started < wanted && start_hand(shared, &hands[started])) started++;
    if (started == 0) return work_alone(shared);
    nq_result_tally(shared->job->result, "threads", started);
    const nqsat_status status = take_in_order(shared);
    pthread_mutex_lock(&shared->mutex);
    shared->closing = true;
    pthread_cond_broadcast(&shared->room);
    pthread_mutex_unlock(&shared->mutex);
    for (size_t i = 0; i < started; i++) {
        pthread_join(hands[i].thread, NULL);
        shared->task->destroy(shared->task->user, hands[i].worker);
    }
    return status;
}

nqsat_status nq_run_pool(nq_job *job, const nq_pool_task *task) {
    const size_t threads = task->threads < task->unit_count ? task->threads : task->unit_count;
    size_t bytes = threads * BYTES_PER_THREAD;
    if (bytes > job->budget.limit / 16) bytes = job->budget.limit / 16;
    pool shared = {.job = job,
                   .task = task,
                   .deadline = {.cancelled = must_stop, .user = &shared},
                   .mutex = PTHREAD_MUTEX_INITIALIZER,
                   .room = PTHREAD_COND_INITIALIZER,
                   .urgent = PTHREAD_COND_INITIALIZER,
                   .slot_count = threads * SLOTS_PER_THREAD,
                   .most_waiting_boards = 1 + bytes / (size_t)job->problem->n};
    if (threads < 2) return work_alone(&shared);

    shared.slots = calloc(shared.slot_count, sizeof *shared.slots);
    hand *hands = calloc(threads, sizeof *hands);
    nqsat_status status = NQSAT_NO_MEMORY;
    if (shared.slots && hands) {
        for (size_t i = 0; i < shared.slot_count; i++)
            shared.slots[i].boards = (nq_board_list){.n = job->problem->n, .budget = &job->budget};
        status = work_together(&shared, hands, threads);
        for (size_t i = 0; i < shared.slot_count; i++) nq_board_list_free(&shared.slots[i].boards);
    }
    free(hands);
    free(shared.slots);
    return status;
}
