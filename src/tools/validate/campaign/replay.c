#include "tools/validate/campaign/replay.h"

#include "lib/base/machine.h"
#include "tools/validate/campaign/failure.h"
#include "tools/validate/campaign/given.h"
#include "tools/validate/cases/oracle.h"
#include "tools/validate/cases/traits.h"

#include <stdlib.h>
#include <sys/stat.h>

/* The oracle gets a short look first, since many answers speak for themselves. */
enum { SECONDS_FOR_SHORT_LOOK = 1, SECONDS_TO_FIND_TRUTH = 60 };

/* Runs the file, or without one the case as we write it. */
static nqsat_status try_given(const nq_prober *prober, const nq_case *item, const char *file) {
    if (!file)
        return nq_try_case(prober->trial, item, prober->seconds, prober->deadline, prober->error);
    return nq_try_file(prober->trial, item, file, prober->seconds, prober->deadline, prober->error);
}

/* The same, but the finding is certain, for which the oracle may take so many seconds. */
static nqsat_status try_surely(const nq_prober *prober, nq_case *item, const char *file,
                               double seconds) {
    NQ_TRY(try_given(prober, item, file));
    if (prober->trial->is_certain) return NQSAT_OK;
    if (nq_settle(item, seconds, prober->deadline)) return try_given(prober, item, file);
    return NQ_FAIL(prober->error, NQSAT_STOPPED,
                   "the true answer to %s is too hard to find, and the solver's does not speak for "
                   "itself as a model or a {proof} would",
                   item->origin.text);
}

static nq_trial trial_for(const nq_campaign_plan *plan, const nq_given_case *given) {
    return (nq_trial){.command = plan->command,
                      .memory_limit = plan->memory_limit,
                      .demands_model = given->kind == NQ_FACT_WRONG_MODEL};
}

/* ---- Replaying ---- */

static nqsat_status replay_case(const nq_campaign_plan *plan, const nq_given_case *given,
                                nq_case *item, nq_replay_result *result, nqsat_error *error) {
    item->origin = nq_quote(given->file.text);
    if (item->unsettled) nq_settle(item, SECONDS_FOR_SHORT_LOOK, &plan->interrupt);
    nq_trial trial = trial_for(plan, given);
    trial.demands_answer = given->kind == NQ_FACT_HANG && nq_may_be_hang(item);
    NQ_TRY(nq_scratch_new(&trial.scratch, error));
    const nq_prober prober = {&trial, plan->timeout > 0 ? plan->timeout : given->timeout,
                              &plan->interrupt, error};
    const nqsat_status status = try_surely(&prober, item, given->file.text, SECONDS_TO_FIND_TRUTH);
    nq_scratch_free(trial.scratch);
    *result = (nq_replay_result){trial.finding, nq_truth_text(item), item->options,
                                 plan->strict || given->strict};
    return status;
}

nqsat_status nq_replay(const nq_campaign_plan *plan, const char *path, nq_replay_result *result,
                       nqsat_error *error) {
    nq_budget budget = {.limit = nq_usable_memory()};
    nq_case item =
        nq_empty_case((nq_question){.mode = plan->library ? NQ_MODE_IPASIR : NQ_MODE_SAT}, &budget);
    nq_given_case given = {0};
    nqsat_status status = nq_read_saved_failure(path, &given, &item, error);
    if (status == NQSAT_OK) status = replay_case(plan, &given, &item, result, error);
    nq_case_free(&item);
    return status;
}

/* ---- Shrinking ---- */

/* A failure that the clauses alone do not give may lie in how the file is written. */
static nqsat_status find_layout(const nq_prober *prober, const nq_symptom *symptom, nq_case *item,
                                unsigned saved_layouts, bool *found) {
    enum { SEEDS = 8 };
    for (item->layout_seed = 0; item->layout_seed < SEEDS; item->layout_seed++) {
        for (int i = saved_layouts ? -1 : 0; i < NQ_LAYOUTS; i++) {
            item->layouts = i < 0 ? saved_layouts : 1U << i;
            NQ_TRY(nq_shows_symptom(prober, symptom, item, found));
            if (*found || nq_deadline_passed(prober->deadline)) return NQSAT_OK;
        }
    }
    return NQSAT_OK;
}

/* What looks like a refusal of odd clauses is a failure if it stays without them. The case then
 * loses them. */
static nqsat_status look_past_refusal(const nq_campaign_plan *plan, const nq_prober *prober,
                                      nq_case *item) {
    nq_finding *finding = &prober->trial->finding;
    const nq_finding refusal = *finding;
    nq_case plainer = nq_case_without(item, (nq_traits){.oddities = NQ_ALL_ODDITIES});
    nqsat_status status = NQ_OUT_OF_MEMORY(prober->error);
    if (nq_case_is_whole(&plainer)) status = try_surely(prober, &plainer, NULL, plan->seconds);
    const bool fails = status == NQSAT_OK && nq_is_failure(finding->fact, false);
    nq_case_free(fails ? item : &plainer);
    if (fails) *item = plainer;
    if (!fails) *finding = refusal;
    return status;
}

