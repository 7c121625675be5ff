/* What a call found out. */
#ifndef NQ_SOLVE_RESULT_H
#define NQ_SOLVE_RESULT_H

#include "base/text.h"

enum { NQ_MAX_STATISTICS = 24 };

struct nqsat_result {
    nqsat_verdict verdict;
    nqsat_ending ending;
    unsigned evidence;
    uint64_t count;
    uint64_t share;
    unsigned divisor; /* 0 unless the count was made in units */
    nq_text split;
    int *columns;
    nq_text remark;
    struct {
        const char *name;
        uint64_t value;
    } statistics[NQ_MAX_STATISTICS];
    size_t statistic_count;
};

/* Adds to the counter of that name, which must be a string literal. */
void nq_result_tally(nqsat_result *result, const char *name, uint64_t amount);

/* Adds a part to the remark. */
#define NQ_REMARK(result, ...)                                                                     \
    (nq_text_append(&(result)->remark, "%s", *(result)->remark.text ? "; " : ""),                  \
     nq_text_append(&(result)->remark, __VA_ARGS__))

#endif
