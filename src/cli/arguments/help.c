#include "cli/arguments/help.h"

#include "cli/arguments/commands.h"

static const nq_help_example examples[] = {
    {"nq-sat -n 30", "one solution"},
    {"nq-sat -n 8 --all --format list", "all 92"},
    {"nq-sat -n 8 --queen 3,3", "complete a position"},
    {"nq-sat count -n 12", "how many there are"},
    {"nq-sat encode -n 30 -o q30.cnf", "DIMACS for another solver"},
    {"nq-sat -n 30 -- cadical {cnf}", "solve through another solver"},
    {"nq-sat check --cnf q30.cnf answer", "judge what a solver printed"},
    {"nq-sat validate -- cadical {cnf}", "look for bugs in a solver"},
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
        nq_write_format(writer, "  %-11s%s\n", nq_command_at(i)->name, nq_command_at(i)->summary);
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
    for (const nq_option *option = command->options; *option; option++)
        write_flag(nq_info_of(*option), writer);
}
