/* How count and merge print a total. */
#ifndef NQ_CLI_COMMANDS_COUNT_FORMAT_H
#define NQ_CLI_COMMANDS_COUNT_FORMAT_H

#include "cli/arguments/arguments.h"
#include "tools/render/boards/formats.h"

#define NQ_COUNT_FORMATS_HELP "Formats: text (the number alone), json.\n"

typedef enum { NQ_COUNT_AS_TEXT, NQ_COUNT_AS_JSON } nq_count_format;

/* An nq_name_fn. */
const char *nq_count_format_name(size_t index);

nqsat_status nq_count_format_from(const nq_arguments *arguments, nq_count_format *format,
                                  nqsat_error *error);

/* A number alone could be taken for the answer, so only JSON shows a count that is cut short. */
void nq_write_count(nq_writer *writer, nq_count_format format, int n, const nq_summary *summary);

#endif
