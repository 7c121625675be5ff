#include "cli/arguments/commands.h"
#include "cli/describe/describe.h"

#include <stdio.h>
#include <string.h>

typedef enum { FREE_TEXT, A_NAME, A_FILE, A_FOLDER } value_kind;

/* The option as this command takes it. */
static nq_option_info info_in(const nq_command *command, nq_option option) {
    nq_option_info flag = nq_info_of(option);
    if (option == NQ_OPTION_FORMAT) flag.choices = command->formats;
    return flag;
}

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

void nq_print_bash_commands(void) {
    print_names("    commands='", nq_command_name, "'\n");
}

void nq_print_bash_flags(void) {
    for (size_t i = 0; nq_command_at(i); i++) {
        const nq_command *command = nq_command_at(i);
        printf("    %s) takes_files=%d takes_solver=%d flags='", command->name,
               command->most_operands > 0, command->takes_solver);
        for (const nq_option *option = command->options; *option; option++) {
            const nq_option_info flag = nq_info_of(*option);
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

void nq_print_bash_values(void) {
    for (size_t i = 0; nq_command_at(i); i++) {
        const nq_command *command = nq_command_at(i);
        for (const nq_option *option = command->options; *option; option++)
            if (nq_info_of(*option).value) print_bash_value(command, info_in(command, *option));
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

void nq_print_zsh_commands(void) {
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

void nq_print_zsh_flags(void) {
    for (size_t i = 0; nq_command_at(i); i++) {
        const nq_command *command = nq_command_at(i);
        printf("%s)\n    takes_solver=%d\n    flags=(\n", command->name, command->takes_solver);
        for (const nq_option *option = command->options; *option; option++) {
            const nq_option_info flag = info_in(command, *option);
            if (flag.letter) print_zsh_flag(flag, "-", (char[]){flag.letter, '\0'}, "+");
            print_zsh_flag(flag, "--", flag.name, "=");
        }
        if (command->most_operands > 0) puts("        '*:file:_files'");
        puts("    ) ;;");
    }
}
