#include "cli/arguments/arguments.h"
#include "cli/arguments/commands.h"
#include "cli/commands/validate_program.h"
#include "cli/runtime/output.h"
#include "cli/runtime/say.h"
#include "cli/runtime/watch.h"
#include "lib/base/machine.h"
#include "process/file_writer.h"
#include "process/ipasir.h"
#include "tools/validate/campaign/replay.h"
#include "tools/validate/campaign/trial.h"
#include "tools/validate/cases/traits.h"
#include "tools/validate/report/report.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 30, LEAST_TIMEOUT = 2, MOST_TIMEOUT = 10, MOST_MEGABYTES = 4096 };

static const struct {
    const char *name;
    nq_report_fn *write;
} formats[] = {{"text", nq_write_text_report},
               {"json", nq_write_json_report},
               {"junit", nq_write_junit_report}};

static const char *format_name(size_t index) {
    return index < NQ_LENGTH(formats) ? formats[index].name : NULL;
}

/* ---- From arguments to a plan ---- */

/* `others` ends in NQ_NO_OPTION. */
static nqsat_status refuse_beside(const nq_arguments *arguments, nq_option option,
                                  const nq_option *others, nqsat_error *error) {
    for (; nq_argument(arguments, option) && *others; others++) {
        if (!nq_argument(arguments, *others)) continue;
        return NQ_FAIL(error, NQSAT_BAD_INPUT, "%s does not go with --%s; leave one out",
                       nq_option_spelling(*others).text, nq_info_of(option).name);
    }
    return NQSAT_OK;
}

static nqsat_status check_combination(const nq_arguments *arguments, nqsat_error *error) {
    static const nq_option search_options[] = {NQ_OPTION_MODE,   NQ_OPTION_PROJECTED,
                                               NQ_OPTION_TIME,   NQ_OPTION_OUTPUT,
                                               NQ_OPTION_SHRINK, NQ_NO_OPTION};
    static const nq_option case_options[] = {NQ_OPTION_CASES,  NQ_OPTION_FORMAT, NQ_OPTION_VARY,
                                             NQ_OPTION_FAMILY, NQ_OPTION_SKIP,   NQ_NO_OPTION};
    const bool library = nq_argument(arguments, NQ_OPTION_IPASIR);
    if (library == (arguments->solver != NULL)) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "name either a solver, as in `nq-sat validate -- cadical {cnf}`, or a "
                       "library with --ipasir");
    }
    if (nq_argument(arguments, NQ_OPTION_PLAY) && !library)
        return NQ_FAIL(error, NQSAT_BAD_INPUT, "--play needs a library; name it with --ipasir");
    NQ_TRY(refuse_beside(
        arguments, NQ_OPTION_IPASIR,
        (nq_option[]){NQ_OPTION_MODE, NQ_OPTION_PROJECTED, NQ_OPTION_VARY, NQ_NO_OPTION}, error));
    NQ_TRY(refuse_beside(arguments, NQ_OPTION_PLAY, (nq_option[]){NQ_OPTION_REPLAY, NQ_NO_OPTION},
                         error));
    NQ_TRY(refuse_beside(arguments, NQ_OPTION_SHRINK,
                         (nq_option[]){NQ_OPTION_NO_SHRINK, NQ_NO_OPTION}, error));
    NQ_TRY(refuse_beside(arguments, NQ_OPTION_SHRINK, case_options, error));
    NQ_TRY(refuse_beside(arguments, NQ_OPTION_PLAY, case_options, error));
    NQ_TRY(refuse_beside(arguments, NQ_OPTION_REPLAY, case_options, error));
    NQ_TRY(refuse_beside(arguments, NQ_OPTION_PLAY, search_options, error));
    return refuse_beside(arguments, NQ_OPTION_REPLAY, search_options, error);
}

