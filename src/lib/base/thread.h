/* Threads as the project needs them. */
#ifndef NQ_BASE_THREAD_H
#define NQ_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* With a stack of 1 MB, so that many fit under `ulimit -v`, and leaving signals to the caller.
 * Returns false if the system refuses. */
bool nq_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/* pthread_cond_wait with a time limit. */
void nq_wait_at_most(pthread_cond_t *condition, pthread_mutex_t *mutex, double seconds);

/* The same work on several threads. */

/* Runs `work` on this thread and on as many of the others as the system gives, and waits for all.
 */
void nq_run_crew(unsigned threads, void *(*work)(void *), void *user);

#endif
