/* Shard I of K takes every K-th unit of a split, starting at the I-th. */
#ifndef NQ_SOLVE_SHARD_H
#define NQ_SOLVE_SHARD_H

#include <stdint.h>

enum { NQ_MOST_SHARDS = 1000000000 };

/* `index` counts from 1. All zeros is the whole problem. */
typedef struct {
    uint32_t index, count;
} nq_shard;

static inline nq_shard nq_shard_or_whole(nq_shard shard) {
    return shard.count > 0 ? shard : (nq_shard){1, 1};
}

static inline uint64_t nq_shard_size(nq_shard shard, uint64_t units) {
    shard = nq_shard_or_whole(shard);
    return (units + shard.count - shard.index) / shard.count;
}

/* The number in the split of the shard's own unit, both from 0. */
static inline uint64_t nq_shard_unit(nq_shard shard, uint64_t own) {
    shard = nq_shard_or_whole(shard);
    return own * shard.count + shard.index - 1;
}

#endif
