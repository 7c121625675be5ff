#include "lib/solve/parallel/unit_log.h"

#include "lib/base/digest.h"
#include "lib/engines/fast/count/count.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool nq_unit_log_take(nq_unit_log *log, uint64_t *unit) {
    size_t at = 0;
    while (at < log->open_count && log->open[at].taken) at++;
    if (at == log->open_count) {
        if (log->next == log->units) return false;
        assert(log->open_count < NQ_MOST_THREADS);
        log->open[log->open_count++].unit = log->next++;
    }
    log->open[at].taken = true;
    *unit = log->open[at].unit;
    return true;
}

nqsat_status nq_unit_log_enter(nq_unit_log *log, uint64_t unit, uint64_t share,
                               nqsat_error *error) {
    NQ_TRY(nq_add_share(&log->sum, share, error));
    size_t at = 0;
    while (log->open[at].unit != unit) at++;
    assert(at < log->open_count && log->open[at].taken);
    log->open[at] = log->open[--log->open_count];
    return NQSAT_OK;
}

/* "SUM NEXT OPEN... #SEAL" */
void nq_unit_log_write(const nq_unit_log *log, char text[NQ_UNIT_LOG_TEXT_SIZE]) {
    const char *const end = text + NQ_UNIT_LOG_TEXT_SIZE;
    char *at = text;
    at += snprintf(at, (size_t)(end - at), "%" PRIu64 " %" PRIu64, log->sum, log->next);
    for (size_t i = 0; i < log->open_count; i++)
        at += snprintf(at, (size_t)(end - at), " %" PRIu64, log->open[i].unit);
    snprintf(at, (size_t)(end - at), " #%016" PRIx64, nq_digest_text(log->identity, text));
}

/* Reads loosely, since only a text that comes out the same when written again is accepted. */
bool nq_unit_log_read(nq_unit_log *log, const char *text) {
    char *rest = NULL;
    log->sum = strtoull(text, &rest, 10);
    log->next = strtoull(rest, &rest, 10);
    while (rest[0] == ' ' && rest[1] != '#' && log->open_count < NQ_MOST_THREADS) {
        const uint64_t unit = strtoull(rest, &rest, 10);
        if (unit >= log->next) return false;
        log->open[log->open_count++].unit = unit;
    }
    char again[NQ_UNIT_LOG_TEXT_SIZE];
    nq_unit_log_write(log, again);
    return log->next <= log->units && strcmp(again, text) == 0;
}
