/* One case put to the solver: written, run and judged. */
#ifndef NQ_VALIDATE_CAMPAIGN_TRIAL_H
#define NQ_VALIDATE_CAMPAIGN_TRIAL_H

#include "process/run.h"
#include "tools/validate/cases/case.h"

/* What one thread needs to run the solver. After a trial, its files are in the scratch folder. */
typedef struct {
    const char *const *command;
    size_t memory_limit;
    nq_scratch *scratch;
    bool demands_model;    /* set by the first model; leaving one out is then a failure */
    bool demands_answer;   /* running out of time is a hang */
    bool is_certain;       /* the last finding holds whatever the true answer is */
    double solver_seconds; /* CPU time, over all trials */
    double answer_seconds; /* on the clock, for the last right answer */
    nq_run run;
    nq_finding finding;
} nq_trial;

/* The solver times out after `seconds`. When the deadline passes, the case is abandoned. Fails
 * only if the solver cannot be started or the disk is full. On an unsettled case, the solver's
 * verdict is taken to be true. */
nqsat_status nq_try_case(nq_trial *trial, const nq_case *item, double seconds,
                         const nq_deadline *deadline, nqsat_error *error);

/* As nq_try_case, for a case that is written already. */
nqsat_status nq_try_file(nq_trial *trial, const nq_case *item, const char *path, double seconds,
                         const nq_deadline *deadline, nqsat_error *error);

/* What tells the last trial's failure from others of its kind: how the solver died and what it
 * said, or the start of the finding. Numbers that vary from case to case are left out. */
nq_text nq_signature_of(const nq_trial *trial, const nq_case *item);

/* Judges a script that an IPASIR library has played to its end. `transcript` is the file with what
 * process/ipasir.h wrote. */
nq_finding nq_judge_session(const nq_case *item, const char *transcript,
                            const nq_deadline *deadline);

#endif
