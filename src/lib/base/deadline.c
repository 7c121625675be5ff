#include "lib/base/deadline.h"

#include <time.h>

double nq_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool nq_deadline_passed(const nq_deadline *deadline) {
    if (deadline->cancelled && deadline->cancelled(deadline->user)) return true;
    return deadline->at > 0 && nq_now() >= deadline->at;
}
