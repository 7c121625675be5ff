/* Which units of a count are done, and what they add up to. As text, it is a checkpoint's state. */
#ifndef NQ_SOLVE_LEDGER_H
#define NQ_SOLVE_LEDGER_H

#include "solve/options.h"

/* Room for every number of a ledger, and its seal. */
enum { NQ_LEDGER_TEXT_SIZE = (NQ_MOST_THREADS + 3) * sizeof "18446744073709551615" };

/* The units below `next` are done, except the open ones. So a slow unit holds up no other. */
typedef struct {
    uint64_t identity; /* a digest of the count, its split and its shard */
    uint64_t units, next, sum;
    struct {
        uint64_t unit;
        bool taken;
    } open[NQ_MOST_THREADS];
    size_t open_count;
} nq_ledger;

/* Returns false if no unit is left to take. At most NQ_MOST_THREADS may be out at a time. */
bool nq_ledger_take(nq_ledger *ledger, uint64_t *unit);

/* Enters a unit that was taken. Fails, and changes nothing, if the sum would overflow. */
nqsat_status nq_ledger_enter(nq_ledger *ledger, uint64_t unit, uint64_t share, nqsat_error *error);

static inline uint64_t nq_ledger_done(const nq_ledger *ledger) {
    return ledger->next - ledger->open_count;
}

void nq_ledger_write(const nq_ledger *ledger, char text[NQ_LEDGER_TEXT_SIZE]);

/* Into a ledger that has only its identity and units. Returns false if the text is damaged, or
 * was written under another identity. */
bool nq_ledger_read(nq_ledger *ledger, const char *text);

#endif
