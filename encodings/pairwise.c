#include "encodings/at_most_one.h"

/* Of any two literals, one is false. There are no auxiliary variables to fix. */
void nq_pairwise(nq_sink *sink, const int *literals, size_t size, bool preserve_count) {
    (void)preserve_count;
    if (nq_sink_only_counts(sink)) {
        nq_sink_count_binaries(sink, (uint64_t)size * (size - 1) / 2);
        return;
    }
    for (size_t i = 0; i < size && !sink->stopped; i++)
        nq_sink_first_excludes_rest(sink, literals + i, size - i);
}
