/* Checks LRAT (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp 2017). */
#ifndef NQ_PROOF_LRAT_H
#define NQ_PROOF_LRAT_H

#include "proof/job.h"

nqsat_status nq_check_lrat(nq_proof_job *job);

#endif