static nqsat_status try_for_failure(const nq_campaign_plan *plan, const nq_prober *prober,
                                    nq_case *item, const char *file) {
    NQ_TRY(try_surely(prober, item, file, plan->seconds));
    nq_trial *trial = prober->trial;
    if (trial->finding.fact == NQ_FACT_REFUSED && !file && !plan->strict)
        return look_past_refusal(plan, prober, item);
    if (trial->finding.fact != NQ_FACT_TIMEOUT || file || !nq_may_be_hang(item)) return NQSAT_OK;
    const nq_finding timeout = trial->finding;
    bool tried_again = false;
    NQ_TRY(nq_probe_hang(prober, item, prober->seconds, &tried_again));
    if (!tried_again) trial->finding = timeout;
    return NQSAT_OK;
}

/* Leaves the trial with the failure, if there is one, and the case in a layout that gives it. */
static nqsat_status find_failure(const nq_campaign_plan *plan, const nq_prober *prober,
                                 const nq_given_case *given, nq_case *item) {
    const nq_finding *finding = &prober->trial->finding;
    const unsigned saved_layouts = item->layouts;
    struct stat file;
    item->layouts = 0;
    NQ_TRY(try_for_failure(plan, prober, item, NULL));
    const bool settles_it = nq_is_failure(finding->fact, plan->strict)
                                ? !saved_layouts || finding->fact == given->kind
                                : nq_hit_a_limit(finding->fact);
    if (settles_it || stat(given->file.text, &file) != 0 || !S_ISREG(file.st_mode)) return NQSAT_OK;
    item->layouts = saved_layouts;
    prober->trial->demands_answer =
        nq_is_decided_rightly(finding->fact) && nq_may_be_hang(item) && given->kind == NQ_FACT_HANG;
    NQ_TRY(try_for_failure(plan, prober, item, given->file.text));
    if (!nq_is_failure(finding->fact, plan->strict)) return NQSAT_OK;
    const nq_finding as_written = *finding;
    const nq_symptom symptom = nq_symptom_of(plan, prober->trial, item);
    bool found = false;
    NQ_TRY(find_layout(prober, &symptom, item, saved_layouts, &found));
    if (found) return NQSAT_OK;
    return NQ_FAIL(prober->error, NQSAT_STOPPED,
                   "cannot shrink %s: the failure goes away when its clauses are written anew, so "
                   "look at its comments, its encoding or its compression; on the file itself, %s",
                   item->origin.text, as_written.text.text);
}

static nqsat_status shrink_case(const nq_campaign_plan *plan, const nq_prober *prober,
                                const nq_given_case *given, nq_shrink_result *result) {
    nq_case *item = &result->item;
    nq_example *example = &result->example;
    item->origin = nq_quote(given->file.text);
    if (item->unsettled) nq_settle(item, SECONDS_FOR_SHORT_LOOK, prober->deadline);
    NQ_TRY(find_failure(plan, prober, given, item));
    const nq_finding *finding = &prober->trial->finding;
    *example = (nq_example){.outcome = finding->fact,
                            .number = 1,
                            .cases = 1,
                            .name = {"given"},
                            .origin = item->origin,
                            .original = nq_summarise_case(item, finding)};
    if (!nq_is_failure(finding->fact, plan->strict)) return NQSAT_OK;
    const nq_symptom symptom = nq_symptom_of(plan, prober->trial, item);
    NQ_TRY(nq_keep_failure(plan, item, prober->trial, prober->deadline, example, prober->error));
    result->fails = true;
    if (plan->on_failure) plan->on_failure(example);
    return nq_shrink_failure(plan, prober, &symptom, item, example);
}

nqsat_status nq_shrink_file(nq_campaign_plan *plan, const char *path, nq_shrink_result *result,
                            nqsat_error *error) {
    nq_deadline deadline = plan->interrupt;
    deadline.at = nq_now() + plan->seconds;
    *result = (nq_shrink_result){.budget = {.limit = nq_usable_memory()}};
    result->item = nq_empty_case(plan->question, &result->budget);
    nq_given_case given = {0};
    NQ_TRY((nq_names_saved_failure(path) ? nq_read_saved_failure : nq_read_bare_formula)(
        path, &given, &result->item, error));
    plan->question = result->item.question;
    plan->strict |= given.strict;
    /* A large file may need all the time that there is. */
    const bool is_large = nq_variables_of(&result->item.formula) > NQ_MOST_HANG_VARIABLES;
    if (plan->impatient && is_large && plan->seconds > plan->timeout) plan->timeout = plan->seconds;
    if (plan->impatient && nq_hit_a_limit(given.kind)) plan->timeout = given.timeout;
    nq_trial trial = trial_for(plan, &given);
    NQ_TRY(nq_scratch_new(&trial.scratch, error));
    nqsat_status status = NQSAT_OK;
    if (plan->question.projected)
        status = nq_choose_spelling(&trial, &result->item.question, &deadline, error);
    if (status == NQSAT_OK)
        status = shrink_case(plan, &(nq_prober){&trial, plan->timeout, &deadline, error}, &given,
                             result);
    nq_scratch_free(trial.scratch);
    return status;
}

void nq_shrink_result_free(nq_shrink_result *result) {
    nq_case_free(&result->item);
    free(result->example.small_text);
    free(result->example.folder);
}
