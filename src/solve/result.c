#include "solve/result.h"

#include <stdlib.h>
#include <string.h>

void nq_result_tally(nqsat_result *result, const char *name, uint64_t amount) {
    size_t at = 0;
    while (at < result->statistic_count && strcmp(result->statistics[at].name, name) != 0) at++;
    if (at == NQ_MAX_STATISTICS) return;
    if (at == result->statistic_count) result->statistics[result->statistic_count++].name = name;
    result->statistics[at].value += amount;
}

void nqsat_result_free(nqsat_result *result) {
    if (result) free(result->columns);
    free(result);
}

nqsat_verdict nqsat_result_verdict(const nqsat_result *result) {
    return result->verdict;
}

nqsat_ending nqsat_result_ending(const nqsat_result *result) {
    return result->ending;
}

unsigned nqsat_result_evidence(const nqsat_result *result) {
    return result->evidence;
}

uint64_t nqsat_result_count(const nqsat_result *result) {
    return result->count;
}

const char *nqsat_result_split(const nqsat_result *result) {
    return result->split.text;
}

uint64_t nqsat_result_share(const nqsat_result *result, unsigned *divisor) {
    if (divisor) *divisor = result->divisor > 0 ? result->divisor : 1;
    return result->divisor > 0 ? result->share : result->count;
}

const int *nqsat_result_columns(const nqsat_result *result) {
    return result->columns;
}

const char *nqsat_result_remark(const nqsat_result *result) {
    return result->remark.text;
}

bool nqsat_result_statistic(const nqsat_result *result, size_t index, const char **name,
                            uint64_t *value) {
    if (index >= result->statistic_count) return false;
    *name = result->statistics[index].name;
    *value = result->statistics[index].value;
    return true;
}
