#include "cli/arguments/commands.h"

#include "lib/base/text.h"

#include <string.h>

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

bool nq_command_takes(const nq_command *command, const char *flag) {
    for (const char *const *name = command->flags; *name; name++)
        if (strcmp(*name, flag) == 0) return true;
    return false;
}
