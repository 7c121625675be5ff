/* Holds what a solver did against the truth. */
#ifndef NQ_VALIDATE_CAMPAIGN_JUDGE_H
#define NQ_VALIDATE_CAMPAIGN_JUDGE_H

#include "process/run.h"
#include "tools/validate/cases/case.h"
#include "tools/validate/report/outcome.h"

typedef struct {
    const nq_case *item;
    const nq_run *run;
    const nq_scratch *scratch;
    const nq_deadline *deadline;
    bool reads_result_file, checks_proof;
    bool demands_model; /* the solver is known to print models, so leaving one out is a failure */
    bool gave_model;    /* set by the judge */
} nq_hearing;

nq_finding nq_judge(nq_hearing *hearing);

/* For a script that the library played to its end. */
nq_finding nq_judge_session(const nq_hearing *hearing);

#endif
