/* What a caller can choose. src/api fills it from names and values. */
#ifndef NQ_SOLVE_OPTIONS_H
#define NQ_SOLVE_OPTIONS_H

#include "encodings/at_most_one.h"
#include "fast/kernel.h"
#include "solve/shard.h"

enum { NQ_MOST_THREADS = 1024 };

typedef struct nq_engine nq_engine;

typedef enum { NQ_CHECK_IF_CHEAP, NQ_CHECK_ALWAYS, NQ_CHECK_NEVER } nq_check_effort;

/* All zeros are the defaults. */
struct nqsat_options {
    const nq_engine *engine; /* NULL for auto */
    const nq_amo *amo;       /* NULL for auto */
    bool preserve_count, unique, sort, shuffle, annotate;
    nq_check_effort cross_check;
    bool force_kernel;
    nq_kernel kernel;
    nq_shard shard;
    uint64_t limit;
    uint64_t seed;
    unsigned threads;
    double timeout;
    size_t memory_limit;
    nqsat_cancel_fn *cancelled;
    void *cancel_user;
    nqsat_progress_fn *progress;
    void *progress_user;
    const char *resume_from;
    nqsat_save_fn *save;
    void *save_user;
    /* Told when boards that were held back are about to be passed on, whatever the time. */
    void (*on_overtime)(void);
};

#endif
