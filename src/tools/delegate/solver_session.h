/* Runs of another solver on one problem's formula, to which blocking clauses are added. All that it
 * prints is checked, but for a claim to have no more solutions that comes without a proof. */
#ifndef NQ_DELEGATE_SOLVER_SESSION_H
#define NQ_DELEGATE_SOLVER_SESSION_H

#include "lib/board/board_list.h"
#include "process/scratch.h"
#include "tools/delegate/solver_formula.h"

/* A solver that prints more is stopped, before it fills the disk. */
#define NQ_MAX_SOLVER_OUTPUT (2048 * (uint64_t)NQ_MEGABYTE)

typedef struct {
    nq_job *job;
    const char *const *command;
    nq_solver_formula formula;
    nq_scratch *scratch;
} nq_solver_session;

typedef enum {
    NQ_ROUND_MAY_HAVE_MORE, /* it gave at least one board */
    NQ_ROUND_CLAIMS_NO_MORE,
    NQ_ROUND_PROVES_NO_MORE,
    NQ_ROUND_UNANSWERED
} nq_round_outcome;

typedef struct {
    nq_round_outcome outcome;
    nq_board_list boards; /* one for each model, so a board may be repeated */
    nq_text remark;       /* on its proof, or on why there is no answer */
} nq_round;

/* The session must not move, and must be closed whatever the status. */
nqsat_status nq_solver_session_open(nq_solver_session *session, nq_job *job,
                                    const char *const *command);
void nq_solver_session_close(nq_solver_session *session);

/* One run. A wrong answer is NQSAT_WRONG_ANSWER. The caller frees the boards in any case. */
nqsat_status nq_ask_solver(nq_solver_session *session, nq_round *round);

#endif
