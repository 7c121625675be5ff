#include "encodings/at_most_one.h"
#include "support/boards.h"
#include "support/models.h"
#include "support/test.h"

enum { MOST_EXHAUSTIVE = 10, MOST_INPUTS = 40 };

typedef struct {
    const nq_amo *amo;
    bool preserve_count;
    size_t size;
    int inputs[MOST_INPUTS];
    nq_formula formula;
} constraint;

/* The inputs run backwards and with mixed signs, so that no encoding can rely on their names. */
static constraint encode(const nq_amo *amo, bool preserve_count, size_t size) {
    constraint made = {amo, preserve_count, size, {0}, nq_empty_formula(ample_budget())};
    for (size_t i = 0; i < size; i++) made.inputs[i] = (int)(size - i) * (i % 3 ? 1 : -1);
    made.formula.sink.size.variables = size;
    amo->at_most_one(&made.formula.sink, made.inputs, size, preserve_count);
    return made;
}

/* Bit i of `true_inputs` makes input i true. Returns the number of models. */
static uint64_t check(const constraint *made, uint64_t true_inputs) {
    int assumed[MOST_INPUTS];
    for (size_t i = 0; i < made->size; i++)
        assumed[i] = true_inputs >> i & 1 ? made->inputs[i] : -made->inputs[i];
    const uint64_t models = count_models(&made->formula, assumed, made->size);
    const bool allowed = __builtin_popcountll(true_inputs) <= 1;
    const bool fixed = made->preserve_count || made->amo->always_preserves_count;
    if ((models > 0) != allowed || (fixed && models > 1)) {
        FAIL("%s%s on %zu inputs has %ju models for 0x%jx", made->amo->name,
             made->preserve_count ? " with preserve_count" : "", made->size, (uintmax_t)models,
             (uintmax_t)true_inputs);
    }
    return models;
}

static void check_all_assignments(const nq_amo *amo, bool preserve_count) {
    for (size_t size = 2; size <= MOST_EXHAUSTIVE; size++) {
        constraint made = encode(amo, preserve_count, size);
        uint64_t models = 0;
        for (uint64_t inputs = 0; inputs < UINT64_C(1) << size; inputs++)
            models += check(&made, inputs);
        if (size == MOST_EXHAUSTIVE)
            assert_int_equal(models == size + 1, preserve_count || amo->always_preserves_count);
        nq_formula_free(&made.formula);
    }
}

static void each_encoding_allows_just_the_right_assignments(void **state) {
    (void)state;
    for (size_t i = 0; nq_amo_at(i); i++) {
        check_all_assignments(nq_amo_at(i), false);
        check_all_assignments(nq_amo_at(i), true);
    }
}

/* Commander and product reach their deeper levels only on longer lines. */
static void each_encoding_rules_every_pair_of_a_long_line(void **state) {
    (void)state;
    for (size_t i = 0; nq_amo_at(i); i++) {
        for (size_t size = MOST_EXHAUSTIVE + 1; size <= MOST_INPUTS; size += 3) {
            constraint made = encode(nq_amo_at(i), size % 2, size);
            check(&made, 0);
            for (size_t first = 0; first < size; first++)
                for (size_t second = first; second < size; second++)
                    check(&made, UINT64_C(1) << first | UINT64_C(1) << second);
            nq_formula_free(&made.formula);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_encoding_allows_just_the_right_assignments),
        cmocka_unit_test(each_encoding_rules_every_pair_of_a_long_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
