#include "tools/validate/campaign/models.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BITS_PER_ITEM = 31, MOST_STORED = 1 << 22, LONGEST_SEARCHED_LIST = 3000 };

bool nq_model_check_open(nq_model_check *check, const nq_case *item, const nq_deadline *deadline) {
    nq_budget *budget = item->formula.budget;
    *check = (nq_model_check){.item = item,
                              .deadline = deadline,
                              .finding = nq_passed,
                              .values = nq_new_values(&item->formula),
                              .spare_values = nq_new_values(&item->formula),
                              .copy = nq_empty_formula(budget),
                              .scope = {.budget = budget},
                              .cube = {.budget = budget},
                              .rows = {.budget = budget}};
    if (item->question.mode == NQ_MODE_ALL) check->scope = nq_scope_of(item);
    return check->values && check->spare_values && !check->scope.failed;
}

void nq_model_check_close(nq_model_check *check) {
    free(check->values);
    free(check->spare_values);
    nq_formula_free(&check->copy);
    nq_ints_free(&check->scope);
    nq_ints_free(&check->cube);
    nq_ints_free(&check->rows);
}

/* ---- One model ---- */

static nq_finding take_values(const nq_formula *formula, const int *literals, size_t size,
                              nq_value *values) {
    for (size_t i = 0; i < size; i++) {
        const int variable = abs(literals[i]);
        if (variable > nq_variables_of(formula)) {
            return nq_found(NQ_CASE_WRONG_MODEL, "has variable %d, of a formula with %d", variable,
                            nq_variables_of(formula));
        }
        if (nq_value_of(values, literals[i]) < 0)
            return nq_found(NQ_CASE_WRONG_MODEL, "has both %d and %d", variable, -variable);
        values[variable] = literals[i] > 0 ? 1 : -1;
    }
    return nq_passed;
}

static nq_finding check_clauses(const nq_formula *formula, nq_value *values) {
    const int *clause = nq_unsatisfied_clause(formula, values);
    if (!clause) return nq_passed;
    return nq_found(NQ_CASE_WRONG_MODEL, "does not satisfy the clause %s",
                    nq_literals_text(clause, nq_clause_size(clause)).text);
}

nq_finding nq_check_model(const nq_formula *formula, const int *literals, size_t size,
                          nq_value *values) {
    const nq_finding finding = take_values(formula, literals, size, values);
    return finding.outcome == NQ_CASE_PASSED ? check_clauses(formula, values) : finding;
}

/* ---- A list ---- */

static size_t key_size(const nq_model_check *check) {
    return (check->scope.size + BITS_PER_ITEM - 1) / BITS_PER_ITEM;
}

static const int *row_at(const nq_model_check *check, size_t index) {
    return check->rows.items + index * (key_size(check) + 1);
}

static nq_formula *copy_of_formula(nq_model_check *check) {
    if (check->copy.used == 0) nq_formula_replay(&check->item->formula, &check->copy.sink);
    return &check->copy;
}

static void store_cube(nq_model_check *check, uint64_t line) {
    for (size_t start = 0; start < check->cube.size; start += BITS_PER_ITEM) {
        int bits = 0;
        for (size_t i = start; i < check->cube.size && i < start + BITS_PER_ITEM; i++)
            bits |= (check->cube.items[i] > 0) << (i - start);
        nq_push(&check->rows, bits);
    }
    nq_push(&check->rows, line < INT_MAX ? (int)line : INT_MAX);
    check->listed++;
}

/* The scope's literals, with the bits of `filling` for the variables that were left out. Returns
 * the bits that it had no use for. */
static uint64_t fill_cube(nq_model_check *check, uint64_t filling) {
    check->cube.size = 0;
    for (size_t i = 0; i < check->scope.size; i++) {
        const int variable = check->scope.items[i];
        const int value = nq_value_of(check->values, variable);
        nq_push(&check->cube, value > 0 || (value == 0 && filling & 1) ? variable : -variable);
        if (value == 0) filling >>= 1;
    }
    return filling;
}

static nq_finding check_extension(nq_model_check *check) {
    const nqsat_verdict verdict =
        nq_decide_under(copy_of_formula(check), check->cube.items, check->cube.size,
                        check->deadline, check->spare_values);
    if (verdict != NQSAT_UNSAT) return verdict == NQSAT_SAT ? nq_passed : nq_abandoned;
    return nq_found(NQ_CASE_WRONG_MODEL, "no values of the hidden variables can complete");
}

/* More right models than there are must hold a repeat, so one more than that is enough to keep. */
static bool has_too_many(const nq_model_check *check) {
    return check->listed > nq_number_at_most(&check->item->truth.count, MOST_STORED);
}

