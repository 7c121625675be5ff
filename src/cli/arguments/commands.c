#include "cli/arguments/commands.h"

#include "lib/api/options.h"
#include "lib/board/problem.h"
#include "tools/generate/suite.h"
#include "tools/validate/cases/case.h"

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
    &nq_solve_command,    &nq_count_command,    &nq_encode_command, &nq_encodings_command,
    &nq_check_command,    &nq_trace_command,    &nq_draw_command,   &nq_merge_command,
    &nq_validate_command, &nq_generate_command,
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
