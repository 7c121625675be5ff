/* The command line of faulty-solver. */
#include "answers.h"

#include <errno.h>
#include <getopt.h>
#include <string.h>

static const char usage[] =
    "Usage: faulty-solver [--fault NAME] [CNF [PROOF]]     one model, or a DRAT proof\n"
    "       faulty-solver [--fault NAME] --all [CNF]       every model\n"
    "       faulty-solver [--fault NAME] --count [CNF]     the number of models\n"
    "       faulty-solver --list-faults\n"
    "Without CNF, or with -, it reads standard input. Without --fault, it answers correctly.\n";

typedef int answer_fn(solver *s, const scope *variables);

static int fail(const char *subject, const char *cause) {
    fprintf(stderr, "faulty-solver: %s: %s\n", subject, cause);
    return EXIT_FAILURE;
}

static int misuse(void) {
    fputs(usage, stderr);
    return EXIT_FAILURE;
}

static int answer_file(answer_fn *answer, FILE *input, const char *proof_path) {
    FILE *proof = proof_path ? fopen(proof_path, "w") : NULL;
    if (proof_path && !proof) return fail(proof_path, strerror(errno));
    solver *s = new_solver();
    s->proof = proof;
    scope variables = {0};
    int code = parse_dimacs(input, s, &variables) ? answer(s, &variables) : EXIT_FAILURE;
    if (!close_proof(s)) code = fail("the proof", "cannot be written");
    if (fflush(stdout) != 0 || ferror(stdout)) code = fail("the answer", "cannot be written");
    free(variables.shown.items);
    free_solver(s);
    return code;
}

static int answer_paths(answer_fn *answer, char *const *paths, int count) {
    if (count > (answer == answer_verdict ? 2 : 1)) return misuse();
    const bool from_file = count > 0 && strcmp(paths[0], "-") != 0;
    FILE *input = from_file ? fopen(paths[0], "r") : stdin;
    if (!input) return fail(paths[0], strerror(errno));
    const int code = answer_file(answer, input, count == 2 ? paths[1] : NULL);
    fclose(input);
    return code;
}

int main(int argc, char **argv) {
    static const struct option options[] = {
        {"all", no_argument, NULL, 'a'},         {"count", no_argument, NULL, 'c'},
        {"fault", required_argument, NULL, 'f'}, {"help", no_argument, NULL, 'h'},
        {"list-faults", no_argument, NULL, 'l'}, {0},
    };
    answer_fn *answer = answer_verdict;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'a': answer = answer_all; break;
        case 'c': answer = answer_count; break;
        case 'f':
            if (!switch_on_fault(optarg)) return fail(optarg, "no such fault; see --list-faults");
            break;
        case 'h': fputs(usage, stdout); return EXIT_SUCCESS;
        case 'l': list_faults(); return EXIT_SUCCESS;
        default: return misuse();
        }
    }
    return answer_paths(answer, argv + optind, argc - optind);
}
