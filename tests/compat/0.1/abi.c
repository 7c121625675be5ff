/* What a program that was compiled against version 0.1 relies on: the numbers and the types. */
#include <nqsat/nqsat.h>

#define IS(expression, value) _Static_assert((expression) == (value), #expression)
#define HAS_TYPE(expression, ...) IS(_Generic(expression, __VA_ARGS__ : 1, default : 0), 1)

IS(sizeof(nqsat_error), 1024);
IS(NQSAT_OK, 0);
IS(NQSAT_WRONG_ANSWER, 1);
IS(NQSAT_BAD_INPUT, 2);
IS(NQSAT_NO_MEMORY, 3);
IS(NQSAT_SYSTEM_ERROR, 4);
IS(NQSAT_STOPPED, 5);
IS(NQSAT_RULES_CLASSIC, 0);
IS(NQSAT_RULES_TORUS, 1);
IS(NQSAT_RULES_SUPER, 2);
IS(NQSAT_UNKNOWN, 0);
IS(NQSAT_SAT, 10);
IS(NQSAT_UNSAT, 20);
IS(NQSAT_EXHAUSTED, 0);
IS(NQSAT_ENOUGH, 1);
IS(NQSAT_TIMED_OUT, 2);
IS(NQSAT_CANCELLED, 3);
IS(NQSAT_SHARD_DONE, 4);
IS(NQSAT_EVIDENCE_RULES, 1);
IS(NQSAT_EVIDENCE_REFERENCE, 2);
IS(NQSAT_EVIDENCE_FAST, 4);
IS(NQSAT_EVIDENCE_PROOF, 8);

HAS_TYPE((nqsat_cancel_fn *)0, bool (*)(void *));
HAS_TYPE((nqsat_progress_fn *)0, void (*)(uint64_t, uint64_t, void *));
HAS_TYPE((nqsat_solution_fn *)0, bool (*)(const int *, int, void *));
HAS_TYPE((nqsat_save_fn *)0, bool (*)(const nqsat_result *, const char *, void *));
HAS_TYPE((nqsat_write_fn *)0, bool (*)(const char *, size_t, void *));

HAS_TYPE(&nqsat_version, const char *(*)(void));
HAS_TYPE(&nqsat_problem_new, nqsat_status (*)(int, nqsat_problem **, nqsat_error *));
HAS_TYPE(&nqsat_problem_free, void (*)(nqsat_problem *));
HAS_TYPE(&nqsat_problem_size, int (*)(const nqsat_problem *));
HAS_TYPE(&nqsat_problem_set_rules, nqsat_status (*)(nqsat_problem *, nqsat_rules, nqsat_error *));
HAS_TYPE(&nqsat_problem_add_queen, nqsat_status (*)(nqsat_problem *, int, int, nqsat_error *));
HAS_TYPE(&nqsat_problem_add_block, nqsat_status (*)(nqsat_problem *, int, int, nqsat_error *));
HAS_TYPE(&nqsat_options_new, nqsat_status (*)(nqsat_options **, nqsat_error *));
HAS_TYPE(&nqsat_options_free, void (*)(nqsat_options *));
HAS_TYPE(&nqsat_options_set,
         nqsat_status (*)(nqsat_options *, const char *, const char *, nqsat_error *));
HAS_TYPE(&nqsat_options_on_cancel, void (*)(nqsat_options *, nqsat_cancel_fn *, void *));
HAS_TYPE(&nqsat_options_on_progress, void (*)(nqsat_options *, nqsat_progress_fn *, void *));
HAS_TYPE(&nqsat_solve, nqsat_status (*)(const nqsat_problem *, const nqsat_options *,
                                        nqsat_result **, nqsat_error *));
HAS_TYPE(&nqsat_enumerate,
         nqsat_status (*)(const nqsat_problem *, const nqsat_options *, nqsat_solution_fn *, void *,
                          nqsat_result **, nqsat_error *));
HAS_TYPE(&nqsat_count, nqsat_status (*)(const nqsat_problem *, const nqsat_options *,
                                        nqsat_result **, nqsat_error *));
HAS_TYPE(&nqsat_result_free, void (*)(nqsat_result *));
HAS_TYPE(&nqsat_result_verdict, nqsat_verdict (*)(const nqsat_result *));
HAS_TYPE(&nqsat_result_ending, nqsat_ending (*)(const nqsat_result *));
HAS_TYPE(&nqsat_result_evidence, unsigned (*)(const nqsat_result *));
HAS_TYPE(&nqsat_result_count, uint64_t (*)(const nqsat_result *));
HAS_TYPE(&nqsat_result_columns, const int *(*)(const nqsat_result *));
HAS_TYPE(&nqsat_result_remark, const char *(*)(const nqsat_result *));
HAS_TYPE(&nqsat_result_statistic,
         bool (*)(const nqsat_result *, size_t, const char **, uint64_t *));
HAS_TYPE(&nqsat_result_split, const char *(*)(const nqsat_result *));
HAS_TYPE(&nqsat_result_share, uint64_t (*)(const nqsat_result *, unsigned *));
HAS_TYPE(&nqsat_options_on_checkpoint,
         void (*)(nqsat_options *, const char *, nqsat_save_fn *, void *));
HAS_TYPE(&nqsat_encode, nqsat_status (*)(const nqsat_problem *, const nqsat_options *, const char *,
                                         nqsat_write_fn *, void *, nqsat_error *));
HAS_TYPE(&nqsat_measure, nqsat_status (*)(const nqsat_problem *, const nqsat_options *, uint64_t *,
                                          uint64_t *, uint64_t *, nqsat_error *));
HAS_TYPE(&nqsat_encoding_name, const char *(*)(size_t));

int main(void) {
    return 0;
}
