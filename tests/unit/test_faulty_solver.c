/* With no fault switched on, the solver of tests/faulty agrees with brute force in every mode. */
#include "lib/base/random.h"
#include "support/test.h"

#include <dlfcn.h>
#include <sys/wait.h>

#define CNF_PATH NQ_BUILD_DIR "/tests/faulty/test.cnf"
#define PROOF_PATH NQ_BUILD_DIR "/tests/faulty/test.drat"

enum { MAX_VARIABLES = 10, MAX_CLAUSES = 1024, ROUNDS = 80, SAT = 10, UNSAT = 20 };

/* Variables as bits. A clause, or a set of true literals. */
typedef struct {
    unsigned positive, negative;
} literal_set;

typedef struct {
    int variables, size;
    int spacing; /* the name of bit i is (i + 1) * spacing */
    literal_set clauses[MAX_CLAUSES];
} formula;

static char output[1 << 17];

static unsigned all_bits(const formula *f) {
    return (1U << f->variables) - 1;
}

static void add_literal(const formula *f, literal_set *set, long named) {
    const long bit = labs(named) / f->spacing - 1;
    REQUIRE(named % f->spacing == 0 && bit >= 0 && bit < f->variables);
    *(named > 0 ? &set->positive : &set->negative) |= 1U << bit;
}

static int random_literal(nq_random *random, const formula *f) {
    const int name = (1 + (int)nq_random_below(random, (uint32_t)f->variables)) * f->spacing;
    return nq_random_below(random, 2) ? name : -name;
}

/* Also puts it into `literals`, ended by 0. Repeats and tautologies turn up. */
static void add_random_clause(nq_random *random, formula *f, int literals[5]) {
    static const int sizes[] = {1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4};
    const int size = sizes[nq_random_below(random, 16)];
    for (int i = 0; i < size; i++) {
        literals[i] = random_literal(random, f);
        add_literal(f, &f->clauses[f->size], literals[i]);
    }
    literals[size] = 0;
    f->size++;
}

/* Writes it to CNF_PATH after `preamble`, in a random layout. */
static formula write_random_formula(nq_random *random, int spacing, const char *preamble) {
    static const char *const gaps[] = {" ", " ", " ", "\t", "\n", " \r\n", "\nc p cnf 1 1\n"};
    formula f = {.variables = 5 + (int)nq_random_below(random, 6), .spacing = spacing};
    const int size = (int)nq_random_below(random, 7 * (uint32_t)f.variables);
    FILE *file = fopen(CNF_PATH, "w");
    REQUIRE(file);
    fprintf(file, "%sp cnf %d %d", preamble, f.variables * spacing, size);
    const char *gap = "\n";
    while (f.size < size) {
        int literals[5];
        add_random_clause(random, &f, literals);
        for (int i = 0; i == 0 || literals[i - 1] != 0; i++) {
            fprintf(file, "%s%d", gap, literals[i]);
            gap = gaps[nq_random_below(random, 7)];
        }
    }
    REQUIRE(fclose(file) == 0);
    return f;
}

static bool intersect(literal_set a, literal_set b) {
    return (a.positive & b.positive) || (a.negative & b.negative);
}

static literal_set negation(literal_set set) {
    return (literal_set){set.negative, set.positive};
}

static bool satisfies(const formula *f, literal_set model) {
    for (int i = 0; i < f->size; i++)
        if (!intersect(f->clauses[i], model)) return false;
    return !(model.positive & model.negative);
}

/* Marks the models under `assumed`, cut down to `shown`, and counts the marks. */
static int brute_force(const formula *f, literal_set assumed, unsigned shown, bool *marks) {
    int count = 0;
    for (unsigned bits = 0; bits <= all_bits(f); bits++) {
        const literal_set model = {bits, ~bits};
        if (intersect(negation(assumed), model) || !satisfies(f, model)) continue;
        count += !marks[bits & shown];
        marks[bits & shown] = true;
    }
    return count;
}

static int true_verdict(const formula *f, literal_set assumed) {
    bool mark = false;
    return brute_force(f, assumed, 0, &mark) ? SAT : UNSAT;
}

