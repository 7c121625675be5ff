#include "encodings/at_most_one.h"

/* Bimander (Nguyen and Mai 2015): pairwise inside each pair of neighbours, binary between pairs. */
void nq_bimander(nq_sink *sink, const int *literals, size_t size, bool preserve_count) {
    for (size_t i = 0; i + 1 < size; i += 2) nq_sink_binary(sink, -literals[i], -literals[i + 1]);
    nq_number_groups(sink, literals, size, 2, preserve_count);
}
