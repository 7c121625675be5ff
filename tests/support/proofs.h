/* Runs the proof checker on files and on bytes. */
#ifndef NQ_TESTS_PROOFS_H
#define NQ_TESTS_PROOFS_H

#include "judge/proof/proof.h"

/* These fail the test unless they succeed. */
nq_scanner *scan_bytes(const void *bytes, size_t size);
nq_scanner *scan_file(const char *path);

/* So do these, which close the scanner. */
nq_formula scanned_formula(nq_scanner *cnf);
nq_proof_result checked_proof(const nq_formula *formula, nq_scanner *proof);

#endif