static nq_finding list_model(nq_model_check *check, bool satisfies, uint64_t line) {
    for (uint64_t filling = 0; !has_too_many(check) && fill_cube(check, filling) == 0; filling++) {
        const nq_finding finding = satisfies ? nq_passed : check_extension(check);
        if (finding.outcome != NQ_CASE_PASSED) return finding;
        store_cube(check, line);
    }
    const bool lost = check->rows.failed || check->cube.failed || check->listed > MOST_STORED;
    return lost ? nq_abandoned : nq_passed;
}

static nq_finding judge_model(nq_model_check *check, const nq_model *model) {
    const nq_case *item = check->item;
    memset(check->values, 0, (size_t)nq_variables_of(&item->formula) + 1);
    const nq_finding read =
        take_values(&item->formula, model->literals, model->size, check->values);
    if (read.outcome != NQ_CASE_PASSED) return read;
    const nq_finding clauses = check_clauses(&item->formula, check->values);
    const bool satisfies = clauses.outcome == NQ_CASE_PASSED;
    const bool may_hide = item->question.projected && model->size <= check->scope.size;
    if (item->question.mode != NQ_MODE_ALL || !(satisfies || may_hide)) return clauses;
    return list_model(check, satisfies, model->line);
}

nqsat_status nq_check_next_model(const nq_model *model, void *user, nqsat_error *error) {
    (void)error;
    nq_model_check *check = user;
    if (check->stopped && (!model->closed || has_too_many(check))) return NQSAT_STOPPED;
    if (check->finding.outcome != NQ_CASE_PASSED) return NQSAT_OK;
    const nq_finding finding =
        nq_deadline_passed(check->deadline) ? nq_abandoned : judge_model(check, model);
    if (finding.outcome == NQ_CASE_PASSED) return NQSAT_OK;
    check->finding = nq_found(finding.outcome, "gives a model (line %" PRIu64 ") that %s",
                              model->line, finding.actual.text);
    return NQSAT_OK;
}

/* By key, and then by line. */
static int compare_rows(const void *left, const void *right, void *check) {
    const int *a = left;
    const int *b = right;
    for (size_t i = 0; i <= key_size(check); i++)
        if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
    return 0;
}

static nq_finding find_repeat(nq_model_check *check) {
    const size_t key = key_size(check);
    if (check->listed < 2) return nq_passed;
    qsort_r(check->rows.items, check->listed, (key + 1) * sizeof(int), compare_rows, check);
    for (size_t i = 1; i < check->listed; i++) {
        const int *first = row_at(check, i - 1);
        const int *again = row_at(check, i);
        if (memcmp(first, again, key * sizeof(int)) != 0) continue;
        return nq_found(NQ_CASE_REPEATED_MODEL, "gives the model of line %d again on line %d%s",
                        first[key], again[key],
                        check->item->question.projected ? ", hidden variables aside" : "");
    }
    return nq_passed;
}

/* The end of a sentence that names a model that is not listed, if one is found. */
static nq_text name_missing_model(nq_model_check *check) {
    nq_text text = {""};
    if (check->listed > LONGEST_SEARCHED_LIST) return text;
    nq_formula *rest = copy_of_formula(check);
    check->cube.size = 0;
    for (size_t index = 0; index < check->listed; index++) {
        for (size_t i = 0; i < check->scope.size; i++) {
            const bool is_true = row_at(check, index)[i / BITS_PER_ITEM] >> i % BITS_PER_ITEM & 1;
            nq_push(&check->cube, is_true ? -check->scope.items[i] : check->scope.items[i]);
        }
        nq_add_listed_clause(rest, &check->cube);
    }
    if (nq_decide_under(rest, NULL, 0, check->deadline, check->values) != NQSAT_SAT) return text;
    fill_cube(check, 0);
    nq_text_append(&text, "; one that it lacks is %s",
                   nq_literals_text(check->cube.items, check->cube.size).text);
    return text;
}

nq_finding nq_check_list(nq_model_check *check, bool complete) {
    const nq_finding repeat = find_repeat(check);
    if (repeat.outcome != NQ_CASE_PASSED) return repeat;
    const uint64_t count = nq_number_at_most(&check->item->truth.count, MOST_STORED + 1);
    if (check->listed == count || (check->listed < count && !complete)) return nq_passed;
    return nq_found(check->listed < count ? NQ_CASE_MISSING_MODEL : NQ_CASE_WRONG_COUNT,
                    "lists %zu model%s%s", check->listed, nq_plural(check->listed),
                    name_missing_model(check).text);
}
