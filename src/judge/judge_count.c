#include "encodings/encoder.h"
#include "io/answers/count_text.h"
#include "judge/findings.h"
#include "judge/judge.h"
#include "judge/models/model_counter.h"
#include "judge/oracle.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COUNT_DIGITS = 100000, SHOWN_DIGITS = 200 };

/* PicoSAT copes with hard formulas and the counter with many models, so PicoSAT goes first. */
enum { MOST_MODELS_LISTED = 1024 };

/* The counter's effort where it is not needed: a claim is already refuted, or PicoSAT can do the
 * same job. A board takes it about a fifth of that for each model. */
enum { SPARE_EFFORT = 50000000, EFFORT_PER_MODEL = 100000 };

/* `found` times 2 to the power of `unused`. */
typedef struct {
    nq_natural found;
    uint64_t unused;
    bool exact; /* or else a lower bound */
    nq_text text;
    int order; /* against the claim, as strcmp gives it */
} true_count;

static nq_text shortened(const char *digits) {
    nq_text text = {""};
    nq_text_append(&text, "%.*s", SHOWN_DIGITS, digits);
    if (strlen(digits) > SHOWN_DIGITS) nq_text_append(&text, "... (%zu digits)", strlen(digits));
    return text;
}

/* A header may declare billions of variables, so a number far past the claim is not written out. */
static nqsat_status compare_with_claim(true_count *count, const char *claimed) {
    const bool far_above = count->found.size > 0 && count->unused > 4 * (strlen(claimed) + 100);
    nq_natural value = {.budget = count->found.budget};
    const bool fits = nq_natural_add(&value, &count->found) &&
                      (far_above || value.size == 0 || nq_natural_double(&value, count->unused));
    char *digits = fits ? nq_natural_digits(&value) : NULL;
    nq_natural_free(&value);
    if (!digits) return NQSAT_NO_MEMORY;
    count->order = far_above ? 1 : nq_compare_counts(digits, claimed);
    count->text = (nq_text){""};
    nq_text_append(&count->text, "%s%s", count->exact ? "" : "at least ", shortened(digits).text);
    if (far_above) nq_text_append(&count->text, " * 2^%" PRIu64, count->unused);
    nq_release(count->found.budget, digits);
    return NQSAT_OK;
}

static nqsat_status count_boards(nq_inquiry *inquiry, true_count *count) {
    const char *claimed = inquiry->answer.said.count;
    uint64_t found = 0;
    NQ_TRY(nq_count_solutions(inquiry, strtoull(claimed, NULL, 10), &found, &count->exact));
    count->unused = 0;
    if (!nq_natural_set(&count->found, found)) return NQSAT_NO_MEMORY;
    return compare_with_claim(count, claimed);
}

static nqsat_status list_some_models(nq_inquiry *inquiry, nq_model_search *search, void *user) {
    (void)inquiry;
    true_count *count = user;
    uint64_t listed = 0;
    bool found = true;
    for (; found && listed <= MOST_MODELS_LISTED; listed += found)
        NQ_TRY(nq_model_search_next(search, &found));
    count->exact = !found;
    count->unused = (uint64_t)search->scope.size - search->model_size;
    return nq_natural_set(&count->found, listed) ? NQSAT_OK : NQSAT_NO_MEMORY;
}

static nqsat_status run_counter(nq_inquiry *inquiry, nq_scope scope, true_count *count) {
    const bool refuted = count->order > 0;
    nq_natural found = {.budget = inquiry->budget};
    uint64_t unused = 0;
    inquiry->task = "counting the formula's models";
    const nqsat_status status =
        nq_count_models(&inquiry->cnf->formula, scope, refuted ? SPARE_EFFORT : UINT64_MAX,
                        inquiry->request->deadline, &found, &unused);
    if (status != NQSAT_OK) {
        nq_natural_free(&found);
        return refuted ? NQSAT_OK : status;
    }
    nq_natural_free(&count->found);
    count->found = found;
    count->unused = unused;
    count->exact = true;
    inquiry->report->evidence |= NQ_EVIDENCE_COUNTER;
    return compare_with_claim(count, inquiry->answer.said.count);
}