static nqsat_status read_question(const nq_arguments *arguments, nq_question *question,
                                  nqsat_error *error) {
    const char *mode = nq_argument(arguments, NQ_OPTION_MODE);
    size_t index = nq_argument(arguments, NQ_OPTION_IPASIR) ? NQ_MODE_IPASIR : NQ_MODE_SAT;
    if (mode) NQ_TRY(nq_parse_choice(mode, "mode", nq_validate_mode_name, &index, error));
    *question = (nq_question){(nq_mode)index,
                              .projected = nq_argument(arguments, NQ_OPTION_PROJECTED) != NULL};
    if (question->projected && !nq_wants_count(*question))
        return NQ_FAIL(error, NQSAT_BAD_INPUT, "--projected needs --mode all or --mode count");
    if (nq_wants_count(*question) &&
        nq_command_uses((const char *const *)arguments->solver, NQ_PROOF_FILE))
        return NQ_FAIL(error, NQSAT_BAD_INPUT, "{proof} is checked in --mode sat only");
    return NQSAT_OK;
}

/* `groups` has room for every setting and a NULL. */
static nqsat_status read_cases(const nq_arguments *arguments, const char **groups,
                               nq_campaign_plan *plan, nqsat_error *error) {
    nq_traits *skipped = &plan->question.skipped;
    unsigned families = 0;
    plan->vary = groups;
    for (size_t i = 0; i < arguments->setting_count; i++) {
        const nq_setting setting = arguments->settings[i];
        if (setting.option == NQ_OPTION_VARY) *groups++ = setting.value;
        if (setting.option == NQ_OPTION_SKIP) NQ_TRY(nq_skip_named(setting.value, skipped, error));
        if (setting.option == NQ_OPTION_FAMILY)
            NQ_TRY(nq_parse_families(setting.value, &families, error));
    }
    NQ_TRY(nq_check_option_groups(plan->vary, error));
    if (families) skipped->families |= ~families;
    for (size_t i = 0; i < NQ_CASE_FAMILIES; i++)
        if (nq_case_weight(i, 0, plan->question) > 0) return NQSAT_OK;
    return NQ_FAIL(error, NQSAT_BAD_INPUT,
                   "--family and --skip leave no family that has cases for mode %s",
                   nq_mode_name(plan->question.mode));
}

static nqsat_status read_length(const nq_arguments *arguments, nq_campaign_plan *plan,
                                nqsat_error *error) {
    const char *time = nq_argument(arguments, NQ_OPTION_TIME);
    const char *cases = nq_argument(arguments, NQ_OPTION_CASES);
    if (time) NQ_TRY(nq_parse_seconds(time, "--time", &plan->seconds, error));
    if (cases) NQ_TRY(nq_parse_whole(cases, "--cases", 1, INT64_MAX, &plan->cases, error));
    if (!time && !cases) plan->seconds = DEFAULT_SECONDS;
    if (plan->timeout > 0) return NQSAT_OK;
    plan->impatient = !plan->strict;
    plan->timeout = plan->seconds > 0 ? plan->seconds / 4 : MOST_TIMEOUT;
    if (plan->timeout < LEAST_TIMEOUT) plan->timeout = LEAST_TIMEOUT;
    if (plan->timeout > MOST_TIMEOUT) plan->timeout = MOST_TIMEOUT;
    return NQSAT_OK;
}

static void announce(const nq_example *example) {
    nq_say("%s on case %s: %s", nq_fact_name(example->outcome), example->name.text,
           example->original.actual.text);
}

static nq_campaign_plan start_plan(const nq_arguments *arguments) {
    const nqsat_options *options = arguments->options;
    const unsigned threads = options->threads ? options->threads : nq_usable_cores();
    size_t memory = nq_usable_memory() / (threads + 1);
    if (memory / NQ_MEGABYTE > MOST_MEGABYTES) memory = MOST_MEGABYTES * NQ_MEGABYTE;
    return (nq_campaign_plan){
        .command = (const char *const *)arguments->solver,
        .library = nq_argument(arguments, NQ_OPTION_IPASIR),
        .seed = options->seed,
        .timeout = options->timeout,
        .strict = nq_argument(arguments, NQ_OPTION_STRICT) != NULL,
        .fail_fast = nq_argument(arguments, NQ_OPTION_FAIL_FAST) != NULL,
        .shrink = !nq_argument(arguments, NQ_OPTION_NO_SHRINK),
        .threads = threads,
        .memory_limit = options->memory_limit ? options->memory_limit : memory,
        .folder = nq_argument(arguments, NQ_OPTION_OUTPUT),
        .interrupt = *nq_watch_deadline(),
        .on_failure = nq_argument(arguments, NQ_OPTION_QUIET) ? NULL : announce};
}

