#include "faults.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    fault identifier;
    const char *name, *mode, *area, *description;
} table[] = {
#define FAULT(identifier, name, mode, area, description)                                           \
    {identifier, name, mode, area, description},
#include "faults.def"
#undef FAULT
};

enum { FAULT_COUNT = sizeof table / sizeof *table };

fault active_fault = NO_FAULT;

bool switch_on_fault(const char *name) {
    for (int i = 0; i < FAULT_COUNT; i++) {
        if (strcmp(table[i].name, name) != 0) continue;
        active_fault = table[i].identifier;
        return true;
    }
    return false;
}

void list_faults(void) {
    for (int i = 0; i < FAULT_COUNT; i++)
        printf("%s\t%s\t%s\t%s\n", table[i].name, table[i].mode, table[i].area,
               table[i].description);
}

void crash(const char *reason) {
    fprintf(stderr, "faulty-solver: %s\n", reason);
    abort();
}
