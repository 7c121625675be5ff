/* Runs during the build, and makes the man page and the completions from the tables of commands and
 * options. It copies a template in packaging/ to a file, and replaces each line that holds a marker
 * such as @MAN_OPTIONS@. */
#include "cli/arguments/commands.h"
#include "lib/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- The man page ---- */

/* Keeps roff from setting hyphens and quotes in ways that could not be typed back in. */
static void print_char(char c) {
    static const char special[] = "-\\'`^~";
    static const char *const escapes[] = {"\\-", "\\e", "\\(aq", "\\(ga", "\\(ha", "\\(ti"};
    const char *found = strchr(special, c);
    if (found) {
        fputs(escapes[found - special], stdout);
    } else {
        putchar(c);
    }
}

/* `before` and `after` are roff. */
static void print_text(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    for (; *text; text++) print_char(*text);
    fputs(after, stdout);
}

/* Help is wrapped for a terminal. Roff wraps it anew, but for its indented lines and the breaks
 * after a sentence. */
static void print_details(const char *details) {
    for (const char *line = details; *line;) {
        const size_t size = strcspn(line, "\n");
        const bool indented = *line == ' ';
        fputs(indented ? ".nf\n\\&" : "\\&", stdout);
        for (size_t i = 0; i < size; i++) print_char(line[i]);
        fputs(indented ? "\n.fi\n" : "\n", stdout);
        if (size == 0 || line[size - 1] == '.') puts(".br");
        line += size + (line[size] == '\n');
    }
}

static void print_man_title(void) {
    printf(".TH NQ\\-SAT 1 \"\" \"nq\\-sat %s\" \"User Commands\"\n", nqsat_version());
}

static void print_man_synopsis(void) {
    for (size_t i = 0; nq_command_at(i); i++) {
        print_text(".SY \"nq\\-sat ", nq_command_at(i)->name, "\"\n");
        print_text("\\&", nq_command_at(i)->synopsis, "\n");
    }
    puts(".YS");
}

static void print_man_option(nq_option_info flag) {
    puts(".TP");
    if (flag.letter) printf("\\fB\\-%c\\fR, ", flag.letter);
    print_text("\\fB\\-\\-", flag.name, "\\fR");
    if (flag.value) print_text(" \\fI", flag.value, "\\fR");
    print_text("\n\\&", flag.help, "\n");
}

/* Names those that the section OPTIONS describes, and describes the others here. */
static void print_man_options_of(const nq_command *command) {
    puts(".IP\nOptions:");
    for (const nq_option *option = command->options; *option; option++)
        if (nq_info_in(command, *option).help == nq_info_of(*option).help)
            print_text(".B ", nq_option_spelling(*option).text, "\n");
    puts(".RS");
    for (const nq_option *option = command->options; *option; option++) {
        const nq_option_info flag = nq_info_in(command, *option);
        if (flag.help && flag.help != nq_info_of(*option).help) print_man_option(flag);
    }
    puts(".RE");
}

static void print_man_commands(void) {
    for (size_t i = 0; nq_command_at(i); i++) {
        const nq_command *command = nq_command_at(i);
        print_text(".TP\n.B ", command->name, "\n");
        print_text("\\&", command->summary, ".\n");
        if (command->details) {
            puts(".IP");
            print_details(command->details);
        }
        print_man_options_of(command);
    }
}

static void print_man_options(void) {
    for (nq_option option = 1; option < NQ_OPTIONS_END; option++) {
        const nq_option_info flag = nq_info_of(option);
        print_man_option(flag);
        if (!flag.choices || strstr(flag.help, flag.choices(0))) continue;
        for (size_t k = 0; flag.choices(k); k++)
            print_text(k == 0 ? ".br\nValues: " : ", ", flag.choices(k), "");
        putchar('\n');
    }
}

static void print_man_examples(void) {
    for (size_t i = 0; nq_example_at(i); i++) {
        print_text(".TP\n.B ", nq_example_at(i)->command_line, "\n");
        print_text("\\&", nq_example_at(i)->purpose, "\n");
    }
}

/* ---- Completions ---- */

typedef enum { FREE_TEXT, A_NAME, A_FILE, A_FOLDER } value_kind;

static value_kind kind_of(nq_option_info flag) {
    if (flag.choices) return A_NAME;
    if (strcmp(flag.value, "FILE") == 0 || strcmp(flag.value, "LIB") == 0) return A_FILE;
    return strcmp(flag.value, "DIR") == 0 ? A_FOLDER : FREE_TEXT;
}