/* ---- Libraries ---- */

/* What the library prints goes to standard error, so that it cannot spoil the transcript. */
static nqsat_status play(const nq_arguments *arguments, nqsat_error *error) {
    nq_output output;
    NQ_TRY(nq_output_open(&output, NULL, error));
    output.descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    nq_budget budget = {.limit = SIZE_MAX};
    nq_scanner *script = NULL;
    nqsat_status status =
        nq_scanner_open(nq_argument(arguments, NQ_OPTION_PLAY), NULL, &script, error);
    if (status == NQSAT_OK)
        status = nq_play_ipasir(nq_argument(arguments, NQ_OPTION_IPASIR), script, &budget,
                                &output.writer, error);
    nq_scanner_close(script);
    return status == NQSAT_OK ? nq_output_close(&output, true, error) : status;
}

/* A solver that cannot be started is a usage error, and must not count as a failed case. */
static nqsat_status check_start(const nq_campaign_plan *plan, nqsat_error *error) {
    char path[PATH_MAX];
    if (!plan->library) return nq_find_program(plan->command[0], path, error);
    nq_budget budget = {.limit = SIZE_MAX};
    const nq_case nothing = nq_empty_case((nq_question){.mode = NQ_MODE_IPASIR}, &budget);
    nq_trial trial = {.command = plan->command, .memory_limit = plan->memory_limit};
    NQ_TRY(nq_scratch_new(&trial.scratch, error));
    const nqsat_status status = nq_try_case(&trial, &nothing, 1, &plan->interrupt, error);
    nq_scratch_free(trial.scratch);
    if (status != NQSAT_OK || trial.run.exit_code != NQ_EXIT_SYSTEM_ERROR) return status;
    const char *message = strstr(trial.run.errors, "nq-sat: ");
    if (!message) return NQSAT_OK;
    message += strlen("nq-sat: ");
    return NQ_FAIL(error, NQSAT_SYSTEM_ERROR, "%.*s", (int)strcspn(message, "\n"), message);
}

/* ---- Replaying ---- */

static nqsat_status replay(const nq_campaign_plan *plan, const char *path, nqsat_error *error) {
    nq_replay_result result;
    NQ_TRY(nq_replay(plan, path, &result, error));
    const nq_fact outcome = result.finding.fact;
    if (outcome == NQ_FACT_ABANDONED)
        return NQ_FAIL(error, NQSAT_STOPPED, "stopped before the end");
    const bool failure = nq_is_failure(outcome, result.strict);
    const bool right = !failure && nq_is_decided_rightly(outcome);
    nq_output output;
    NQ_TRY(nq_output_open(&output, NULL, error));
    nq_write_text(&output.writer, failure ? "FAILED" : right ? "PASSED" : "UNDECIDED");
    if (outcome != NQ_FACT_PASSED) nq_write_format(&output.writer, ": %s", nq_fact_name(outcome));
    if (*result.options.text)
        nq_write_format(&output.writer, "\n  options:   %s", nq_quote(result.options.text).text);
    nq_write_format(&output.writer, "\n  expected:  %s\n", result.expected.text);
    if (outcome != NQ_FACT_PASSED)
        nq_write_format(&output.writer, "  actual:    %s\n", result.finding.text.text);
    NQ_TRY(nq_output_close(&output, true, error));
    return NQ_FAIL(error,
                   failure ? NQSAT_WRONG_ANSWER
                   : right ? NQSAT_OK
                           : NQSAT_STOPPED,
                   "%s", "");
}

/* ---- Shrinking a file ---- */

/* After the first signal, the smallest case so far is still written, however long that takes. */
static void allow_overtime(void *began) {
    if (*(bool *)began || !nq_must_stop(NULL)) return;
    *(bool *)began = true;
    nq_watch_begin_overtime();
}

