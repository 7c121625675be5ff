/* What Linux tells about other processes in /proc. Without it they seem childless and empty. */
#ifndef NQ_PROCESS_PROCESSES_H
#define NQ_PROCESS_PROCESSES_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum { NQ_MAX_LISTED_CHILDREN = 256 };

/* Lists the children of the main thread, adopted ones included. Async-signal-safe. */
size_t nq_children_of(pid_t parent, pid_t *children, size_t capacity);

/* A process and its descendants, at one moment. */
typedef struct {
    size_t resident_bytes;
    double cpu_seconds; /* so far, in the kernel's ticks of 10 ms */
    bool awake;         /* some thread is running, or waiting only for a core */
} nq_activity;

nq_activity nq_activity_of(pid_t root);

/* Makes the process the kernel's first choice when the machine runs out of memory. */
void nq_offer_to_oom_killer(pid_t process);

#endif
