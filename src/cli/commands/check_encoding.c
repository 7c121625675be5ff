#include "tools/check_encoding/check_encoding.h"
#include "cli/arguments/arguments.h"
#include "cli/commands/verdict_output.h"
#include "cli/runtime/output.h"
#include "cli/runtime/watch.h"
#include "io/json.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    const nq_arguments *arguments;
    size_t format;
    nqsat_problem *problem;
    nq_numbering numbering;
    nq_encoding_request request;
    nq_encoding_verdict verdict;
    nq_output output;
} session;

static void write_json(const nq_encoding_verdict *verdict, nq_writer *writer) {
    const nq_numbering numbering = verdict->numbering;
    json_t *squares = verdict->is_numbered ? json_pack("[iii]", numbering.first, numbering.row_step,
                                                       numbering.column_step)
                                           : NULL;
    json_t *object = nq_json_of_verdict(NULL, nq_verdict_word(&verdict->report), &verdict->report);
    json_object_update_new(object, json_pack("{so? so? so?}", "squares", squares, "allowed",
                                             nq_json_of_queens(&verdict->allowed), "lost",
                                             nq_json_of_queens(&verdict->lost)));
    nq_write_compact_json(object, writer);
}

static nq_exit_status publish(session *self, const nq_encoding_verdict *verdict) {
    nq_progress_end();
    if (self->format == NQ_VERDICT_JSON) {
        write_json(verdict, &self->output.writer);
    } else {
        nq_write_verdict(NULL, nq_verdict_word(&verdict->report), &verdict->report,
                         &self->output.writer);
        nq_write_encoding_details(verdict, "", &self->output.writer);
    }
    nqsat_error error;
    const nqsat_status status = nq_output_close(&self->output, !nq_must_stop(NULL), &error);
    if (status != NQSAT_OK) return nq_exit_code(status, &error);
    if (!nq_argument(self->arguments, NQ_OPTION_QUIET)) nq_say_evidence(NULL, &verdict->report);
    return nq_exit_code_of_verdict(&verdict->report);
}

/* The check may still be writing its own verdict. */
static nq_exit_status give_up(void *user) {
    static nq_encoding_verdict verdict;
    nq_report_fact(&verdict.report, NQ_FACT_ABANDONED, "stopped before the check had ended");
    return publish(user, &verdict);
}

static const char *cnf_path(const nq_arguments *arguments) {
    return arguments->operand_count > 0 ? arguments->operands[0] : "-";
}

static nqsat_status read_problem(session *self, nqsat_error *error) {
    const nq_arguments *arguments = self->arguments;
    const char *file = nq_argument(arguments, NQ_OPTION_FILE);
    if (!file && !nq_argument(arguments, NQ_OPTION_SIZE))
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "say what the formula encodes, with -n N or -f FILE");
    if (file && strcmp(file, "-") == 0 && strcmp(cnf_path(arguments), "-") == 0) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "the problem and the formula cannot both come from standard input");
    }
    NQ_TRY(nq_problem_from(arguments, &self->problem, error));
    return nq_refuse_large_encoding(self->problem, error);
}

static nqsat_status prepare(session *self, nqsat_error *error) {
    const nq_arguments *arguments = self->arguments;
    NQ_TRY(nq_chosen_format(arguments, &self->format, error));
    NQ_TRY(read_problem(self, error));
    const char *squares = nq_argument(arguments, NQ_OPTION_SQUARES);
    if (squares) NQ_TRY(nq_parse_numbering(squares, self->problem->n, &self->numbering, error));
    self->request =
        (nq_encoding_request){.problem = self->problem,
                              .numbering = squares ? &self->numbering : NULL,
                              .loose_header = nq_argument(arguments, NQ_OPTION_LOOSE_HEADER),
                              .options = arguments->options,
                              .deadline = nq_watch_deadline()};
    NQ_TRY(nq_scanner_open(cnf_path(arguments), nq_watch_deadline(), &self->request.cnf, error));
    return nq_output_open(&self->output, nq_argument(arguments, NQ_OPTION_OUTPUT), error);
}

static nq_exit_status check(session *self) {
    nqsat_error error;
    nqsat_status status = prepare(self, &error);
    if (status != NQSAT_OK) return nq_exit_code(status, &error);
    if (strcmp(cnf_path(self->arguments), "-") == 0 && isatty(STDIN_FILENO)) {
        nq_say("type or paste the formula, then press Ctrl-D");
    } else {
        nq_show_progress(self->arguments, "checking");
    }
    nq_watch_attach(&(nq_watcher){.give_up = give_up, .user = self});
    status = nq_check_encoding(&self->request, &self->verdict, &error);
    nq_watch_attach(NULL);
    if (status == NQSAT_OK) return publish(self, &self->verdict);
    nq_progress_end();
    nq_output_close(&self->output, false, NULL);
    return nq_exit_code(status, &error);
}

static nq_exit_status run(const nq_arguments *arguments) {
    session self = {.arguments = arguments};
    const nq_exit_status code = check(&self);
    nq_encoding_verdict_free(&self.verdict);
    nq_scanner_close(self.request.cnf);
    nqsat_problem_free(self.problem);
    return code;
}

static const nq_idle_option idle_options[] = {NQ_NO_SEED, NQ_NO_THREADS, {0}};

static const nq_option taken_options[] = {NQ_PROBLEM_OPTIONS,     NQ_OPTION_SQUARES,
                                          NQ_OPTION_LOOSE_HEADER, NQ_OPTION_FORMAT,
                                          NQ_COMMON_OPTIONS,      NQ_NO_OPTION};

static const nq_option_help option_help[] = {
    {NQ_OPTION_SIZE, .help = "the board size, up to 200"},
    {NQ_OPTION_LOOSE_HEADER, .help = "wrong counts in the header are only noted"},
    {NQ_OPTION_TIMEOUT, .help = "leave the formula unsettled after S seconds"},
    {0},
};

const nq_command nq_check_encoding_command = {
    .name = "check-encoding",
    .summary = "judge whether a CNF allows exactly the solutions",
    .synopsis = "(-n N | -f FILE) [OPTION...] [CNF]",
    .details = "CNF is a DIMACS file with a variable for each square, and any helper variables.\n"
               "It is standard input when left out.\n"
               "Exits 0 if it is right, 1 if it is wrong, and 3 if that cannot be settled.\n"
               "Formats: text, json.\n",
    .options = taken_options,
    .help = option_help,
    .idle = idle_options,
    .formats = nq_verdict_format_name,
    .most_operands = 1,
    .run = run,
};
