#include "tools/validate/campaign/replay.h"

#include "io/json.h"
#include "lib/base/machine.h"
#include "lib/base/value.h"
#include "process/ipasir.h"
#include "tools/validate/campaign/saved.h"
#include "tools/validate/cases/oracle.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* What is used of failure.json. The texts belong to the parsed file. */
typedef struct {
    nq_question question;
    int strict;
    double timeout;
    const char *kind, *checksum, *count;
    int satisfiable;
    unsigned layouts;
} description;

static nqsat_status damaged(const char *path, const char *cause, nqsat_error *error) {
    return NQ_FAIL(error, NQSAT_BAD_INPUT,
                   "%s describes no saved failure: %s; name a folder that `validate -o` made",
                   nq_quote(path).text, nq_quote(cause).text);
}

static unsigned layouts_in(const json_t *names) {
    unsigned layouts = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        size_t index = 0;
        if (name && nq_parse_choice(name, "layout", nq_layout_name, &index, NULL) == NQSAT_OK)
            layouts |= 1U << index;
    }
    return layouts;
}

static nqsat_status describe(json_t *root, const char *path, description *out, nqsat_error *error) {
    json_error_t problem;
    const char *format = NULL;
    int version = 0;
    if (json_unpack_ex(root, &problem, 0, "{ss si}", "format", &format, "version", &version) != 0)
        return damaged(path, problem.text, error);
    if (strcmp(format, "nq-sat failure") != 0) return damaged(path, format, error);
    if (version != NQ_FAILURE_VERSION) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "%s has version %d, and this nq-sat reads version %d; use a newer one",
                       nq_quote(path).text, version, NQ_FAILURE_VERSION);
    }
    const char *mode = NULL;
    int projected = 0;
    json_t *layouts = NULL;
    if (json_unpack_ex(root, &problem, 0, "{ss sb sb sF ss s{so} s?{ss sb s?s}}", "mode", &mode,
                       "projected", &projected, "strict", &out->strict, "timeout", &out->timeout,
                       "kind", &out->kind, "small", "layouts", &layouts, "truth", "checksum",
                       &out->checksum, "satisfiable", &out->satisfiable, "count", &out->count) != 0)
        return damaged(path, problem.text, error);
    size_t index = 0;
    if (nq_parse_choice(mode, "mode", nq_mode_name, &index, NULL))
        return damaged(path, mode, error);
    if (out->timeout <= 0) return damaged(path, "timeout", error);
    out->question = (nq_question){(nq_mode)index, .projected = projected};
    out->layouts = layouts_in(layouts);
    return NQSAT_OK;
}

/* ---- The case ---- */

static void add_line(nq_case *item, int mark, const int *literals, size_t size) {
    nq_ints line = {.budget = item->formula.budget};
    nq_push(&line, mark);
    nq_push_all(&line, literals, size);
    nq_add_listed_clause(&item->formula, &line);
    nq_ints_free(&line);
    uint64_t *variables = &item->formula.sink.size.variables;
    for (size_t i = 0; i < size; i++)
        if ((uint64_t)abs(literals[i]) > *variables) *variables = (uint64_t)abs(literals[i]);
}

static nqsat_status take_call(void *item, const int *literals, size_t size, uint64_t line,
                              nqsat_error *error) {
    (void)line, (void)error;
    add_line(item, NQ_STEP_SOLVE, literals, size);
    return NQSAT_OK;
}

static nqsat_status take_comment(void *item, const char *text, uint64_t line, nqsat_error *error) {
    (void)line, (void)error;
    int variables[NQ_MOST_BLOCKED];
    size_t count = 0;
    if (nq_read_block_step(text, variables, &count))
        add_line(item, NQ_STEP_BLOCK, variables, count);
    return NQSAT_OK;
}

static nqsat_status read_case(const char *path, nq_case *item, nqsat_error *error) {
    const bool script = item->question.mode == NQ_MODE_IPASIR;
    nq_budget *budget = item->formula.budget;
    nq_projection projection = {0};
    const nq_dimacs_receiver receiver = {.user = item,
                                         .assumptions = script ? take_call : NULL,
                                         .comment = script ? take_comment : NULL,
                                         .sink = &item->formula.sink,
                                         .projection = &projection};
    nq_scanner *scanner = NULL;
    NQ_TRY(nq_scanner_open(path, NULL, &scanner, error));
    const nqsat_status status = nq_read_dimacs(scanner, &receiver, budget, NULL, error);
    nq_scanner_close(scanner);
    nq_push_all(&item->shown, projection.variables, projection.count);
    nq_release(budget, projection.variables);
    item->question.projected &= projection.given;
    if (!nq_case_is_whole(item)) return NQ_OUT_OF_MEMORY(error);
    if (status != NQSAT_OK || nq_variables_of(&item->formula) <= NQ_MOST_CASE_VARIABLES)
        return status;
    return NQ_FAIL(error, NQSAT_BAD_INPUT, "%s has more than %d variables, which is the limit here",
                   nq_quote(path).text, NQ_MOST_CASE_VARIABLES);
}

