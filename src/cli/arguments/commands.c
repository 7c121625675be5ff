#include "cli/arguments/commands.h"

#include "lib/api/options.h"
#include "lib/board/problem.h"
#include "tools/generate/suite.h"
#include "tools/validate/programs/programs.h"

#include <assert.h>

static const nq_option_info own_options[] = {
#define OPTION(id, ...) [NQ_OPTION_##id] = {__VA_ARGS__, .for_library = false},
#include "cli/arguments/options.def"
};

nq_option_info nq_info_of(nq_option option) {
    assert(option < NQ_OPTIONS_END);
    if (option < NQ_LENGTH(own_options)) return own_options[option];
    const nq_library_option *row = nq_library_option_at(option - NQ_LENGTH(own_options));
    return (nq_option_info){row->name, row->value, row->help, .for_library = true,
                            .choices = row->choices};
}

nq_text nq_option_spelling(nq_option option) {
    const nq_option_info info = nq_info_of(option);
    if (info.letter) return (nq_text){{'-', info.letter}};
    return nq_format_text("--%s", info.name);
}

static const nq_command *const commands[] = {
    &nq_solve_command, &nq_count_command,          &nq_encode_command,   &nq_encodings_command,
    &nq_check_command, &nq_check_encoding_command, &nq_trace_command,    &nq_draw_command,
    &nq_merge_command, &nq_validate_command,       &nq_generate_command, &nq_compare_command,
};

const nq_command *nq_command_at(size_t index) {
    return index < NQ_LENGTH(commands) ? commands[index] : NULL;
}

const char *nq_command_name(size_t index) {
    return index < NQ_LENGTH(commands) ? commands[index]->name : NULL;
}

bool nq_command_takes(const nq_command *command, nq_option option) {
    for (const nq_option *taken = command->options; *taken; taken++)
        if (*taken == option) return true;
    return false;
}

nq_option_info nq_info_in(const nq_command *command, nq_option option) {
    nq_option_info info = nq_info_of(option);
    if (option == NQ_OPTION_FORMAT) info.choices = command->formats;
    if (option == NQ_OPTION_SIZE && command->takes_large_boards)
        info.help = "the board size, up to 1000000";
    for (const nq_option_help *own = command->help; own && own->option; own++) {
        if (own->option != option) continue;
        info.help = own->help;
        if (own->value) info.value = own->value;
    }
    for (const nq_idle_option *idle = command->idle; idle && idle->option; idle++)
        if (idle->option == option && !idle->is_idle) info.help = NULL;
    return info;
}

bool nq_next_shown_option(const nq_command *command, size_t *index, nq_option_info *info) {
    while (command->options[*index]) {
        *info = nq_info_in(command, command->options[(*index)++]);
        if (info->help) return true;
    }
    return false;
}

static const nq_help_example examples[] = {
    {"nq-sat -n 30", "one solution"},
    {"nq-sat -n 8 --all --format list", "all 92"},
    {"nq-sat -n 8 --queen 3,3", "complete a position"},
    {"nq-sat count -n 12", "how many there are"},
    {"nq-sat encode -n 30 -o q30.cnf", "DIMACS for another solver"},
    {"nq-sat -n 30 -- cadical {cnf}", "solve through another solver"},
    {"nq-sat check --cnf q30.cnf answer", "judge what a solver printed"},
    {"nq-sat validate -- cadical {cnf}", "look for bugs in a solver"},
    {"nq-sat compare --sizes 10..50:10", "time each encoding as n grows"},
    {"nq-sat trace -n 4", "watch backtracking, step by step"},
};

const nq_help_example *nq_example_at(size_t index) {
    return index < NQ_LENGTH(examples) ? &examples[index] : NULL;
}

void nq_write_overview(nq_writer *writer) {
    nq_write_text(writer, "nq-sat turns N-Queens into SAT.\n\nExamples:\n");
    for (size_t i = 0; i < NQ_LENGTH(examples); i++)
        nq_write_format(writer, "  %-36s  %s\n", examples[i].command_line, examples[i].purpose);
    nq_write_text(writer, "\nCommands:\n");
    for (size_t i = 0; nq_command_at(i); i++)
        nq_write_format(writer, "  %-16s%s\n", nq_command_at(i)->name, nq_command_at(i)->summary);
    nq_write_text(writer, "\n`nq-sat COMMAND --help` lists a command's options.\n");
}

static void write_flag(nq_option_info flag, nq_writer *writer) {
    nq_text forms = {""};
    if (flag.letter) nq_text_append(&forms, "-%c, ", flag.letter);
    nq_text_append(&forms, "--%s %s", flag.name, flag.value ? flag.value : "");
    nq_write_format(writer, "  %-19s %s\n", forms.text, flag.help);
}

void nq_write_command_help(const nq_command *command, nq_writer *writer) {
    nq_write_format(writer, "nq-sat %s: %s\n\nUsage: nq-sat %s %s\n\n", command->name,
                    command->summary, command->name, command->synopsis);
    if (command->details) nq_write_format(writer, "%s\n", command->details);
    nq_write_text(writer, "Options:\n");
    nq_option_info flag;
    for (size_t i = 0; nq_next_shown_option(command, &i, &flag);) write_flag(flag, writer);
}