static nq_exit_status give_up_shrinking(void *unused) {
    (void)unused;
    nq_say("%s before the small case was written", nq_stop_reason());
    return NQ_EXIT_NO_FULL_ANSWER;
}

static nqsat_status report_shrinking(const nq_arguments *arguments, const nq_campaign_plan *plan,
                                     const nq_shrink_result *result, nqsat_error *error) {
    const nq_example *example = &result->example;
    const bool quiet = nq_argument(arguments, NQ_OPTION_QUIET);
    if (!result->fails && nq_is_decided_rightly(example->outcome)) {
        if (!quiet) nq_say("the solver does not fail on %s", example->origin.text);
        return NQSAT_OK;
    }
    if (!result->fails) {
        const char *actual = example->original.actual.text;
        return NQ_FAIL(error, NQSAT_STOPPED, "cannot tell whether the solver fails on %s: %s",
                       example->origin.text, *actual ? actual : "the time ran out; raise --time");
    }
    nq_output output;
    NQ_TRY(nq_output_open(&output, NULL, error));
    if (plan->folder) {
        nq_write_format(&output.writer, "FAILURE: %s\n", nq_fact_name(example->outcome));
        nq_write_failure(plan, example, &output.writer);
    } else {
        nq_write_case(&result->item, &output.writer);
    }
    NQ_TRY(nq_output_close(&output, true, error));
    const nq_case_summary *small = &example->small;
    if (!quiet && !plan->folder) {
        nq_say("shrunk from %" PRIu64 " to %" PRIu64 " clause%s%s%s: %s",
               example->original.size.clauses, small->size.clauses, nq_plural(small->size.clauses),
               *small->options.text ? ", under " : "", small->options.text, small->actual.text);
    }
    return NQ_FAIL(error, NQSAT_WRONG_ANSWER, "%s", "");
}

static nqsat_status shrink(const nq_arguments *arguments, nq_campaign_plan *plan,
                           nqsat_error *error) {
    bool in_overtime = false;
    nq_shrink_result result;
    nq_watch_attach(&(nq_watcher){allow_overtime, give_up_shrinking, &in_overtime});
    nq_show_progress(arguments, "shrinking");
    nqsat_status status =
        nq_shrink_file(plan, nq_argument(arguments, NQ_OPTION_SHRINK), &result, error);
    nq_progress_end();
    if (status == NQSAT_OK) status = report_shrinking(arguments, plan, &result, error);
    nq_watch_attach(NULL);
    nq_shrink_result_free(&result);
    return status;
}

/* ---- The campaign ---- */

typedef struct {
    const nq_campaign_plan *plan;
    nq_campaign_result result;
    double began;
    nq_text activity;
} live_run;

/* On the thread that draws the line, so the text may change under it. */
static void show_progress(void *user) {
    live_run *run = user;
    const uint64_t cases = run->result.live_cases;
    run->activity = nq_format_text("%" PRIu64 " cases, %" PRIu64 " failed; testing", cases,
                                   (uint64_t)run->result.live_failures);
    const uint64_t elapsed = (uint64_t)((nq_now() - run->began) * 1000);
    const uint64_t total = (uint64_t)(run->plan->seconds * 1000);
    if (total > 0) nq_progress_update(elapsed < total ? elapsed : total, total, NULL);
    if (total == 0) nq_progress_update(cases, run->plan->cases, NULL);
}

static nq_exit_status give_up(void *user) {
    const live_run *run = user;
    nq_say("%s after %" PRIu64 " cases, of which %" PRIu64 " failed", nq_stop_reason(),
           (uint64_t)run->result.live_cases, (uint64_t)run->result.live_failures);
    return NQ_EXIT_NO_FULL_ANSWER;
}

static bool write_to_errors(const char *bytes, size_t size, void *unused) {
    (void)unused;
    return nq_write_all(STDERR_FILENO, bytes, size) == 0;
}

static void explain_unread_output(const live_run *run) {
    nq_say("stopped, since the solver's answers cannot be read: %s", run->result.unread.text);
    nq_writer writer;
    nq_writer_init(&writer, write_to_errors, NULL);
    nq_write_reading_advice(run->plan, &writer);
    nq_writer_flush(&writer);
}

