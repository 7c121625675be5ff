#include "io/json.h"
#include "tools/validate/cases/rewrites.h"
#include "tools/validate/cases/traits.h"
#include "tools/validate/report/report.h"

#include <string.h>

static json_t *milliseconds(double seconds) {
    return json_real((double)(int64_t)(seconds * 1000) / 1000);
}

static json_t *names_of(unsigned bits, const char *(*name_at)(size_t)) {
    json_t *names = json_array();
    for (size_t i = 0; name_at(i); i++)
        if (bits >> i & 1) json_array_append_new(names, json_string(name_at(i)));
    return names;
}

json_t *nq_json_of_plan(const char *format, int version, const nq_campaign_plan *plan) {
    json_t *solver = json_array();
    if (plan->library) json_array_append_new(solver, nq_json_text(plan->library));
    for (const char *const *word = plan->command; !plan->library && *word; word++)
        json_array_append_new(solver, nq_json_text(*word));
    return json_pack("{ss si ss so ss sb sb so sf}", "format", format, "version", version, "nq_sat",
                     nqsat_version(), "solver", solver, "mode", nq_mode_name(plan->question.mode),
                     "projected", plan->question.projected, "strict", plan->strict, "seed",
                     nq_json_digits(plan->seed), "timeout", plan->timeout);
}

static json_t *json_of_options(const nq_solver_options *options) {
    nq_solver_options copy = *options;
    json_t *words = json_array();
    char *rest = copy.text;
    for (const char *word; (word = strtok_r(rest, " ", &rest));)
        json_array_append_new(words, nq_json_text(word));
    return words;
}

static json_t *json_of_summary(const nq_case_summary *summary) {
    return json_pack(
        "{sI sI so so so so}", "variables", (json_int_t)summary->size.variables, "clauses",
        (json_int_t)summary->size.clauses, "layouts", names_of(summary->layouts, nq_layout_name),
        "options", json_of_options(&summary->options), "expected",
        nq_json_text(summary->expected.text), "actual", nq_json_text(summary->actual.text));
}

json_t *nq_json_of_example(const nq_example *example, bool is_failure) {
    json_t *object =
        json_pack("{ss so so so so}", "kind", nq_fact_name(example->outcome), "case",
                  nq_json_text(example->name.text), "origin", nq_json_text(example->origin.text),
                  "rewrites", names_of(example->rewrites, nq_rewrite_name), "original",
                  json_of_summary(&example->original));
    if (!is_failure) return object;
    json_t *cause = names_of(example->cause.layouts, nq_layout_name);
    json_t *oddities = names_of(example->cause.oddities, nq_oddity_name);
    json_array_extend(cause, oddities);
    json_decref(oddities);
    json_object_update_new(
        object, json_pack("{so so}", "cause", cause, "small", json_of_summary(&example->small)));
    return object;
}

static json_t *json_of_tally(const nq_tally *tally) {
    return json_pack("{sI sI sI sI si so}", "cases", (json_int_t)tally->cases, "passed",
                     (json_int_t)tally->passed, "notes", (json_int_t)tally->notes, "failed",
                     (json_int_t)tally->failures, "level", tally->top_level, "solver_cpu_seconds",
                     milliseconds(tally->solver_seconds));
}

static json_t *json_of_outcome(const nq_example *example, bool is_failure) {
    json_t *object = nq_json_of_example(example, is_failure);
    json_object_update_new(object,
                           json_pack("{sI sI so}", "cases", (json_int_t)example->cases,
                                     "after_cases", (json_int_t)example->after_cases,
                                     "after_seconds", milliseconds(example->after_seconds)));
    if (!is_failure) return object;
    json_object_update_new(
        object, json_pack("{so ss? so?}", "shrink_seconds", milliseconds(example->shrink_seconds),
                          "file", example->small_text, "folder",
                          example->folder ? nq_json_text(example->folder) : NULL));
    return object;
}

static json_t *json_of_outcomes(const nq_campaign_plan *plan, const nq_campaign_result *result,
                                bool failures) {
    json_t *list = json_array();
    for (size_t i = 0; i < result->example_count; i++)
        if (nq_is_failure(result->examples[i].outcome, plan->strict) == failures)
            json_array_append_new(list, json_of_outcome(&result->examples[i], failures));
    return list;
}

void nq_write_json_report(const nq_campaign_plan *plan, const nq_campaign_result *result,
                          nq_writer *writer) {
    static const char *const verdicts[] = {"passed", "failed", "undecided"};
    json_t *families = json_object();
    for (size_t i = 0; i < NQ_CASE_FAMILIES; i++)
        if (result->families[i].cases)
            json_object_set_new(families, nq_case_family_name(i),
                                json_of_tally(&result->families[i]));
    json_t *root = nq_json_of_plan("nq-sat validation", NQ_REPORT_VERSION, plan);
    json_object_update_new(
        root,
        json_pack("{ss sI so so so so so so so}", "status", verdicts[nq_verdict_on(plan, result)],
                  "decided", (json_int_t)result->decided, "seconds", milliseconds(result->seconds),
                  "own_cpu_seconds", milliseconds(result->own_seconds), "solver_cpu_seconds",
                  milliseconds(result->solver_seconds), "total", json_of_tally(&result->total),
                  "families", families, "notes", json_of_outcomes(plan, result, false), "failures",
                  json_of_outcomes(plan, result, true)));
    if (plan->question.projected)
        json_object_set_new(root, "projection", json_string(nq_spelling_name(result->spelling)));
    nq_write_json(root, writer);
}
