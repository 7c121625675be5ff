#include "cli/arguments/arguments.h"

#include "cli/arguments/commands.h"
#include "cli/runtime/say.h"
#include "lib/base/value.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { OPERAND = 1, LONG_FORM_BASE = 256 };

typedef struct {
    struct option long_forms[NQ_OPTIONS_END];
    char short_forms[2 * NQ_OPTIONS_END + 3];
} getopt_tables;

static void fill_tables(getopt_tables *tables) {
    /* "-" returns operands where they stand, and ":" leaves the messages to us. */
    *tables = (getopt_tables){.short_forms = "-:"};
    char *next = tables->short_forms + strlen(tables->short_forms);
    for (nq_option option = 1; option < NQ_OPTIONS_END; option++) {
        const nq_option_info info = nq_info_of(option);
        tables->long_forms[option - 1] =
            (struct option){info.name, info.value ? required_argument : no_argument, NULL,
                            LONG_FORM_BASE + (int)option};
        if (info.letter) *next++ = info.letter;
        if (info.letter && info.value) *next++ = ':';
    }
}

static nq_option option_with_code(int code) {
    if (code > LONG_FORM_BASE) return (nq_option)(code - LONG_FORM_BASE);
    for (nq_option option = 1; code && option < NQ_OPTIONS_END; option++)
        if (nq_info_of(option).letter == code) return option;
    return NQ_NO_OPTION;
}

/* The name in a word such as "--seed=3". */
static nq_text name_in(const char *word) {
    word += strspn(word, "-");
    return nq_format_text("%.*s", (int)strcspn(word, "="), word);
}

static nqsat_status unknown_option(const nq_command *command, const char *word,
                                   nqsat_error *error) {
    const nq_text name = name_in(word);
    nq_text hint = {""};
    if (strcmp(name.text, "dimacs") == 0 || strcmp(name.text, "dump") == 0)
        nq_text_append(&hint, "to write the formula, use `nq-sat encode`");
    for (size_t i = 0; !*hint.text && nq_command_at(i); i++)
        if (strcmp(name.text, nq_command_at(i)->name) == 0)
            nq_text_append(&hint, "did you mean the command `nq-sat %s`?", name.text);
    for (const nq_option *option = command->options; !*hint.text && *option; option++)
        if (nq_near_miss(name.text, nq_info_of(*option).name))
            nq_text_append(&hint, "did you mean '--%s'?", nq_info_of(*option).name);
    if (!*hint.text) nq_text_append(&hint, "`nq-sat %s --help` lists the options", command->name);
    return NQ_FAIL(error, NQSAT_BAD_INPUT, "unknown option %s; %s", nq_quote(word).text, hint.text);
}

static nqsat_status misplaced_option(const nq_command *command, nq_option option,
                                     nqsat_error *error) {
    nq_text takers = {""};
    for (size_t i = 0; nq_command_at(i); i++)
        if (nq_command_takes(nq_command_at(i), option))
            nq_text_append(&takers, "%s%s", *takers.text ? ", " : "", nq_command_at(i)->name);
    return NQ_FAIL(error, NQSAT_BAD_INPUT, "%s is not an option of %s, but of: %s",
                   nq_option_spelling(option).text, command->name, takers.text);
}

/* `word` is the one that getopt_long read, and `code` what it made of it. */
static nqsat_status take_option(nq_arguments *arguments, const char *word, int code,
                                nqsat_error *error) {
    const bool refused = code == '?' || code == ':';
    const nq_option option = option_with_code(refused ? optopt : code);
    const nq_option_info info = nq_info_of(option);
    /* getopt_long takes abbreviations, which a later option could break. */
    const bool abbreviated =
        info.name && word[1] == '-' && strcmp(name_in(word).text, info.name) != 0;
    if (!info.name || abbreviated) return unknown_option(arguments->command, word, error);
    if (!nq_command_takes(arguments->command, option))
        return misplaced_option(arguments->command, option, error);
    if (refused && info.value) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT, "%s needs a value: %s %s",
                       nq_option_spelling(option).text, nq_option_spelling(option).text,
                       info.value);
    }
    if (refused) return NQ_FAIL(error, NQSAT_BAD_INPUT, "--%s takes no value", info.name);
    const char *value = info.value ? optarg : NULL;
    arguments->last_values[option] = value ? value : "";
    arguments->settings[arguments->setting_count++] = (nq_setting){option, value ? value : ""};
    if (!info.for_library) return NQSAT_OK;
    return nqsat_options_set(arguments->options, info.name, value, error);
}