static nqsat_status report(const nq_arguments *arguments, const live_run *run, size_t format,
                           nqsat_error *error) {
    nq_output output;
    NQ_TRY(nq_output_open(&output, NULL, error));
    formats[format].write(run->plan, &run->result, &output.writer);
    NQ_TRY(nq_output_close(&output, true, error));
    if (nq_argument(arguments, NQ_OPTION_STATS)) {
        nq_say("%-16s %.3f s", "solver CPU time", run->result.solver_seconds);
        nq_say("%-16s %.3f s", "own CPU time", run->result.own_seconds);
    }
    if (*run->result.unread.text) explain_unread_output(run);
    switch (nq_verdict_on(run->plan, &run->result)) {
    case NQ_CAMPAIGN_PASSED: return NQSAT_OK;
    case NQ_CAMPAIGN_FAILED: return NQ_FAIL(error, NQSAT_WRONG_ANSWER, "%s", "");
    case NQ_CAMPAIGN_UNDECIDED: break;
    }
    if (nq_must_stop(NULL)) return NQ_FAIL(error, NQSAT_STOPPED, "interrupted before the end");
    if (*run->result.unread.text)
        return NQ_FAIL(error, NQSAT_STOPPED, "%s",
                       run->result.decided ? "" : "no case was decided");
    return NQ_FAIL(
        error, NQSAT_STOPPED,
        "no case was decided; check the solver's command, or raise --time and --timeout");
}

static nqsat_status search(const nq_arguments *arguments, const char **groups,
                           nq_campaign_plan *plan, nqsat_error *error) {
    size_t format = 0;
    NQ_TRY(nq_chosen_format(arguments, &format, error));
    NQ_TRY(read_question(arguments, &plan->question, error));
    NQ_TRY(read_cases(arguments, groups, plan, error));
    NQ_TRY(read_length(arguments, plan, error));
    NQ_TRY(check_start(plan, error));
    if (plan->folder) NQ_TRY(nq_prepare_folder(plan->folder, error));
    if (nq_argument(arguments, NQ_OPTION_SHRINK)) return shrink(arguments, plan, error);
    live_run run = {.plan = plan, .began = nq_now()};
    nq_watch_attach(&(nq_watcher){show_progress, give_up, &run});
    nq_show_progress(arguments, run.activity.text);
    nqsat_status status = nq_run_campaign(plan, &run.result, error);
    nq_progress_end();
    if (status == NQSAT_OK) status = report(arguments, &run, format, error);
    nq_watch_attach(NULL);
    nq_campaign_result_free(&run.result);
    return status;
}

static nqsat_status validate(const nq_arguments *arguments, nqsat_error *error) {
    NQ_TRY(check_combination(arguments, error));
    if (nq_argument(arguments, NQ_OPTION_PLAY)) return play(arguments, error);
    nq_campaign_plan plan = start_plan(arguments);
    if (nq_validates_program(arguments)) {
        static const nq_option for_solvers[] = {NQ_OPTION_VARY, NQ_OPTION_FAMILY, NQ_OPTION_SKIP,
                                                NQ_OPTION_SHRINK, NQ_NO_OPTION};
        NQ_TRY(refuse_beside(arguments, NQ_OPTION_MODE, for_solvers, error));
        NQ_TRY(read_length(arguments, &plan, error));
        return nq_validate_program(arguments, &plan, error);
    }
    const char *const player[] = {NQ_OWN_PROGRAM, "validate", "--ipasir", plan.library,
                                  "--play",       "{cnf}",    NULL};
    if (!plan.command) plan.command = player;
    const char *saved = nq_argument(arguments, NQ_OPTION_REPLAY);
    if (saved) {
        NQ_TRY(check_start(&plan, error));
        return replay(&plan, saved, error);
    }
    const char **groups = calloc(arguments->setting_count + 1, sizeof *groups);
    if (!groups) return NQ_OUT_OF_MEMORY(error);
    const nqsat_status status = search(arguments, groups, &plan, error);
    free((void *)groups);
    return status;
}

static nq_exit_status run(const nq_arguments *arguments) {
    nqsat_error error;
    return nq_exit_code(validate(arguments, &error), &error);
}

