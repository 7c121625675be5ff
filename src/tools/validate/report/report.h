/* The result of a campaign, for people and for programs. docs/formats.md has the formats. */
#ifndef NQ_VALIDATE_REPORT_REPORT_H
#define NQ_VALIDATE_REPORT_REPORT_H

#include "tools/validate/campaign/campaign.h"

#include <jansson.h>

enum { NQ_REPORT_VERSION = 1 };

typedef enum { NQ_CAMPAIGN_PASSED, NQ_CAMPAIGN_FAILED, NQ_CAMPAIGN_UNDECIDED } nq_campaign_verdict;

/* A run that was interrupted, met output that cannot be read, or decided no case, has not passed.
 */
nq_campaign_verdict nq_verdict_on(const nq_campaign_plan *plan, const nq_campaign_result *result);

typedef void nq_report_fn(const nq_campaign_plan *plan, const nq_campaign_result *result,
                          nq_writer *writer);

nq_report_fn nq_write_text_report, nq_write_json_report, nq_write_junit_report;

/* ---- Parts that several formats share ---- */

/* As in "crash", or "crash-2" for the second distinct one. */
nq_text nq_example_title(const nq_example *example);

/* Lines on one failure. */
void nq_write_failure(const nq_campaign_plan *plan, const nq_example *example, nq_writer *writer);

/* "-- SOLVER ARG..." or "--ipasir LIB", quoted for a shell. */
void nq_write_solver_words(const nq_campaign_plan *plan, nq_writer *writer);

/* For a run that stopped at output that cannot be read: what can, and how to get there. */
void nq_write_reading_advice(const nq_campaign_plan *plan, nq_writer *writer);

json_t *nq_json_of_plan(const char *format, int version, const nq_campaign_plan *plan);
json_t *nq_json_of_example(const nq_example *example, bool is_failure);

#endif
