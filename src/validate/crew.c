#include "validate/crew.h"

#include "base/thread.h"

#include <stdlib.h>

void nq_run_crew(unsigned threads, void *(*work)(void *), void *user) {
    pthread_t *others = calloc(threads, sizeof *others);
    unsigned started = 0;
    while (others && started + 1 < threads && nq_start_thread(&others[started], work, user))
        started++;
    work(user);
    while (started > 0) pthread_join(others[--started], NULL);
    free(others);
}
