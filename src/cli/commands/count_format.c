#include "cli/commands/count_format.h"

#include "lib/base/value.h"

#include <inttypes.h>

const char *nq_count_format_name(size_t index) {
    static const char *const names[] = {[NQ_COUNT_AS_TEXT] = "text", [NQ_COUNT_AS_JSON] = "json"};
    return index < NQ_LENGTH(names) ? names[index] : NULL;
}

nqsat_status nq_count_format_from(const nq_arguments *arguments, nq_count_format *format,
                                  nqsat_error *error) {
    size_t index = NQ_COUNT_AS_TEXT;
    NQ_TRY(nq_chosen_format(arguments, &index, error));
    *format = (nq_count_format)index;
    return NQSAT_OK;
}

void nq_write_count(nq_writer *writer, nq_count_format format, int n, const nq_summary *summary) {
    if (format == NQ_COUNT_AS_JSON) {
        nq_write_json_summary(&(nq_page){.problem = &(nqsat_problem){.n = n}, .writer = writer},
                              summary);
    } else if (summary->complete) {
        nq_write_format(writer, "%" PRIu64 "\n", summary->count);
    }
}
