/* Runs on the side, which show how the solver is to be asked and how its failures are to be read.
 * They are not counted as cases. Each call fails only as nq_try_case does. */
#ifndef NQ_VALIDATE_CAMPAIGN_PROBES_H
#define NQ_VALIDATE_CAMPAIGN_PROBES_H

#include "tools/validate/campaign/trial.h"

/* Sets the first spelling of a projection that the solver gets right on tiny cases, or else both.
 */
nqsat_status nq_choose_spelling(nq_trial *trial, nq_question *question, const nq_deadline *deadline,
                                nqsat_error *error);

typedef struct {
    nq_trial *trial;
    double seconds; /* for each run */
    const nq_deadline *deadline;
    nqsat_error *error;
} nq_prober;

/* Whether the last trial's output held nothing that could be read as an answer. */
bool nq_was_unreadable(const nq_trial *trial);

/* Whether that is so on each of a few plain cases with the same verdict as `like`. If it is, the
 * trial is left with the last of them. */
nqsat_status nq_probe_output(const nq_prober *prober, const nq_case *like, bool *unreadable);

/* What the solver printed in that trial, as a sentence. */
nq_text nq_describe_output(const nq_trial *trial, bool satisfiable);

/* Those of NQ_REDUNDANCIES that the solver shows no sign of getting wrong: all or none. */
nqsat_status nq_probe_redundancies(const nq_prober *prober, const nq_case *like,
                                   unsigned *tolerated);

enum { NQ_MOST_HANG_VARIABLES = 64 };

/* Whether the case is so small and easy that a time-out on it may be a hang. */
bool nq_may_be_hang(const nq_case *item);

/* For such a case, after a time-out that took `waited` seconds. If the solver answers others
 * quickly, the case is tried again, and the trial is left with a hang or whatever else came of it.
 */
nqsat_status nq_probe_hang(const nq_prober *prober, const nq_case *item, double waited,
                           bool *tried_again);

#endif
