#include "lib/base/error.h"

#include <stdarg.h>
#include <stdio.h>

void nq_set_message(nqsat_error *error, const char *format, ...) {
    if (!error) return;
    nqsat_error fresh;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}
