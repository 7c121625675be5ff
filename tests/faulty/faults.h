/* The faults that can be switched on, one at a time. Each lives where `faulty` asks for it. */
#ifndef FAULTY_FAULTS_H
#define FAULTY_FAULTS_H

#include <stdbool.h>

typedef enum {
    NO_FAULT,
#define FAULT(identifier, name, mode, area, description) identifier,
#include "faults.def"
#undef FAULT
} fault;

extern fault active_fault;

static inline bool faulty(fault which) {
    return active_fault == which;
}

/* False if no fault has that name. */
bool switch_on_fault(const char *name);

/* A line per fault: name, mode, area and description, with tabs between. */
void list_faults(void);

_Noreturn void crash(const char *reason);

/* Stands where a fault would otherwise corrupt memory, and aborts instead. */
static inline void insist(bool condition, const char *reason) {
    if (!condition) crash(reason);
}

#endif