static bool repeats_one_case(const nq_arguments *arguments) {
    return nq_argument(arguments, NQ_OPTION_REPLAY) || nq_argument(arguments, NQ_OPTION_PLAY) ||
           nq_argument(arguments, NQ_OPTION_SHRINK);
}

static bool only_plays(const nq_arguments *arguments) {
    return nq_argument(arguments, NQ_OPTION_PLAY);
}

#define ONE_CASE "with --replay, --shrink or --play, which take one given case"
#define NO_JUDGE "with --play, which neither limits nor judges the library"

static const nq_idle_option idle_options[] = {
    {NQ_OPTION_SEED, repeats_one_case, ONE_CASE},
    {NQ_OPTION_THREADS, repeats_one_case, ONE_CASE},
    {NQ_OPTION_FAIL_FAST, repeats_one_case, ONE_CASE},
    {NQ_OPTION_NO_SHRINK, repeats_one_case, ONE_CASE},
    {NQ_OPTION_STRICT, only_plays, NO_JUDGE},
    {NQ_OPTION_TIMEOUT, only_plays, NO_JUDGE},
    {NQ_OPTION_MEMORY_LIMIT, only_plays, NO_JUDGE},
    NQ_IDLE_PROGRAM_OPTIONS,
    {0},
};

static const nq_option taken_options[] = {
    NQ_OPTION_MODE,   NQ_OPTION_PROJECTED, NQ_OPTION_IPASIR,    NQ_OPTION_TIME, NQ_OPTION_CASES,
    NQ_OPTION_STRICT, NQ_OPTION_FAIL_FAST, NQ_OPTION_NO_SHRINK, NQ_OPTION_VARY, NQ_OPTION_FAMILY,
    NQ_OPTION_SKIP,   NQ_OPTION_SHRINK,    NQ_OPTION_REPLAY,    NQ_OPTION_PLAY, NQ_OPTION_SIZES,
    NQ_OPTION_EXPECT, NQ_OPTION_FORMAT,    NQ_COMMON_OPTIONS,   NQ_NO_OPTION};

static const nq_option_help option_help[] = {
    {NQ_OPTION_FAMILY, .help = "only these of the families above, with commas", .value = "NAMES"},
    {NQ_OPTION_CASES, .help = "K cases, the same ones in every run; for a program, K sizes"},
    {NQ_OPTION_SIZES, .help = "the sizes for --mode queens or encoder, such as 4,6,8 or 1..10"},
    {NQ_OPTION_OUTPUT, .help = "save the failures in that folder", .value = "DIR"},
    {NQ_OPTION_THREADS, .help = "run T cases at once (default: the usable cores)"},
    {NQ_OPTION_SEED, .help = "another seed makes other cases (default 0)"},
    {NQ_OPTION_TIMEOUT, .help = "stop each run of the solver after S seconds"},
    {NQ_OPTION_MEMORY_LIMIT, .help = "stop a run of the solver that uses more memory"},
    {NQ_OPTION_QUIET, .help = "no notes or progress on standard error"},
    {0},
};

const nq_command nq_validate_command = {
    .name = "validate",
    .summary = "find faults in a solver, a queens program or an encoder",
    .synopsis = "[OPTION...] (-- SOLVER ARG... | --ipasir LIB)",
    .details = "In the command, {cnf} is the formula's file (else it goes to standard input),\n"
               "{out} a result file to read, and {proof} a proof to check. What --vary draws\n"
               "goes where {options} stands, or else after the program's name.\n"
               "--mode queens and --mode encoder run a program on n = 1, 2, 3 and up: {n} is\n"
               "the size (else it goes to standard input). --expect is one, all or count.\n"
               "--skip also takes the words layouts and odd-clauses, for all of that kind.\n"
               "Families: open, completion, blocked, diagonals, single, crowded, forbidden,\n"
               "parity, torus, wide, critical, sparse, padded, many, random, circuit, xorsat.\n"
               "Formats: text, json, junit.\n",
    .options = taken_options,
    .help = option_help,
    .idle = idle_options,
    .formats = format_name,
    .takes_solver = true,
    .timeout_per_case = true,
    .run = run,
};
