/* Copies a template to a file, and replaces each line that holds a marker such as @MAN_OPTIONS@. */
#include "cli/describe/describe.h"
#include "lib/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *marker;
    void (*print)(void);
} parts[] = {
    {"@MAN_TITLE@", nq_print_man_title},       {"@MAN_SYNOPSIS@", nq_print_man_synopsis},
    {"@MAN_COMMANDS@", nq_print_man_commands}, {"@MAN_OPTIONS@", nq_print_man_options},
    {"@MAN_EXAMPLES@", nq_print_man_examples}, {"@BASH_COMMANDS@", nq_print_bash_commands},
    {"@BASH_FLAGS@", nq_print_bash_flags},     {"@BASH_VALUES@", nq_print_bash_values},
    {"@ZSH_COMMANDS@", nq_print_zsh_commands}, {"@ZSH_FLAGS@", nq_print_zsh_flags},
};

static void print_line(const char *line) {
    for (size_t i = 0; i < NQ_LENGTH(parts); i++) {
        if (!strstr(line, parts[i].marker)) continue;
        parts[i].print();
        return;
    }
    fputs(line, stdout);
}

static int fail(const char *path) {
    perror(path);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: nq-describe TEMPLATE OUTPUT\n", stderr);
        return EXIT_FAILURE;
    }
    if (!freopen(argv[1], "r", stdin)) return fail(argv[1]);
    if (!freopen(argv[2], "w", stdout)) return fail(argv[2]);
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) print_line(line);
    free(line);
    if (ferror(stdin)) return fail(argv[1]);
    return fflush(stdout) != 0 || ferror(stdout) ? fail(argv[2]) : EXIT_SUCCESS;
}
