/* A client that makes every call of version 0.1. */
#include <nqsat/nqsat.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

static void check(bool holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "client.c:%d: %s\n", line, condition);
    exit(EXIT_FAILURE);
}

typedef struct {
    char bytes[4096];
    size_t size;
} buffer;

static bool append(const char *bytes, size_t size, void *user) {
    buffer *text = user;
    if (size >= sizeof text->bytes - text->size) return false;
    memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
    text->bytes[text->size] = '\0';
    return true;
}

static bool append_board(const int *columns, int n, void *user) {
    for (int row = 0; row < n; row++) CHECK(append(&"0123456789"[columns[row]], 1, user));
    return append(" ", 1, user);
}

static bool keep_state(const nqsat_result *so_far, const char *state, void *user) {
    CHECK(nqsat_result_split(so_far) != NULL);
    ((buffer *)user)->size = 0;
    return append(state, strlen(state), user);
}

static bool always(void *user) {
    return user == NULL;
}

static void check_progress(uint64_t done, uint64_t total, void *user) {
    CHECK(done <= total && user == NULL);
}

static nqsat_problem *board(int n) {
    nqsat_problem *problem = NULL;
    CHECK(nqsat_problem_new(n, &problem, NULL) == NQSAT_OK && nqsat_problem_size(problem) == n);
    return problem;
}

static nqsat_options *options_with(const char *name, const char *value) {
    nqsat_options *options = NULL;
    CHECK(nqsat_options_new(&options, NULL) == NQSAT_OK);
    CHECK(nqsat_options_set(options, name, value, NULL) == NQSAT_OK);
    return options;
}

static uint64_t count(const nqsat_problem *problem, const nqsat_options *options) {
    nqsat_result *result = NULL;
    CHECK(nqsat_count(problem, options, &result, NULL) == NQSAT_OK);
    CHECK(nqsat_result_ending(result) == NQSAT_EXHAUSTED);
    const uint64_t solutions = nqsat_result_count(result);
    CHECK(nqsat_result_verdict(result) == (solutions ? NQSAT_SAT : NQSAT_UNSAT));
    nqsat_result_free(result);
    return solutions;
}

static void refuse_bad_input(void) {
    nqsat_error error = {""};
    nqsat_problem *problem = NULL;
    CHECK(nqsat_problem_new(0, &problem, &error) == NQSAT_BAD_INPUT && *error.message);
    problem = board(4);
    CHECK(nqsat_problem_add_queen(problem, 0, 4, NULL) == NQSAT_BAD_INPUT);
    nqsat_options *options = options_with("seed", "1");
    CHECK(nqsat_options_set(options, "no-such-option", "1", NULL) == NQSAT_BAD_INPUT);
    nqsat_options_free(options);
    nqsat_problem_free(problem);
    nqsat_options_free(NULL);
    nqsat_problem_free(NULL);
    nqsat_result_free(NULL);
}

static void solve(void) {
    nqsat_problem *problem = board(4);
    CHECK(nqsat_problem_add_queen(problem, 0, 1, NULL) == NQSAT_OK);
    nqsat_result *result = NULL;
    CHECK(nqsat_solve(problem, NULL, &result, NULL) == NQSAT_OK);
    CHECK(nqsat_result_verdict(result) == NQSAT_SAT);
    CHECK(memcmp(nqsat_result_columns(result), (int[]){1, 3, 0, 2}, sizeof(int[4])) == 0);
    CHECK(nqsat_result_evidence(result) & NQSAT_EVIDENCE_RULES);
    CHECK(*nqsat_result_remark(result) != '\0');
    const char *name = NULL;
    uint64_t value = 0;
    for (size_t i = 0; nqsat_result_statistic(result, i, &name, &value); i++) CHECK(name != NULL);
    nqsat_result_free(result);
    CHECK(nqsat_problem_add_block(problem, 1, 3, NULL) == NQSAT_OK);
    CHECK(count(problem, NULL) == 0);
    nqsat_problem_free(problem);
}

