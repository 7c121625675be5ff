/* Checking a proof that a solver has just written to a temporary file. */
#ifndef NQ_JUDGE_PROOF_FILE_H
#define NQ_JUDGE_PROOF_FILE_H

#include "judge/proof/proof.h"
#include "lib/solve/job/job.h"

/* As nq_check_proof, but it fails with NQSAT_STOPPED when time runs out. */
nqsat_status nq_check_proof_file(nq_job *job, const nq_formula *formula, const char *path,
                                 nq_proof_result *result);

#endif
