/* What Linux tells about other processes in /proc. Without it they seem childless and empty. */
#ifndef NQ_PROCESS_PROCESSES_H
#define NQ_PROCESS_PROCESSES_H

#include <stddef.h>
#include <sys/types.h>

enum { NQ_MAX_LISTED_CHILDREN = 256 };

/* Lists the children of the main thread, adopted ones included. Async-signal-safe. */
size_t nq_children_of(pid_t parent, pid_t *children, size_t capacity);

/* The memory that a process and its descendants really occupy. */
size_t nq_resident_bytes(pid_t root);

/* Makes the process the kernel's first choice when the machine runs out of memory. */
void nq_offer_to_oom_killer(pid_t process);

#endif