static void enumerate(void) {
    nqsat_problem *problem = board(6);
    nqsat_options *options = options_with("sort", NULL);
    nqsat_options_on_progress(options, check_progress, NULL);
    buffer boards = {"", 0};
    nqsat_result *result = NULL;
    CHECK(nqsat_enumerate(problem, options, append_board, &boards, &result, NULL) == NQSAT_OK);
    CHECK(strcmp(boards.bytes, "135024 251403 304152 420531 ") == 0);
    nqsat_result_free(result);
    nqsat_options_free(options);
    nqsat_problem_free(problem);
}

static void count_and_resume(void) {
    nqsat_problem *problem = board(7);
    nqsat_options *options = options_with("unique", "true");
    CHECK(count(problem, options) == 6);
    CHECK(nqsat_options_set(options, "unique", "false", NULL) == NQSAT_OK);
    buffer first = {"", 0};
    buffer second = {"", 0};
    nqsat_options_on_checkpoint(options, NULL, keep_state, &first);
    CHECK(count(problem, options) == 40 && first.size > 0);
    nqsat_options_on_checkpoint(options, first.bytes, keep_state, &second);
    CHECK(count(problem, options) == 40);
    CHECK(nqsat_problem_set_rules(problem, NQSAT_RULES_TORUS, NULL) == NQSAT_OK);
    CHECK(count(problem, NULL) == 28);
    nqsat_options_free(options);
    nqsat_problem_free(problem);
}

static uint64_t share(const char *shard, unsigned *divisor) {
    nqsat_problem *problem = board(10);
    nqsat_options *options = options_with("shard", shard);
    nqsat_result *result = NULL;
    CHECK(nqsat_count(problem, options, &result, NULL) == NQSAT_OK);
    CHECK(nqsat_result_ending(result) == NQSAT_SHARD_DONE);
    const uint64_t part = nqsat_result_share(result, divisor);
    nqsat_result_free(result);
    nqsat_options_free(options);
    nqsat_problem_free(problem);
    return part;
}

static void add_shards(void) {
    unsigned divisor = 0;
    const uint64_t first = share("1/2", &divisor);
    CHECK(first + share("2/2", &divisor) == 724 && divisor == 1);
}

static void cancel(void) {
    nqsat_problem *problem = board(20);
    nqsat_options *options = options_with("threads", "1");
    nqsat_options_on_cancel(options, always, NULL);
    nqsat_result *result = NULL;
    CHECK(nqsat_count(problem, options, &result, NULL) == NQSAT_OK);
    CHECK(nqsat_result_ending(result) == NQSAT_CANCELLED);
    nqsat_result_free(result);
    nqsat_options_free(options);
    nqsat_problem_free(problem);
}

static void encode(void) {
    nqsat_problem *problem = board(4);
    nqsat_options *options = options_with("encoding", "pairwise");
    buffer formula = {"", 0};
    CHECK(nqsat_encode(problem, options, "dimacs", append, &formula, NULL) == NQSAT_OK);
    CHECK(strstr(formula.bytes, "\np cnf 16 84\n") != NULL);
    uint64_t variables = 0;
    uint64_t clauses = 0;
    CHECK(nqsat_measure(problem, options, &variables, &clauses, NULL, NULL) == NQSAT_OK);
    CHECK(variables == 16 && clauses == 84);
    for (size_t i = 0; nqsat_encoding_name(i); i++)
        CHECK(nqsat_options_set(options, "encoding", nqsat_encoding_name(i), NULL) == NQSAT_OK);
    nqsat_options_free(options);
    nqsat_problem_free(problem);
}

int main(void) {
    CHECK(strcmp(nqsat_version(), NQSAT_VERSION) == 0);
    refuse_bad_input();
    solve();
    enumerate();
    count_and_resume();
    add_shards();
    cancel();
    encode();
    return EXIT_SUCCESS;
}
