/* Shards and checkpoints through the library, for both engines that have them. */
#include "lib/solve/parallel/parallel_count.h"
#include "support/boards.h"
#include "support/calls.h"
#include "support/test.h"

#include <stdatomic.h>

static const char *const engines[] = {"fast", "sat"};

static uint64_t statistic(const nqsat_result *result, const char *wanted) {
    const char *name = NULL;
    uint64_t value = 0;
    for (size_t i = 0; nqsat_result_statistic(result, i, &name, &value); i++)
        if (strcmp(name, wanted) == 0) return value;
    return 0;
}

static void assert_shard_done(const nqsat_result *result) {
    assert_int_equal(nqsat_result_ending(result), NQSAT_SHARD_DONE);
    assert_int_not_equal(nqsat_result_verdict(result), NQSAT_UNSAT);
}

/* Each shard has a seed, threads and kernel of its own, none of which may move the split. */
static nqsat_options *shard_options(const char *words, unsigned shard, unsigned shards) {
    return options_from("%s shard=%u/%u seed=%u threads=%u %s", words, shard, shards, shard,
                        1 + shard % 3, shard % 2 ? "kernel=scalar" : "");
}

static uint64_t count_in_shards(const nqsat_problem *problem, const char *words, unsigned shards) {
    uint64_t sum = 0;
    unsigned divisor = 1;
    for (unsigned shard = 1; shard <= shards; shard++) {
        nqsat_options *options = shard_options(words, shard, shards);
        nqsat_result *result = NULL;
        ASSERT_OK(nqsat_count(problem, options, &result, NULL));
        assert_shard_done(result);
        sum += nqsat_result_share(result, &divisor);
        nqsat_result_free(result);
        nqsat_options_free(options);
    }
    assert_int_equal(sum % divisor, 0);
    return sum / divisor;
}

static nq_board_list list_in_shards(const nqsat_problem *problem, const char *words,
                                    unsigned shards) {
    nq_board_list boards = {.n = problem->n, .budget = ample_budget()};
    for (unsigned shard = 1; shard <= shards; shard++) {
        nqsat_options *options = shard_options(words, shard, shards);
        nqsat_result *result = NULL;
        ASSERT_OK(nqsat_enumerate(problem, options, collect_board, &boards, &result, NULL));
        assert_shard_done(result);
        nqsat_result_free(result);
        nqsat_options_free(options);
    }
    return boards;
}

static void assert_shards_give(nq_board_list *expected, const nqsat_problem *problem,
                               const char *engine, bool unique, unsigned shards) {
    nq_text words = {""};
    nq_text_append(&words, "engine=%s %s", engine, unique ? "unique" : "");
    assert_int_equal(count_in_shards(problem, words.text, shards), expected->count);
    nq_board_list actual = list_in_shards(problem, words.text, shards);
    assert_same_boards(expected, &actual);
    nq_board_list_free(&actual);
}

static void shards_of_random_boards_make_the_whole(void **state) {
    (void)state;
    nq_random random = {4};
    for (uint32_t round = 0; round < 36; round++) {
        const nqsat_rules rules =
            round % 8 < 6 ? NQSAT_RULES_CLASSIC : (nqsat_rules)(round % 8 - 5);
        const int n = round < 24 ? 1 + (int)round / 2 : 11 + (round % 3 == 0);
        nqsat_problem *problem =
            round % 2 ? lopsided_problem(&random, rules, n) : symmetric_problem(&random, rules, n);
        const bool unique = round % 4 < 2;
        nq_board_list expected = reference_solutions(problem, unique);
        for (size_t i = 0; i < NQ_LENGTH(engines); i++)
            assert_shards_give(&expected, problem, engines[i], unique,
                               1 + nq_random_below(&random, 9));
        nq_board_list_free(&expected);
        nqsat_problem_free(problem);
    }
}

/* Too many rows are open for the usual cubes, but blocks leave few solutions. */
static void shards_of_a_large_board_make_the_whole(void **state) {
    (void)state;
    enum { N = 22, OPEN_PERCENT = 34 };
    nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, N);
    nq_random random = {7};
    for (int square = 0; square < N * N / 2; square++) {
        if (nq_random_below(&random, 100) < OPEN_PERCENT) continue;
        const int turned = N * N - 1 - square;
        ASSERT_OK(nqsat_problem_add_block(problem, square / N, square % N, NULL));
        ASSERT_OK(nqsat_problem_add_block(problem, turned / N, turned % N, NULL));
    }
    for (int unique = 0; unique < 2; unique++) {
        nq_board_list expected =
            enumerate_with(problem, options_from("engine=sat %s", unique ? "unique" : ""));
        assert_in_range(expected.count, 4, 10000);
        assert_shards_give(&expected, problem, "fast", unique, 3);
        nq_board_list whole =
            enumerate_with(problem, options_from("engine=fast %s", unique ? "unique" : ""));
        assert_same_boards(&expected, &whole);
        nq_board_list_free(&whole);
        nq_board_list_free(&expected);
    }
    nqsat_problem_free(problem);
}

static uint64_t units_of(const nqsat_problem *problem, const char *words) {
    nqsat_options *options = shard_options(words, 1, 1);
    nqsat_result *result = NULL;
    ASSERT_OK(nqsat_count(problem, options, &result, NULL));
    const uint64_t units = statistic(result, "work units");
    nqsat_result_free(result);
    nqsat_options_free(options);
    return units;
}

