/* JUnit's XML, as CI servers read it: a test for each family, one for each failure or kind of note,
 * and one that fails if no case was decided. */
#include "tools/validate/report/report.h"

#include <inttypes.h>

static void open_test(const char *group, const char *name, double seconds, nq_writer *writer) {
    nq_write_format(writer, "    <testcase classname=\"nq-sat.%s\" name=\"%s\" time=\"%.3f\">\n",
                    group, name, seconds);
}

static void open_verdict(const char *element, const char *message, nq_writer *writer) {
    nq_write_format(writer, "      <%s message=\"", element);
    nq_write_escaped_text(writer, message);
    nq_write_text(writer, "\">");
}

static void close_test(const char *element, nq_writer *writer) {
    nq_write_format(writer, "</%s>\n    </testcase>\n", element);
}

/* A family fails, or is skipped if none of its cases was decided. */
static const char *element_for(const nq_tally *tally) {
    return tally->failures ? "failure" : tally->top_level ? NULL : "skipped";
}

static void write_family(size_t index, const nq_tally *tally, nq_writer *writer) {
    nq_text summary = {""};
    nq_text_append(&summary,
                   "%" PRIu64 " cases: %" PRIu64 " passed, %" PRIu64 " notes, %" PRIu64 " failed",
                   tally->cases, tally->passed, tally->notes, tally->failures);
    open_test("family", nq_case_family_name(index), tally->solver_seconds, writer);
    const char *element = element_for(tally);
    if (element) open_verdict(element, summary.text, writer);
    if (!element) nq_write_format(writer, "      <system-out>%s", summary.text);
    close_test(element ? element : "system-out", writer);
}

static void write_outcome(const nq_campaign_plan *plan, const nq_example *example,
                          nq_writer *writer) {
    const bool failure = nq_is_failure(example->outcome, plan->strict);
    const char *element = failure ? "failure" : "skipped";
    nq_text message = {""};
    nq_text_append(&message, "%s", (failure ? example->small : example->original).actual.text);
    open_test(failure ? "failure" : "note", nq_example_title(example).text, 0, writer);
    open_verdict(element, message.text, writer);
    if (failure) {
        nq_writer escaped;
        nq_writer_init(&escaped, nq_write_escaped, writer);
        nq_write_failure(plan, example, &escaped);
        nq_writer_flush(&escaped);
    }
    close_test(element, writer);
}

static void write_head(const nq_campaign_plan *plan, const nq_campaign_result *result,
                       bool undecided, nq_writer *writer) {
    int tests = undecided;
    int failures = 0;
    int skipped = 0;
    for (const nq_tally *at = result->families; at < result->families + NQ_CASE_FAMILIES; at++) {
        if (at->cases == 0) continue;
        tests++;
        failures += at->failures > 0;
        skipped += at->failures == 0 && element_for(at);
    }
    for (size_t i = 0; i < result->example_count; i++) {
        tests++;
        ++*(nq_is_failure(result->examples[i].outcome, plan->strict) ? &failures : &skipped);
    }
    nq_write_format(writer,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                    "  <testsuite name=\"nq-sat validate %s\" tests=\"%d\" failures=\"%d\" "
                    "errors=\"%d\" skipped=\"%d\" time=\"%.3f\">\n",
                    nq_mode_name(plan->question.mode), tests, failures, undecided, skipped,
                    result->seconds);
}

void nq_write_junit_report(const nq_campaign_plan *plan, const nq_campaign_result *result,
                           nq_writer *writer) {
    const bool undecided = nq_verdict_on(plan, result) == NQ_CAMPAIGN_UNDECIDED;
    write_head(plan, result, undecided, writer);
    for (size_t i = 0; i < NQ_CASE_FAMILIES; i++)
        if (result->families[i].cases) write_family(i, &result->families[i], writer);
    for (size_t i = 0; i < result->example_count; i++)
        write_outcome(plan, &result->examples[i], writer);
    if (undecided) {
        open_test("run", "undecided", 0, writer);
        open_verdict("error", "no case was decided, or the run was cut short", writer);
        close_test("error", writer);
    }
    nq_write_text(writer, "  </testsuite>\n</testsuites>\n");
}
