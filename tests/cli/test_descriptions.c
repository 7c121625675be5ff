/* The man page, and the completions at the prompts of real shells. */
#include "cli/arguments/commands.h"
#include "support/shell.h"
#include "support/test.h"

#define MADE "'" NQ_BUILD_DIR "/packaging'"

/* What is typed after "nq-sat ", and the arguments that this gives. */
static const struct {
    const char *keys, *arguments;
} lines[] = {
    {"cou\t", "count"},
    {"help encodi\t", "help encodings"},
    {"--que\t", "--queen"},
    {"count --thr\t", "count --threads"},
    {"count --shuf\t", "count --shuf"},
    {"draw --thr\t", "draw --thr"},
    {"generate -o res\tsuite", "generate -o results/suite"},
    {"encode --shuf\t", "encode --shuffle"},
    {"-n 8 --format po\t", "-n 8 --format positions"},
    {"--format=ma\t", "--format=matrix"},
    {"solve --format m\t", "solve --format matrix"},
    {"encode --format m\t", "encode --format mcc"},
    {"count --format t\t", "count --format text"},
    {"trace --format h\t", "trace --format html"},
    {"merge my\t", "merge my board.txt"},
    {"--engine r\t--rules t\t", "--engine reference --rules torus"},
    {"encode --encoding la\t", "encode --encoding ladder"},
    {"count --kernel s\t", "count --kernel scalar"},
    {"-f my\t", "-f my board.txt"},
    {"encode --output=my\t", "encode --output=my board.txt"},
    {"--seed my\t", "--seed my"},
    {"count my\t", "count my"},
    {"--certificate res\tproof", "--certificate results/proof"},
    {"-n 8 -- cadic\t", "-n 8 -- cadical"},
    {"-n 8 -- ./solver my\t", "-n 8 -- ./solver my board.txt"},
    {"-n 8 -- ./solver --que\t", "-n 8 -- ./solver --que"},
};

/* `shell` starts one without any settings, and `setup` is its first line. */
static void type_into(const char *shell, const char *setup) {
    char *keys = NULL;
    char *expected = NULL;
    size_t sizes[2];
    FILE *key_stream = open_memstream(&keys, &sizes[0]);
    FILE *expected_stream = open_memstream(&expected, &sizes[1]);
    REQUIRE(key_stream && expected_stream);
    fprintf(key_stream, "%s\nnq-sat() { echo \"$*\" >>arguments; }\n", setup);
    for (size_t i = 0; i < NQ_LENGTH(lines); i++) {
        fprintf(key_stream, "nq-sat %s\n", lines[i].keys);
        fprintf(expected_stream, "%s\n", lines[i].arguments);
    }
    fputs("exit\n", key_stream);
    fclose(key_stream);
    fclose(expected_stream);
    const shell_outcome outcome = run_shell(
        "mkdir -p results functions && touch rest 'my board.txt' && : >arguments && "
        "cp " MADE "/completion.bash . && cp " MADE "/completion.zsh functions/_nq-sat && "
        "HOME=$PWD INPUTRC=/dev/null TERM=xterm SHELL=/bin/sh script -qc '%s' /dev/null >&2 "
        "<<'END' && cat arguments\n%sEND",
        shell, keys);
    if (strcmp(outcome.out, expected) != 0)
        FAIL("expected\n%s\nbut got\n%s\n%s", expected, outcome.out, outcome.err);
    free(keys);
    free(expected);
}

static void bash_completes(void **state) {
    (void)state;
    type_into("bash --norc -i", "source completion.bash");
}

static void zsh_completes(void **state) {
    (void)state;
    type_into("zsh -f -i", "fpath=($PWD/functions $fpath); autoload compinit; compinit -u -D");
}

static void the_man_page_is_clean_and_complete(void **state) {
    (void)state;
    const shell_outcome page = run_shell("groff -man -ww -Tutf8 -P-cbou " MADE "/nq-sat.1");
    assert_int_equal(page.code, 0);
    assert_string_equal(page.err, "");
    for (size_t i = 0; nq_command_at(i); i++) {
        nq_text usage = {""};
        nq_text_append(&usage, "nq-sat %s ", nq_command_name(i));
        ASSERT_CONTAINS(page.out, usage.text);
    }
    for (nq_option i = 1; i < NQ_OPTIONS_END; i++) {
        nq_text spelling = {""};
        nq_text_append(&spelling, " --%s", nq_info_of(i).name);
        ASSERT_CONTAINS(page.out, spelling.text);
    }
    for (size_t i = 0; nq_example_at(i); i++)
        ASSERT_CONTAINS(page.out, nq_example_at(i)->command_line);
    ASSERT_CONTAINS(page.out, "EXIT STATUS");
    assert_null(strchr(page.out, '@'));
}

static void help_says_how_options_act_in_each_command(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat generate --help | grep -e '--output' -e 10000$ | tr -s ' '", 0,
         " -o, --output DIR the folder for the cases and manifest.json\n", ""},
        {"nq-sat check --help | grep -c 'least board'", 1, "0\n", ""},
        {"for command in solve encode; do nq-sat $command --help | grep -oP -- '--size N.* \\K.*'; "
         "done",
         0, "1000000\n10000\n", ""},
        {"nq-sat draw --help | grep -c -e --seed -e --threads", 1, "0\n", ""},
        {"nq-sat draw -n 1 --seed 1 --threads 2", 0, NULL, "has no effect"},
        /* Each family is listed with the sizes that it takes. */
        {"nq-sat generate --help | awk '$3 == \"to\" && $2 > 0 {print $1, $2, $4}' | "
         "while read -r name from to; do nq-sat generate --family $name -n 9999 -o x 2>&1 | "
         "grep -c \"from $from to $to,\" || :; done | xargs",
         0, "1 1 1 1 1 1\n", ""},
    };
    RUN_CASES(cases);
    for (size_t i = 0; nq_command_at(i); i++)
        for (const nq_option_help *own = nq_command_at(i)->help; own && own->option; own++)
            assert_true(nq_command_takes(nq_command_at(i), own->option));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bash_completes),
        cmocka_unit_test(zsh_completes),
        cmocka_unit_test(the_man_page_is_clean_and_complete),
        cmocka_unit_test(help_says_how_options_act_in_each_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