bool nq_counter_confirms_length(nq_inquiry *inquiry, nq_scope scope) {
    const uint64_t length = inquiry->answer.listed;
    if (length <= MOST_MODELS_LISTED || !inquiry->cnf->is_kept) return false;
    nq_text digits = {""};
    nq_text_append(&digits, "%" PRIu64, length);
    true_count count = {.found = {.budget = inquiry->budget}, .exact = true};
    const bool confirmed =
        nq_count_models(&inquiry->cnf->formula, scope, length * EFFORT_PER_MODEL,
                        inquiry->request->deadline, &count.found, &count.unused) == NQSAT_OK &&
        compare_with_claim(&count, digits.text) == NQSAT_OK && count.order == 0;
    nq_natural_free(&count.found);
    if (confirmed) inquiry->report->evidence |= NQ_EVIDENCE_COUNTER;
    return confirmed;
}

static bool models_are_boards(const nq_inquiry *inquiry, nq_scope scope) {
    const nq_cnf_file *cnf = inquiry->cnf;
    if (!cnf->is_dump) return false;
    return nq_scope_is_squares(inquiry, scope) ||
           (scope.size == nq_all_variables(cnf).size && nq_preserves_count(&cnf->recipe.encoding));
}

static nqsat_status count_models(nq_inquiry *inquiry, nq_scope scope, true_count *count) {
    if (models_are_boards(inquiry, scope)) return count_boards(inquiry, count);
    NQ_TRY(nq_with_search(inquiry, scope, NULL, list_some_models, count));
    NQ_TRY(compare_with_claim(count, inquiry->answer.said.count));
    return count->exact ? NQSAT_OK : run_counter(inquiry, scope, count);
}

/* `whole` has `count` of `what`, which takes a plural ending. */
static void pronounce(nq_inquiry *inquiry, const true_count *count, const char *whole,
                      const char *what) {
    const nq_answer *said = &inquiry->answer.said;
    const char *ending = strcmp(count->text.text, "1") == 0 ? "" : "s";
    const char *merged = inquiry->unique && !inquiry->cnf ? " up to symmetry" : "";
    const bool estimates = said->count_kind == NQ_COUNT_ESTIMATE;
    if (count->order == 0) {
        NQ_FIND(inquiry, NQ_RIGHT, "the %s has %s %s%s%s", whole, count->text.text, what, ending,
                merged);
        return;
    }
    NQ_FIND_AT(inquiry, estimates ? NQ_UNSETTLED : NQ_WRONG, said->count_line,
               "the %s is %s, but the %s has %s %s%s%s", estimates ? "estimate" : "count",
               shortened(said->count).text, whole, count->text.text, what, ending, merged);
}

static nqsat_status judge_model_count(nq_inquiry *inquiry, true_count *count) {
    const nq_scope shown = nq_shown_variables(inquiry->cnf);
    const nq_scope all = nq_all_variables(inquiry->cnf);
    const bool projects = shown.size < all.size;
    NQ_TRY(count_models(inquiry, shown, count));
    const bool ignores_projection = projects && count->order < 0 && inquiry->answer.said.enumerated;
    if (ignores_projection) {
        nq_report_note(inquiry->report,
                       "the formula has %s projected models, but this solver knows no projection",
                       count->text.text);
        NQ_TRY(count_models(inquiry, all, count));
    }
    pronounce(inquiry, count, "formula",
              projects && !ignores_projection ? "projected model" : "model");
    return NQSAT_OK;
}

static nqsat_status judge(nq_inquiry *inquiry, true_count *count) {
    if (inquiry->cnf && !inquiry->answer.of_boards) {
        NQ_TRY(judge_model_count(inquiry, count));
    } else {
        NQ_TRY(count_boards(inquiry, count));
        pronounce(inquiry, count, "problem", "solution");
        if (count->order < 0 && !inquiry->answer.of_boards)
            nq_report_note(inquiry->report, "if the count is of a formula's models, add --cnf");
    }
    const bool problem_is_apart = inquiry->problem && nq_has_foreign_formula(inquiry);
    return problem_is_apart && !nq_is_refuted(inquiry) ? nq_judge_encoding(inquiry) : NQSAT_OK;
}

nqsat_status nq_judge_count(nq_inquiry *inquiry) {
    const nq_submission *answer = &inquiry->answer;
    if (strlen(answer->said.count) > MOST_COUNT_DIGITS) {
        return NQ_FAIL(inquiry->error, NQSAT_BAD_INPUT,
                       "%s:%" PRIu64 ": the count is longer than the limit of %d digits",
                       answer->name.text, answer->said.count_line, MOST_COUNT_DIGITS);
    }
    true_count count = {.found = {.budget = inquiry->budget}};
    const nqsat_status status = judge(inquiry, &count);
    nq_natural_free(&count.found);
    return status;
}
