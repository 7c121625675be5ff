#include "cli/arguments/commands.h"
#include "cli/arguments/help.h"
#include "cli/describe/describe.h"

#include <stdio.h>
#include <string.h>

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

void nq_print_man_title(void) {
    printf(".TH NQ\\-SAT 1 \"\" \"nq\\-sat %s\" \"User Commands\"\n", nqsat_version());
}

void nq_print_man_synopsis(void) {
    for (size_t i = 0; nq_command_at(i); i++) {
        print_text(".SY \"nq\\-sat ", nq_command_at(i)->name, "\"\n");
        print_text("\\&", nq_command_at(i)->synopsis, "\n");
    }
    puts(".YS");
}

void nq_print_man_commands(void) {
    for (size_t i = 0; nq_command_at(i); i++) {
        const nq_command *command = nq_command_at(i);
        print_text(".TP\n.B ", command->name, "\n");
        print_text("\\&", command->summary, ".\n");
        if (command->details) {
            puts(".IP");
            print_details(command->details);
        }
        puts(".IP\nOptions:");
        for (const nq_option *option = command->options; *option; option++)
            print_text(".B ", nq_option_spelling(*option).text, "\n");
    }
}

void nq_print_man_options(void) {
    for (nq_option option = 1; option < NQ_OPTIONS_END; option++) {
        const nq_option_info flag = nq_info_of(option);
        puts(".TP");
        if (flag.letter) printf("\\fB\\-%c\\fR, ", flag.letter);
        print_text("\\fB\\-\\-", flag.name, "\\fR");
        if (flag.value) print_text(" \\fI", flag.value, "\\fR");
        print_text("\n\\&", flag.help, "\n");
        if (!flag.choices || strstr(flag.help, flag.choices(0))) continue;
        for (size_t k = 0; flag.choices(k); k++)
            print_text(k == 0 ? ".br\nValues: " : ", ", flag.choices(k), "");
        putchar('\n');
    }
}

void nq_print_man_examples(void) {
    for (size_t i = 0; nq_example_at(i); i++) {
        print_text(".TP\n.B ", nq_example_at(i)->command_line, "\n");
        print_text("\\&", nq_example_at(i)->purpose, "\n");
    }
}
