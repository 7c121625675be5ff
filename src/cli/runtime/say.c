#include "cli/runtime/say.h"

#include "cli/runtime/progress.h"
#include "lib/base/machine.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/resource.h>

void nq_say(const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    nq_progress_erase();
    fprintf(stderr, "nq-sat: %s\n", line);
}

nq_exit_status nq_exit_code(nqsat_status status, const nqsat_error *error) {
    if (status != NQSAT_OK && *error->message) nq_say("%s", error->message);
    switch (status) {
    case NQSAT_OK: return NQ_EXIT_OK;
    case NQSAT_WRONG_ANSWER: return NQ_EXIT_WRONG_ANSWER;
    case NQSAT_BAD_INPUT: return NQ_EXIT_BAD_INPUT;
    case NQSAT_SYSTEM_ERROR: return NQ_EXIT_SYSTEM_ERROR;
    case NQSAT_NO_MEMORY:
    case NQSAT_STOPPED: break;
    }
    return NQ_EXIT_NO_FULL_ANSWER;
}

void nq_say_work(const nqsat_result *result) {
    const char *name = NULL;
    uint64_t value = 0;
    for (size_t i = 0; nqsat_result_statistic(result, i, &name, &value); i++)
        nq_say("%-16s %" PRIu64, name, value);
}

void nq_say_resources(double seconds) {
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) != 0) return;
    nq_say("%-16s %.3f s", "clock time", seconds);
    nq_say("%-16s %.3f s", "CPU time", nq_cpu_seconds(&usage));
    nq_say("%-16s %.1f MB", "peak memory", (double)usage.ru_maxrss / 1024);
}
