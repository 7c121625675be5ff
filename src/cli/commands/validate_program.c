#include "cli/commands/validate_program.h"

#include "cli/arguments/size_list.h"
#include "cli/runtime/output.h"
#include "cli/runtime/watch.h"
#include "process/file_writer.h"

static bool find_kind(const nq_arguments *arguments, size_t *kind) {
    const char *mode = nq_argument(arguments, NQ_OPTION_MODE);
    return mode && nq_parse_choice(mode, "mode", nq_program_kind_name, kind, NULL) == NQSAT_OK;
}

bool nq_validates_program(const nq_arguments *arguments) {
    size_t kind = 0;
    return find_kind(arguments, &kind);
}

bool nq_validates_solver(const nq_arguments *arguments) {
    return !nq_validates_program(arguments);
}

static nqsat_status refuse_solver_settings(const nq_arguments *arguments, nq_program_kind kind,
                                           nqsat_error *error) {
    static const nq_option taken[] = {NQ_OPTION_MODE,    NQ_OPTION_SIZES,     NQ_OPTION_EXPECT,
                                      NQ_OPTION_TIME,    NQ_OPTION_CASES,     NQ_OPTION_STRICT,
                                      NQ_OPTION_FORMAT,  NQ_OPTION_FAIL_FAST, NQ_OPTION_NO_SHRINK,
                                      NQ_COMMON_OPTIONS, NQ_NO_OPTION};
    for (size_t i = 0; i < arguments->setting_count; i++) {
        const nq_option option = arguments->settings[i].option;
        if (nq_command_takes(&(nq_command){.options = taken}, option) &&
            (option != NQ_OPTION_EXPECT || kind == NQ_QUEENS_PROGRAM))
            continue;
        return NQ_FAIL(error, NQSAT_BAD_INPUT, "%s does not go with --mode %s; leave it out",
                       nq_option_spelling(option).text, nq_program_kind_name(kind));
    }
    const char *const *command = (const char *const *)arguments->solver;
    if (!nq_command_uses(command, NQ_CNF_FILE) && !nq_command_uses(command, NQ_PROOF_FILE))
        return NQSAT_OK;
    return NQ_FAIL(error, NQSAT_BAD_INPUT,
                   "{cnf} and {proof} are for solvers; here {n} is the size, and {out} a file that "
                   "the program writes");
}

static nqsat_status read_plan(const nq_arguments *arguments, nq_program_plan *plan, nq_ints *sizes,
                              nqsat_error *error) {
    size_t kind = 0, prints = NQ_PRINTS_UNKNOWN;
    find_kind(arguments, &kind);
    plan->kind = (nq_program_kind)kind;
    NQ_TRY(refuse_solver_settings(arguments, plan->kind, error));
    const char *expect = nq_argument(arguments, NQ_OPTION_EXPECT);
    if (expect) NQ_TRY(nq_parse_choice(expect, "kind of answer", nq_prints_name, &prints, error));
    plan->prints = (nq_prints)prints;
    const char *list = nq_argument(arguments, NQ_OPTION_SIZES);
    if (list) NQ_TRY(nq_parse_size_list(list, nq_largest_program_size(plan->kind), sizes, error));
    char path[PATH_MAX];
    NQ_TRY(nq_find_program(plan->limits->command[0], path, error));
    return plan->limits->folder ? nq_prepare_folder(plan->limits->folder, error) : NQSAT_OK;
}

typedef struct {
    nq_program_result result;
    nq_text activity;
} live_run;

/* On the thread that draws the line, so the text may change under it. */
static void show_size(void *user) {
    live_run *run = user;
    run->activity = nq_format_text("testing n=%d", (int)run->result.live_size);
}

static nq_exit_status give_up(void *user) {
    nq_say("%s at n=%d", nq_stop_reason(), (int)((live_run *)user)->result.live_size);
    return NQ_EXIT_NO_FULL_ANSWER;
}

static nqsat_status report(const nq_arguments *arguments, const nq_program_plan *plan,
                           const nq_program_result *result, size_t format, nqsat_error *error) {
    /* In the order of the command's formats. */
    static nq_program_report_fn *const writers[] = {nq_write_program_text, nq_write_program_json,
                                                    nq_write_program_junit};
    static const nqsat_status statuses[] = {[NQ_CAMPAIGN_PASSED] = NQSAT_OK,
                                            [NQ_CAMPAIGN_FAILED] = NQSAT_WRONG_ANSWER,
                                            [NQ_CAMPAIGN_UNDECIDED] = NQSAT_STOPPED};
    assert(format < NQ_LENGTH(writers));
    nq_output output;
    NQ_TRY(nq_output_open(&output, NULL, error));
    writers[format](plan, result, &output.writer);
    NQ_TRY(nq_output_close(&output, true, error));
    if (nq_argument(arguments, NQ_OPTION_STATS))
        nq_say("%-16s %.3f s", "program CPU time", result->program_seconds);
    return NQ_FAIL(error, statuses[nq_verdict_on_program(result)], "%s", "");
}

nqsat_status nq_validate_program(const nq_arguments *arguments, nq_campaign_plan *limits,
                                 nqsat_error *error) {
    size_t format = 0;
    NQ_TRY(nq_chosen_format(arguments, &format, error));
    /* Listed sizes are all run, however long that takes. */
    if (nq_argument(arguments, NQ_OPTION_SIZES) && !nq_argument(arguments, NQ_OPTION_TIME))
        limits->seconds = 0;
    nq_budget budget = {.limit = SIZE_MAX};
    nq_ints sizes = {.budget = &budget};
    /* The time-out and the memory limit of the command line are for the program, not the judge. */
    const nqsat_options options = {.cancelled = nq_must_stop};
    nq_program_plan plan = {.limits = limits, .sizes = &sizes, .options = &options};
    live_run run = {.activity = {"testing"}};
    nqsat_status status = read_plan(arguments, &plan, &sizes, error);
    if (status == NQSAT_OK) {
        nq_watch_attach(&(nq_watcher){show_size, give_up, &run});
        nq_show_progress(arguments, run.activity.text);
        status = nq_test_program(&plan, &run.result, error);
        nq_progress_end();
        nq_watch_attach(NULL);
    }
    if (status == NQSAT_OK) status = report(arguments, &plan, &run.result, format, error);
    nq_program_result_free(&run.result);
    nq_ints_free(&sizes);
    return status;
}
