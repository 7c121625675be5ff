#include "lib/base/thread.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum { STACK_SIZE = 1 << 20, NANOSECONDS_PER_SECOND = 1000000000 };

bool nq_start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigset_t stopping;
    sigset_t before;
    sigemptyset(&stopping);
    sigaddset(&stopping, SIGINT);
    sigaddset(&stopping, SIGTERM);
    sigaddset(&stopping, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &stopping, &before);
    const bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

void nq_wait_at_most(pthread_cond_t *condition, pthread_mutex_t *mutex, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const long long nanoseconds = until.tv_nsec + (long long)(seconds * NANOSECONDS_PER_SECOND);
    until.tv_sec += (time_t)(nanoseconds / NANOSECONDS_PER_SECOND);
    until.tv_nsec = (long)(nanoseconds % NANOSECONDS_PER_SECOND);
    pthread_cond_timedwait(condition, mutex, &until);
}

void nq_run_crew(unsigned threads, void *(*work)(void *), void *user) {
    pthread_t *others = calloc(threads, sizeof *others);
    unsigned started = 0;
    while (others && started + 1 < threads && nq_start_thread(&others[started], work, user))
        started++;
    work(user);
    while (started > 0) pthread_join(others[--started], NULL);
    free(others);
}