static void print_names(const char *before, nq_name_fn *name_at, const char *after) {
    fputs(before, stdout);
    for (size_t i = 0; name_at(i); i++) printf("%s%s", i > 0 ? " " : "", name_at(i));
    fputs(after, stdout);
}

/* ---- bash ---- */

static void print_bash_commands(void) {
    print_names("    commands='", nq_command_name, "'\n");
}

static void print_bash_flags(void) {
    for (size_t i = 0; nq_command_at(i); i++) {
        const nq_command *command = nq_command_at(i);
        printf("    %s) takes_files=%d takes_solver=%d flags='", command->name,
               command->most_operands > 0, command->takes_solver);
        nq_option_info flag;
        for (size_t k = 0; nq_next_shown_option(command, &k, &flag);) {
            if (flag.letter) printf("-%c ", flag.letter);
            printf("--%s ", flag.name);
        }
        puts("' ;;");
    }
}

static void print_bash_value(const nq_command *command, nq_option_info flag) {
    static const char *const actions[] = {
        [FREE_TEXT] = ":", [A_FILE] = "compopt -o default", [A_FOLDER] = "compopt -o dirnames"};
    printf("    '%s --%s'", command->name, flag.name);
    if (flag.letter) printf(" | '%s -%c'", command->name, flag.letter);
    if (kind_of(flag) == A_NAME) {
        print_names(") _nq_sat_offer '", flag.choices, "' ;;\n");
    } else {
        printf(") %s ;;\n", actions[kind_of(flag)]);
    }
}

static void print_bash_values(void) {
    for (size_t i = 0; nq_command_at(i); i++) {
        const nq_command *command = nq_command_at(i);
        for (const nq_option *option = command->options; *option; option++)
            if (nq_info_of(*option).value) print_bash_value(command, nq_info_in(command, *option));
    }
}

/* ---- zsh ---- */

/* Inside single quotes. `special` are the characters that the completion function would act on. */
static void print_zsh_text(const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'') fputs("'\\'", stdout);
        if (strchr(special, *text)) putchar('\\');
        putchar(*text);
    }
}

static void print_zsh_commands(void) {
    for (size_t i = 0; nq_command_at(i); i++) {
        printf("    '%s:", nq_command_at(i)->name);
        print_zsh_text(nq_command_at(i)->summary, "\\");
        puts("'");
    }
}

static void print_zsh_value(nq_option_info flag) {
    static const char *const actions[] = {
        [FREE_TEXT] = " ", [A_FILE] = "_files", [A_FOLDER] = "_files -/"};
    printf(":%s:", flag.value);
    if (kind_of(flag) == A_NAME) {
        print_names("(", flag.choices, ")");
    } else {
        fputs(actions[kind_of(flag)], stdout);
    }
}

/* A specification for _arguments. `joiner` says how a value may be attached. */
static void print_zsh_flag(nq_option_info flag, const char *dashes, const char *name,
                           const char *joiner) {
    printf("        '*%s%s%s[", dashes, name, flag.value ? joiner : "");
    print_zsh_text(flag.help, "\\[]:");
    putchar(']');
    if (flag.value) print_zsh_value(flag);
    puts("'");
}

static void print_zsh_flags(void) {
    for (size_t i = 0; nq_command_at(i); i++) {
        const nq_command *command = nq_command_at(i);
        printf("%s)\n    takes_solver=%d\n    flags=(\n", command->name, command->takes_solver);
        nq_option_info flag;
        for (size_t k = 0; nq_next_shown_option(command, &k, &flag);) {
            if (flag.letter) print_zsh_flag(flag, "-", (char[]){flag.letter, '\0'}, "+");
            print_zsh_flag(flag, "--", flag.name, "=");
        }
        if (command->most_operands > 0) puts("        '*:file:_files'");
        puts("    ) ;;");
    }
}

/* ---- The template ---- */

static const struct {
    const char *marker;
    void (*print)(void);
} parts[] = {
    {"@MAN_TITLE@", print_man_title},       {"@MAN_SYNOPSIS@", print_man_synopsis},
    {"@MAN_COMMANDS@", print_man_commands}, {"@MAN_OPTIONS@", print_man_options},
    {"@MAN_EXAMPLES@", print_man_examples}, {"@BASH_COMMANDS@", print_bash_commands},
    {"@BASH_FLAGS@", print_bash_flags},     {"@BASH_VALUES@", print_bash_values},
    {"@ZSH_COMMANDS@", print_zsh_commands}, {"@ZSH_FLAGS@", print_zsh_flags},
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
