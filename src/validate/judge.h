/* Holds what a solver did against the truth. */
#ifndef NQ_VALIDATE_JUDGE_H
#define NQ_VALIDATE_JUDGE_H

#include "external/run.h"
#include "validate/case.h"
#include "validate/outcome.h"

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
