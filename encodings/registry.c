#include "encodings/at_most_one.h"
#include "lib/base/text.h"

#include <string.h>

static const nq_amo registry[] = {
    {"pairwise", "a clause for each pair", "folklore", nq_pairwise, true},
    {"sequential", "a counter along the line", "Sinz 2005", nq_sequential, false},
    {"ladder", "a chain that steps once", "Gent and Nightingale 2004", nq_ladder, true},
    {"commander", "a tree of groups of three", "Klieber and Kwon 2007", nq_commander, true},
    {"product", "a row and a column in a grid", "Chen 2010", nq_product, false},
    {"binary", "the place, spelled in bits", "Frisch et al. 2005", nq_binary, false},
    {"bimander", "the pair's place in bits", "Nguyen and Mai 2015", nq_bimander, false},
};

const nq_amo *nq_amo_at(size_t index) {
    return index < NQ_LENGTH(registry) ? &registry[index] : NULL;
}

const nq_amo *nq_amo_named(const char *name) {
    for (size_t i = 0; i < NQ_LENGTH(registry); i++)
        if (strcmp(registry[i].name, name) == 0) return &registry[i];
    return NULL;
}
