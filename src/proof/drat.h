/* Checks DRAT (Wetzler, Heule and Hunt 2014), and RUP, which is part of it. */
#ifndef NQ_PROOF_DRAT_H
#define NQ_PROOF_DRAT_H

#include "proof/job.h"

nqsat_status nq_check_drat(nq_proof_job *job);

#endif
