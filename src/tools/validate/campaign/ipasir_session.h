/* Judges a script that an IPASIR library has played to its end. */
#ifndef NQ_VALIDATE_CAMPAIGN_IPASIR_SESSION_H
#define NQ_VALIDATE_CAMPAIGN_IPASIR_SESSION_H

#include "tools/validate/cases/case.h"

/* `transcript` is the file with what process/ipasir.h wrote. */
nq_finding nq_judge_session(const nq_case *item, const char *transcript,
                            const nq_deadline *deadline);

#endif