static nqsat_status take_operand(nq_arguments *arguments, const char *word, nqsat_error *error) {
    const nq_command *command = arguments->command;
    if (arguments->operand_count < command->most_operands) {
        arguments->operands[arguments->operand_count++] = word;
        return NQSAT_OK;
    }
    return NQ_FAIL(error, NQSAT_BAD_INPUT, "unexpected argument %s; usage: nq-sat %s %s",
                   nq_quote(word).text, command->name, command->synopsis);
}

static nqsat_status take_command(nq_arguments *arguments, const char *word, nqsat_error *error) {
    if (*word && !word[strspn(word, "0123456789")]) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "unknown command %s; did you mean `nq-sat -n %.20s`?", nq_quote(word).text,
                       word);
    }
    size_t index = 0;
    NQ_TRY(nq_parse_choice(word, "command", nq_command_name, &index, error));
    arguments->command = nq_command_at(index);
    arguments->command_named = true;
    return NQSAT_OK;
}

/* argv[0] is skipped. */
static nqsat_status take_words(nq_arguments *arguments, int argc, char **argv, nqsat_error *error) {
    getopt_tables tables;
    fill_tables(&tables);
    const char *word = NULL;
    for (optind = 1; optind < argc;) {
        word = argv[optind];
        const int code = getopt_long(argc, argv, tables.short_forms, tables.long_forms, NULL);
        if (code == -1) break;
        NQ_TRY(code == OPERAND ? take_operand(arguments, word, error)
                               : take_option(arguments, word, code, error));
        word = NULL;
    }
    if (word && arguments->command->takes_solver) {
        if (optind == argc) return NQ_FAIL(error, NQSAT_BAD_INPUT, "name a solver after `--`");
        arguments->solver = argv + optind;
        return NQSAT_OK;
    }
    while (optind < argc) NQ_TRY(take_operand(arguments, argv[optind++], error));
    return NQSAT_OK;
}

nqsat_status nq_parse_arguments(int argc, char **argv, nq_arguments *arguments,
                                nqsat_error *error) {
    size_t most_settings = 1;
    for (int i = 1; i < argc; i++) most_settings += argv[i][0] == '-' ? strlen(argv[i]) : 0;
    *arguments = (nq_arguments){.command = &nq_solve_command,
                                .settings = calloc(most_settings, sizeof(nq_setting)),
                                .operands = calloc((size_t)argc + 1, sizeof(char *))};
    if (!arguments->settings || !arguments->operands) return NQ_OUT_OF_MEMORY(error);
    NQ_TRY(nqsat_options_new(&arguments->options, error));
    if (argc < 2 || argv[1][0] == '-') return take_words(arguments, argc, argv, error);
    if (strcmp(argv[1], "help") == 0) {
        arguments->last_values[NQ_OPTION_HELP] = "";
        return argc > 2 ? take_command(arguments, argv[2], error) : NQSAT_OK;
    }
    NQ_TRY(take_command(arguments, argv[1], error));
    return take_words(arguments, argc - 1, argv + 1, error);
}

void nq_arguments_free(nq_arguments *arguments) {
    free(arguments->settings);
    free((void *)arguments->operands);
    nqsat_options_free(arguments->options);
}

const char *nq_argument(const nq_arguments *arguments, nq_option option) {
    return arguments->last_values[option];
}

nqsat_status nq_chosen_format(const nq_arguments *arguments, size_t *index, nqsat_error *error) {
    const char *name = nq_argument(arguments, NQ_OPTION_FORMAT);
    *index = 0;
    if (!name) return NQSAT_OK;
    return nq_parse_choice(name, "format", arguments->command->formats, index, error);
}

void nq_show_progress(const nq_arguments *arguments, const char *activity) {
    if (!nq_argument(arguments, NQ_OPTION_QUIET)) nq_progress_begin(activity);
}