static void any_number_of_shards_will_do(void **state) {
    (void)state;
    static const struct {
        const char *words;
        int n;
    } cases[] = {{"engine=fast unique", 8}, {"engine=sat unique", 11}};
    for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
        nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, cases[i].n);
        const uint64_t units = units_of(problem, cases[i].words);
        assert_true(units > 1);
        for (unsigned shards = 1; shards <= units + 2; shards++) {
            if (shards > 12 && shards + 1 < units) continue;
            assert_int_equal(count_in_shards(problem, cases[i].words, shards),
                             published_unique_count(cases[i].n));
        }
        nqsat_problem_free(problem);
    }
}

typedef struct {
    atomic_int polls_left; /* until the count is cancelled */
    char saved[NQ_UNIT_LOG_TEXT_SIZE];
    int saves;
} interruption;

static bool out_of_polls(void *user) {
    return ((interruption *)user)->polls_left-- <= 0;
}

static bool keep_state(const nqsat_result *so_far, const char *state, void *user) {
    interruption *run = user;
    snprintf(run->saved, sizeof run->saved, "%s", state);
    run->saves++;
    return *nqsat_result_split(so_far);
}

/* Resumes from what `run` has saved, if anything. Frees the options. */
static nqsat_status resume(const nqsat_problem *problem, nqsat_options *options, interruption *run,
                           nqsat_result **result) {
    char *saved = strdup(run->saved);
    REQUIRE(saved);
    nqsat_options_on_cancel(options, out_of_polls, run);
    nqsat_options_on_checkpoint(options, *saved ? saved : NULL, keep_state, run);
    const nqsat_status status = nqsat_count(problem, options, result, NULL);
    nqsat_options_free(options);
    free(saved);
    return status;
}

static void a_count_stopped_at_seeded_moments_resumes(void **state) {
    (void)state;
    nq_random random = {5};
    for (size_t i = 0; i < NQ_LENGTH(engines); i++) {
        const int n = i == 0 ? 14 : 12;
        nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, n);
        interruption run = {0};
        unsigned resumed_midway = 0;
        for (uint32_t round = 0;; round++) {
            run.polls_left = (int)nq_random_below(&random, 40 * (round + 1));
            nqsat_options *options = options_from("engine=%s unique threads=%u seed=%u", engines[i],
                                                  1 + nq_random_below(&random, 5), round);
            nqsat_result *result = NULL;
            ASSERT_OK(resume(problem, options, &run, &result));
            const uint64_t count = nqsat_result_count(result);
            const bool finished = nqsat_result_ending(result) == NQSAT_EXHAUSTED;
            resumed_midway += !finished && statistic(result, "units resumed") > 0;
            nqsat_result_free(result);
            assert_in_range(count, finished ? published_unique_count(n) : 0,
                            published_unique_count(n));
            if (finished) break;
        }
        assert_true(resumed_midway > 1);
        nqsat_problem_free(problem);
    }
}

static void assert_refused(const nqsat_problem *problem, const char *words, interruption *run) {
    nqsat_result *result = NULL;
    run->saves = 0;
    assert_int_equal(resume(problem, options_from("%s", words), run, &result), NQSAT_BAD_INPUT);
    assert_int_equal(run->saves, 0);
}

static void a_foreign_or_damaged_state_is_refused(void **state) {
    (void)state;
    nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, 9);
    interruption run = {.polls_left = INT32_MAX};
    nqsat_result *result = NULL;
    ASSERT_OK(resume(problem, options_from("shard=1/2"), &run, &result));
    nqsat_result_free(result);
    static const char *const others[] = {"shard=2/2", "shard=1/3", "shard=1/2 unique",
                                         "shard=1/2 engine=sat", "threads=1"};
    for (size_t i = 0; i < NQ_LENGTH(others); i++) assert_refused(problem, others[i], &run);
    for (char *at = run.saved; *at; at++) {
        *at ^= 1;
        assert_refused(problem, "shard=1/2", &run);
        *at ^= 1;
    }
    ASSERT_OK(nqsat_problem_add_block(problem, 4, 4, NULL));
    assert_refused(problem, "shard=1/2", &run);
    nqsat_problem_free(problem);
}

static void a_slow_unit_holds_up_no_other(void **state) {
    (void)state;
    nq_unit_log before = {.identity = 7, .units = 4};
    uint64_t unit = 0;
    for (int i = 0; i < 3; i++) assert_true(nq_unit_log_take(&before, &unit));
    ASSERT_OK(nq_unit_log_enter(&before, 2, 20, NULL));
    ASSERT_OK(nq_unit_log_enter(&before, 1, 10, NULL));
    assert_int_equal(nq_unit_log_enter(&before, 0, UINT64_MAX, NULL), NQSAT_BAD_INPUT);
    char text[NQ_UNIT_LOG_TEXT_SIZE];
    nq_unit_log_write(&before, text);

    nq_unit_log after = {.identity = 7, .units = 4};
    assert_true(nq_unit_log_read(&after, text));
    assert_int_equal(after.sum, 30);
    assert_true(nq_unit_log_take(&after, &unit) && unit == 0);
    assert_true(nq_unit_log_take(&after, &unit) && unit == 3);
    assert_false(nq_unit_log_take(&after, &unit));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_of_random_boards_make_the_whole),
        cmocka_unit_test(shards_of_a_large_board_make_the_whole),
        cmocka_unit_test(any_number_of_shards_will_do),
        cmocka_unit_test(a_count_stopped_at_seeded_moments_resumes),
        cmocka_unit_test(a_foreign_or_damaged_state_is_refused),
        cmocka_unit_test(a_slow_unit_holds_up_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
