#include "solve/ledger.h"

#include "base/digest.h"
#include "fast/count.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool nq_ledger_take(nq_ledger *ledger, uint64_t *unit) {
    size_t at = 0;
    while (at < ledger->open_count && ledger->open[at].taken) at++;
    if (at == ledger->open_count) {
        if (ledger->next == ledger->units) return false;
        ledger->open[ledger->open_count++].unit = ledger->next++;
    }
    ledger->open[at].taken = true;
    *unit = ledger->open[at].unit;
    return true;
}

nqsat_status nq_ledger_enter(nq_ledger *ledger, uint64_t unit, uint64_t share, nqsat_error *error) {
    NQ_TRY(nq_add_share(&ledger->sum, share, error));
    size_t at = 0;
    while (ledger->open[at].unit != unit) at++;
    ledger->open[at] = ledger->open[--ledger->open_count];
    return NQSAT_OK;
}

/* "SUM NEXT OPEN... #SEAL" */
void nq_ledger_write(const nq_ledger *ledger, char text[NQ_LEDGER_TEXT_SIZE]) {
    const char *const end = text + NQ_LEDGER_TEXT_SIZE;
    char *at = text;
    at += snprintf(at, (size_t)(end - at), "%" PRIu64 " %" PRIu64, ledger->sum, ledger->next);
    for (size_t i = 0; i < ledger->open_count; i++)
        at += snprintf(at, (size_t)(end - at), " %" PRIu64, ledger->open[i].unit);
    snprintf(at, (size_t)(end - at), " #%016" PRIx64, nq_digest_text(ledger->identity, text));
}

/* Reads loosely, since only a text that comes out the same when written again is accepted. */
bool nq_ledger_read(nq_ledger *ledger, const char *text) {
    char *rest = NULL;
    ledger->sum = strtoull(text, &rest, 10);
    ledger->next = strtoull(rest, &rest, 10);
    while (rest[0] == ' ' && rest[1] != '#' && ledger->open_count < NQ_MOST_THREADS) {
        const uint64_t unit = strtoull(rest, &rest, 10);
        if (unit >= ledger->next) return false;
        ledger->open[ledger->open_count++].unit = unit;
    }
    char again[NQ_LEDGER_TEXT_SIZE];
    nq_ledger_write(ledger, again);
    return ledger->next <= ledger->units && strcmp(again, text) == 0;
}
