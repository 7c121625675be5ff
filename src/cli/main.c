#include "cli/arguments/arguments.h"
#include "cli/arguments/commands.h"
#include "cli/runtime/output.h"
#include "cli/runtime/say.h"
#include "cli/runtime/watch.h"

#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* Otherwise a file that we open could become standard output or error. Writes still fail. */
static void occupy_closed_streams(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

static nq_exit_status describe_program(const nq_arguments *arguments) {
    nqsat_error error;
    nq_output output;
    const nqsat_status status = nq_output_open(&output, NULL, &error);
    if (status != NQSAT_OK) return nq_exit_code(status, &error);
    if (nq_argument(arguments, NQ_OPTION_VERSION)) {
        nq_write_format(&output.writer, "nq-sat %s\n", nqsat_version());
    } else if (arguments->command_named) {
        nq_write_command_help(arguments->command, &output.writer);
    } else {
        nq_write_overview(&output.writer);
        if (nq_argument(arguments, NQ_OPTION_HELP)) {
            nq_write_char(&output.writer, '\n');
            nq_write_command_help(arguments->command, &output.writer);
        }
    }
    return nq_exit_code(nq_output_close(&output, true, &error), &error);
}

/* The name after -o does not choose the format, so `-o search.html` alone gets a hint. */
static void point_to_format(const nq_arguments *arguments) {
    nq_name_fn *formats = arguments->command->formats;
    const char *path = nq_argument(arguments, NQ_OPTION_OUTPUT);
    const char *dot = path ? strrchr(path, '.') : NULL;
    if (!formats || !dot || nq_argument(arguments, NQ_OPTION_FORMAT) ||
        nq_argument(arguments, NQ_OPTION_QUIET))
        return;
    /* A shard's part is JSON anyway. */
    if (arguments->command == &nq_count_command && nq_argument(arguments, NQ_OPTION_SHARD)) return;
    for (size_t i = 1; formats(i); i++)
        if (strcasecmp(dot + 1, formats(i)) == 0)
            nq_say("the name after -o does not choose the format; did you mean --format %s?",
                   formats(i));
}

static void note_idle_options(const nq_arguments *arguments) {
    if (nq_argument(arguments, NQ_OPTION_QUIET)) return;
    for (const nq_idle_option *idle = arguments->command->idle; idle && idle->option; idle++) {
        if (!nq_argument(arguments, idle->option)) continue;
        /* `--threads 1` needs no note, since one thread is what runs. */
        if (idle->option == NQ_OPTION_THREADS && arguments->options->threads == 1) continue;
        if (!idle->is_idle || idle->is_idle(arguments))
            nq_say("--%s has no effect %s", nq_info_of(idle->option).name, idle->reason);
    }
}

static nq_exit_status dispatch(const nq_arguments *arguments) {
    const nq_command *command = arguments->command;
    if (command->run) return command->run(arguments);
    nqsat_error error;
    nqsat_problem *problem = NULL;
    nqsat_status status = nq_problem_from(arguments, &problem, &error);
    if (status == NQSAT_OK) status = command->run_on_problem(arguments, problem, &error);
    nqsat_problem_free(problem);
    return nq_exit_code(status, &error);
}

static nq_exit_status run_command(const nq_arguments *arguments) {
    nqsat_error error;
    const nqsat_status status = nq_guard_files(arguments, &error);
    if (status != NQSAT_OK) return nq_exit_code(status, &error);
    note_idle_options(arguments);
    point_to_format(arguments);
    const double began = nq_now();
    nq_watch_start(arguments->command->timeout_per_case ? 0 : arguments->options->timeout);
    nqsat_options_on_cancel(arguments->options, nq_must_stop, NULL);
    nqsat_options_on_progress(arguments->options, nq_progress_update, NULL);
    arguments->options->on_overtime = nq_watch_begin_overtime;
    const nq_exit_status code = dispatch(arguments);
    if (nq_argument(arguments, NQ_OPTION_STATS)) nq_say_resources(nq_now() - began);
    return code;
}

int main(int argc, char **argv) {
    occupy_closed_streams();
    nqsat_error error;
    nq_arguments arguments;
    const nqsat_status status = nq_parse_arguments(argc, argv, &arguments, &error);
    nq_exit_status code = nq_exit_code(status, &error);
    if (status == NQSAT_OK) {
        const bool asks_about_us = argc < 2 || nq_argument(&arguments, NQ_OPTION_HELP) ||
                                   nq_argument(&arguments, NQ_OPTION_VERSION);
        code = asks_about_us ? describe_program(&arguments) : run_command(&arguments);
    }
    nq_arguments_free(&arguments);
    nq_exit(code);
}