static nqsat_status find_truth(const description *saved, const char *path,
                               const nq_deadline *deadline, nq_case *item, nqsat_error *error) {
    uint64_t checksum = 0;
    if (saved->checksum) nq_parse_whole(saved->checksum, "", 1, UINT64_MAX, &checksum, NULL);
    item->truth.satisfiable = saved->satisfiable;
    if (checksum && checksum == nq_file_checksum(path) &&
        (!nq_wants_count(item->question) ||
         (saved->count && mpz_set_str(item->truth.count, saved->count, 10) == 0)))
        return NQSAT_OK;
    nq_value *model = nq_new_values(&item->formula);
    const bool known = model && nq_find_truth(item, deadline, model);
    free(model);
    if (known) return NQSAT_OK;
    return NQ_FAIL(error, NQSAT_STOPPED, "the true answer to %s is too hard to find",
                   nq_quote(path).text);
}

static nqsat_status try_again(const nq_campaign_plan *plan, const description *saved,
                              const char *path, nq_case *item, nq_replay_result *result,
                              nqsat_error *error) {
    enum { SECONDS_TO_FIND_TRUTH = 60 };
    nq_deadline soon = plan->interrupt;
    soon.at = nq_now() + SECONDS_TO_FIND_TRUTH;
    NQ_TRY(read_case(path, item, error));
    NQ_TRY(find_truth(saved, path, &soon, item, error));
    nq_trial trial = {.command = plan->command,
                      .memory_limit = plan->memory_limit,
                      .demands_model = strcmp(saved->kind, nq_fact_name(NQ_FACT_WRONG_MODEL)) == 0};
    NQ_TRY(nq_scratch_new(&trial.scratch, error));
    const double seconds = plan->timeout > 0 ? plan->timeout : saved->timeout;
    const nqsat_status status = nq_try_file(&trial, item, path, seconds, &plan->interrupt, error);
    nq_scratch_free(trial.scratch);
    *result = (nq_replay_result){trial.finding, nq_truth_text(item), plan->strict || saved->strict};
    return status;
}

static nqsat_status replay_described(const nq_campaign_plan *plan, const description *saved,
                                     const char *path, nq_replay_result *result,
                                     nqsat_error *error) {
    if ((saved->question.mode == NQ_MODE_IPASIR) != (plan->library != NULL)) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT, "this failure is replayed with %s",
                       plan->library ? "a solver after `--`" : "--ipasir LIB");
    }
    nq_budget budget = {.limit = nq_usable_memory()};
    nq_case item = nq_empty_case(saved->question, &budget);
    item.layouts = saved->layouts;
    const nqsat_status status = try_again(plan, saved, path, &item, result, error);
    nq_case_free(&item);
    return status;
}

/* Through the scanner, which takes off the byte-order mark that some editors add. */
static nqsat_status load_json(const char *path, json_t **root, nqsat_error *error) {
    nq_scanner *scanner = NULL;
    if (nq_scanner_open(path, NULL, &scanner, NULL) != NQSAT_OK)
        return damaged(path, "it cannot be read", error);
    nq_json_input json = {.user = scanner, .limit = SIZE_MAX};
    *root = nq_read_json(&json, 0);
    nq_scanner_close(scanner);
    return *root ? NQSAT_OK : damaged(path, json.flaw.text, error);
}

nqsat_status nq_replay(const nq_campaign_plan *plan, const char *path, nq_replay_result *result,
                       nqsat_error *error) {
    struct stat named;
    const bool is_file = stat(path, &named) == 0 && !S_ISDIR(named.st_mode);
    nq_path copy;
    snprintf(copy.text, sizeof copy.text, "%s", path);
    const char *folder = is_file ? dirname(copy.text) : path;
    const nq_path json = nq_path_in(folder, "failure.json");
    json_t *root = NULL;
    NQ_TRY(load_json(json.text, &root, error));
    description saved = {0};
    nqsat_status status = describe(root, json.text, &saved, error);
    if (status == NQSAT_OK) {
        const nq_path small = nq_path_in(folder, nq_saved_case_name("small", saved.question).text);
        const bool names_case = is_file && !strstr(path, "failure.json");
        status = replay_described(plan, &saved, names_case ? path : small.text, result, error);
    }
    json_decref(root);
    return status;
}
