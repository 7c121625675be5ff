#include "judge/proof_file.h"

nqsat_status nq_check_proof_file(nq_job *job, const nq_formula *formula, const char *path,
                                 nq_proof_result *result) {
    *result = (nq_proof_result){.verdict = NQ_PROOF_STOPPED};
    nq_scanner *scanner = NULL;
    NQ_TRY(nq_scanner_open_as(path, "proof", &job->deadline, &scanner, &job->error));
    const nqsat_status status =
        nq_check_proof(formula, scanner, &job->budget, &job->deadline, result, &job->error);
    nq_scanner_close(scanner);
    return status == NQSAT_OK && result->verdict == NQ_PROOF_STOPPED ? NQSAT_STOPPED : status;
}
