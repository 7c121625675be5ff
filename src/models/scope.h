/* The variables by which models are told apart: all of them, the squares, or a projection. */
#ifndef NQ_MODELS_SCOPE_H
#define NQ_MODELS_SCOPE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int size;
    const int *variables; /* ascending; NULL stands for 1 to `size` */
} nq_scope;

#define NQ_EVERY_VARIABLE ((nq_scope){INT_MAX, NULL})

static inline bool nq_scope_has(nq_scope scope, int variable) {
    if (!scope.variables) return variable <= scope.size;
    int low = 0;
    for (int high = scope.size; low < high;) {
        const int middle = low + (high - low) / 2;
        if (scope.variables[middle] < variable) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < scope.size && scope.variables[low] == variable;
}

#endif