/* Fills `output` and returns the exit code. */
static int run_solver(const char *arguments) {
    char command[4096];
    REQUIRE(snprintf(command, sizeof command, "'%s' %s", FAULTY_SOLVER, arguments) < 4096);
    FILE *pipe = popen(command, "r");
    REQUIRE(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    const int status = pclose(pipe);
    REQUIRE(WIFEXITED(status));
    return WEXITSTATUS(status);
}

/* Reads up to a 0, over line ends and the `v` that follows them. */
static literal_set read_literals(const formula *f, char **text) {
    literal_set set = {0};
    for (long named; (named = strtol(*text + strspn(*text, "v \n"), text, 10)) != 0;)
        add_literal(f, &set, named);
    return set;
}

static bool follows_by_propagation(const formula *f, literal_set lemma) {
    literal_set known = negation(lemma);
    for (int pass = 0; pass <= f->variables; pass++) {
        for (int i = 0; i < f->size; i++) {
            const literal_set open = {f->clauses[i].positive & ~known.negative,
                                      f->clauses[i].negative & ~known.positive};
            const int size = __builtin_popcount(open.positive) + __builtin_popcount(open.negative);
            if (size == 0) return true;
            if (size > 1) continue;
            known.positive |= open.positive;
            known.negative |= open.negative;
        }
    }
    return false;
}

static void delete_clause(formula *f, literal_set doomed) {
    int i = 0;
    while (i < f->size && memcmp(&f->clauses[i], &doomed, sizeof doomed) != 0) i++;
    REQUIRE(i < f->size);
    f->clauses[i] = f->clauses[--f->size];
}

static void check_proof(formula *f) {
    FILE *file = fopen(PROOF_PATH, "r");
    REQUIRE(file);
    for (char line[256]; fgets(line, sizeof line, file);) {
        char *text = line + (*line == 'd');
        const literal_set step = read_literals(f, &text);
        if (*line == 'd') {
            delete_clause(f, step);
        } else {
            REQUIRE(follows_by_propagation(f, step) && f->size < MAX_CLAUSES);
            f->clauses[f->size++] = step;
        }
    }
    fclose(file);
    delete_clause(f, (literal_set){0});
}

static void verdicts_come_with_models_and_proofs(void **state) {
    (void)state;
    nq_random random = {1};
    int refuted = 0;
    for (int round = 0; round < 2 * ROUNDS; round++) {
        formula f = write_random_formula(&random, round % 2 ? 1 : 214748364, "");
        const int verdict = true_verdict(&f, (literal_set){0});
        assert_int_equal(run_solver("'" CNF_PATH "' '" PROOF_PATH "'"), verdict);
        ASSERT_CONTAINS(output, verdict == SAT ? "s SATISFIABLE\n" : "s UNSATISFIABLE\n");
        char *model = strchr(output, '\n');
        if (verdict == SAT)
            assert_true(satisfies(&f, read_literals(&f, &model)));
        else
            check_proof(&f);
        refuted += verdict == UNSAT;
    }
    assert_in_range(refuted, ROUNDS / 4, 2 * ROUNDS - ROUNDS / 4);
}

/* Takes the mark off each model in `output`, and counts them. */
static int unmark_listed_models(const formula *f, unsigned shown, bool *marks) {
    static const char opening[] = "s SATISFIABLE";
    int count = 0;
    for (char *text = output; (text = strstr(text, opening)); count++) {
        text += strlen(opening);
        const literal_set model = read_literals(f, &text);
        assert_int_equal(model.positive ^ model.negative, shown);
        assert_true(marks[model.positive]);
        marks[model.positive] = false;
    }
    return count;
}

static void lists_and_counts_are_exact_with_and_without_projection(void **state) {
    (void)state;
    nq_random random = {2};
    for (int round = 0; round < ROUNDS; round++) {
        const bool projected = round % 2;
        const formula f =
            write_random_formula(&random, 1, projected ? "c p show 5 1 0\nc p show 2 4 1 0\n" : "");
        const unsigned shown = projected ? 0x1b : all_bits(&f);
        bool marks[1 << MAX_VARIABLES] = {false};
        const int count = brute_force(&f, (literal_set){0}, shown, marks);
        char line[64];

        assert_int_equal(run_solver("--all '" CNF_PATH "'"), UNSAT);
        assert_int_equal(unmark_listed_models(&f, shown, marks), count);
        snprintf(line, sizeof line, "s SOLUTIONS %d\n", count);
        ASSERT_CONTAINS(output, line);

        assert_int_equal(run_solver("--count '" CNF_PATH "'"), 0);
        snprintf(line, sizeof line, "c s exact arb int %d\n", count);
        ASSERT_CONTAINS(output, line);
    }
}

static void counts_past_64_bits_keep_every_digit(void **state) {
    (void)state;
    FILE *file = fopen(CNF_PATH, "w");
    REQUIRE(file);
    fputs("p cnf 110 1\n", file);
    for (int name = 70; name >= 0; name--) fprintf(file, "%d ", name);
    REQUIRE(fclose(file) == 0);
    assert_int_equal(run_solver("--count '" CNF_PATH "'"), 0);
    ASSERT_CONTAINS(output, "int 1298074214633706907131524570677248\n"); /* (2^70 - 1) 2^40 */
    assert_int_equal(run_solver("--count --fault count-32-bits '" CNF_PATH "'"), 0);
    ASSERT_CONTAINS(output, "int 0\n");
}

typedef struct {
    void *(*init)(void);
    void (*release)(void *), (*add)(void *, int), (*assume)(void *, int);
    int (*solve)(void *), (*val)(void *, int), (*failed)(void *, int);
} ipasir;

static void load_function(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    REQUIRE(address);
    memcpy(function, &address, sizeof address);
}

static ipasir load_ipasir(void *library) {
    ipasir api;
    load_function(library, "ipasir_init", &api.init);
    load_function(library, "ipasir_release", &api.release);
    load_function(library, "ipasir_add", &api.add);
    load_function(library, "ipasir_assume", &api.assume);
    load_function(library, "ipasir_solve", &api.solve);
    load_function(library, "ipasir_val", &api.val);
    load_function(library, "ipasir_failed", &api.failed);
    return api;
}

static void check_one_call(nq_random *random, const ipasir *api, void *solver, const formula *f) {
    literal_set assumed = {0}, answer = {0};
    for (uint32_t left = nq_random_below(random, 5); left > 0; left--) {
        const int literal = random_literal(random, f);
        add_literal(f, &assumed, literal);
        api->assume(solver, literal);
    }
    const int verdict = api->solve(solver);
    assert_int_equal(verdict, true_verdict(f, assumed));
    for (int i = -f->variables; i <= f->variables; i++) {
        const int literal = i * f->spacing;
        if (literal == 0) continue;
        if (verdict == SAT ? api->val(solver, literal) == literal : api->failed(solver, literal))
            add_literal(f, &answer, literal);
    }
    if (verdict == SAT) {
        assert_true(satisfies(f, answer) && !intersect(negation(assumed), answer));
    } else {
        assert_false(intersect(answer, (literal_set){~assumed.positive, ~assumed.negative}));
        assert_int_equal(true_verdict(f, answer), UNSAT);
    }
}

static void the_library_follows_added_clauses_and_assumptions(void **state) {
    (void)state;
    nq_random random = {3};
    unsetenv("FAULTY_SOLVER_FAULT");
    void *library = dlopen(FAULTY_IPASIR, RTLD_NOW);
    REQUIRE(library);
    const ipasir api = load_ipasir(library);
    for (int round = 0; round < ROUNDS; round++) {
        formula f = {.variables = MAX_VARIABLES, .spacing = round % 2 ? 1 : 1000003};
        void *solver = api.init();
        while (f.size < 5 * MAX_VARIABLES) {
            int literals[5];
            add_random_clause(&random, &f, literals);
            for (int i = 0; i == 0 || literals[i - 1] != 0; i++) api.add(solver, literals[i]);
            if (nq_random_below(&random, 3) == 0) check_one_call(&random, &api, solver, &f);
        }
        api.release(solver);
    }
    dlclose(library);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_come_with_models_and_proofs),
        cmocka_unit_test(lists_and_counts_are_exact_with_and_without_projection),
        cmocka_unit_test(counts_past_64_bits_keep_every_digit),
        cmocka_unit_test(the_library_follows_added_clauses_and_assumptions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
