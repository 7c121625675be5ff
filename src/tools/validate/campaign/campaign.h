/* A run of `validate`: cases on all threads until the time or the cases are used up. */
#ifndef NQ_VALIDATE_CAMPAIGN_CAMPAIGN_H
#define NQ_VALIDATE_CAMPAIGN_CAMPAIGN_H

#include "tools/validate/cases/families.h"
#include "tools/validate/cases/layout.h"

#include <stdatomic.h>

typedef struct nq_example nq_example;

typedef struct {
    nq_question question;
    const char *const *command; /* what is run: for IPASIR, this program as the player */
    const char *library;        /* for IPASIR, else NULL */
    const char *const *vary;    /* groups of the solver's options, then NULL; may be NULL */
    uint64_t seed;
    double seconds; /* 0 sets no limit */
    uint64_t cases; /* 0 sets no limit; any other number fixes the schedule */
    double timeout; /* for each case */
    bool impatient; /* a case may get less time if others of its level took far less */
    bool strict, fail_fast, shrink;
    unsigned threads;
    size_t memory_limit; /* for each run of the solver */
    const char *folder;  /* for saved failures; may be NULL */
    nq_deadline interrupt;
    void (*on_failure)(const nq_example *example); /* for each new one; may be NULL */
} nq_campaign_plan;

/* A summary of a case, before or after shrinking. */
typedef struct {
    nq_cnf_size size;
    unsigned layouts;
    nq_solver_options options;
    nq_text expected, actual;
} nq_case_summary;

/* A kind of note with its first case, or a distinct failure with its smallest. */
struct nq_example {
    nq_fact outcome;
    int number;           /* among the examples of that outcome, from 1 */
    uint64_t cases;       /* how many had it */
    uint64_t after_cases; /* until the first of them, itself included */
    double after_seconds;
    nq_text name, origin;
    unsigned rewrites;
    nq_case_summary original;

    /* For a failure. */
    nq_traits cause; /* later cases were made without these */
    nq_case_summary small;
    double shrink_seconds;
    char *small_text; /* the file, if it is short; else NULL */
    char *folder;     /* where it was saved, or NULL */
};

typedef struct {
    uint64_t cases, passed, notes, failures;
    double solver_seconds; /* CPU time */
    int top_level;         /* the highest with a right answer, counted from 1 */
} nq_tally;

typedef struct {
    nq_tally total, families[NQ_CASE_FAMILIES];
    nq_spelling spelling; /* in which the solver was given projections */
    uint64_t decided;
    nq_example *examples; /* in the order of their outcomes */
    size_t example_count;
    nq_text unread; /* what the solver printed, if the run stopped because that cannot be read */
    uint64_t layouts_tried[NQ_LAYOUTS], layouts_refused[NQ_LAYOUTS]; /* each by itself */
    double seconds;
    double own_seconds, solver_seconds;             /* CPU time, shrinking included */
    atomic_uint_fast64_t live_cases, live_failures; /* may be read while it runs */
} nq_campaign_result;

/* `result` starts as all zeros, and must be freed whatever the status. What the solver does is no
 * failure of this call. */
nqsat_status nq_run_campaign(const nq_campaign_plan *plan, nq_campaign_result *result,
                             nqsat_error *error);

void nq_campaign_result_free(nq_campaign_result *result);

#endif
