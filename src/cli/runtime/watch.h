/* Stopping within half a second of a signal or the time-out, in three steps:
 *   1. the work is asked to stop, and the command ends as usual;
 *   2. if it has not, as when PicoSAT does not poll, a second thread ends it in its place;
 *   3. if that is stuck too, as on a full pipe, a timer cleans up and exits. */
#ifndef NQ_CLI_RUNTIME_WATCH_H
#define NQ_CLI_RUNTIME_WATCH_H

#include "cli/runtime/say.h"
#include "lib/base/deadline.h"

/* A command's part in this. Both run on the second thread, under the lock. */
typedef struct {
    void (*tick)(void *user); /* many times a second; may be NULL */
    nq_exit_status (*give_up)(
        void *user); /* says how far the work got, and returns the exit code */
    void *user;
} nq_watcher;

/* Takes over the signals, and starts the thread and the clock. A `timeout` of 0 sets no limit. */
void nq_watch_start(double timeout);

/* From now on, "no full answer" exits with 0, as it does for a SAT solver. */
void nq_exit_as_sat_solver(void);

/* An nqsat_cancel_fn, and the same as a deadline. */
bool nq_must_stop(void *unused);
const nq_deadline *nq_watch_deadline(void);

bool nq_has_timed_out(void);

/* "interrupted" or "timed out". */
const char *nq_stop_reason(void);

/* NULL detaches. Takes the lock. */
void nq_watch_attach(const nq_watcher *watcher);

/* Held while the command changes what its watcher reads. */
void nq_watch_lock(void);
void nq_watch_unlock(void);

/* Suspends steps 2 and 3, so that results which were found in time can all be printed. A signal
 * that comes meanwhile ends the overtime. */
void nq_watch_begin_overtime(void);
void nq_watch_end_overtime(void);
bool nq_watch_in_overtime(void);

/* Makes nq_exit die of that signal, unless another came first. */
void nq_note_signal(int signal_number);

/* Cleans up, then dies of the signal that came, or else exits with `code`. */
_Noreturn void nq_exit(nq_exit_status code);

#endif
