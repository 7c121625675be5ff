/* Plays a script on an incremental solver in a shared library, through the IPASIR interface.
 *
 * The script is iCNF. A comment "c block VARIABLES 0" adds a clause against the last model on
 * those variables. The transcript has a letter, numbers and a 0 on each line:
 *
 *   v LITERALS   the call was satisfiable, with this model
 *   f LITERALS   it was unsatisfiable, and these assumptions failed
 *   u [CODE]     it gave up, or returned a code that IPASIR does not have
 *   w LIT VALUE  before a "v": ipasir_val(LIT) was no value of LIT, or belied ipasir_val(-LIT)
 *   b LITERALS   the blocking clause that was added
 *   n            there was no model to block */
#ifndef NQ_PROCESS_IPASIR_H
#define NQ_PROCESS_IPASIR_H

#include "io/dimacs/dimacs_reader.h"
#include "lib/base/writer.h"

/* Runs the library's code in this process, so call it in one that may crash or hang. The writer
 * is flushed after each call. NQSAT_SYSTEM_ERROR if the library cannot be loaded. */
nqsat_status nq_play_ipasir(const char *library, nq_scanner *script, nq_budget *budget,
                            nq_writer *transcript, nqsat_error *error);

enum { NQ_MOST_BLOCKED = NQ_MAX_COMMENT_LENGTH / 2 };

/* Whether a comment's text is a block step. If so, it gives the variables. */
bool nq_read_block_step(const char *comment, int variables[NQ_MOST_BLOCKED], size_t *count);

#endif
