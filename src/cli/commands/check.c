#include "tools/check/check.h"
#include "cli/arguments/arguments.h"
#include "cli/commands/verdict_output.h"
#include "cli/runtime/output.h"
#include "cli/runtime/say.h"
#include "cli/runtime/watch.h"
#include "lib/base/text.h"
#include "lib/base/value.h"
#include "process/file_writer.h"
#include "tools/certificate/certificate.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const nq_arguments *arguments;
    size_t format;
    nq_check_request request;
    nqsat_problem *problem;
    nq_report report;
    nq_output output;
    size_t current;         /* the answer that is being checked */
    nq_exit_status gravest; /* of the answers before it */
} session;

static const char *expectation_name(size_t index) {
    static const char *const names[] = {"boards", "model", "count"};
    return index < NQ_LENGTH(names) ? names[index] : NULL;
}

static bool has_many_answers(const nq_arguments *arguments) {
    return arguments->operand_count > 1;
}

/* ---- The report ---- */

/* Of several answers: a wrong one first, then a broken one, then an unsettled one. */
static void note_exit_code(session *self, nq_exit_status code) {
    if (self->gravest == NQ_EXIT_OK || (code != NQ_EXIT_OK && code < self->gravest))
        self->gravest = code;
}

/* The current answer's name as it is safe to print, or an empty one if it is the only answer. */
static nq_text shown_name(const session *self) {
    if (!has_many_answers(self->arguments)) return (nq_text){""};
    const nq_text quoted = nq_quote(self->arguments->operands[self->current]);
    const size_t length = strlen(quoted.text);
    return nq_format_text("%.*s", (int)length - 1 - (quoted.text[length - 1] == '\''),
                          quoted.text + 1);
}

static void write_verdict(session *self, const char *word, const nq_report *report) {
    const nq_text name = shown_name(self);
    const char *file = *name.text ? name.text : NULL;
    if (self->format == NQ_VERDICT_JSON) {
        nq_write_compact_json(nq_json_of_verdict(file, word, report), &self->output.writer);
    } else {
        nq_write_verdict(file, word, report, &self->output.writer);
    }
}

static void publish(session *self, const nq_report *report) {
    write_verdict(self, nq_verdict_word(report), report);
    note_exit_code(self, nq_exit_code_of_verdict(report));
}

static void explain(const session *self, const nq_report *report) {
    const nq_text name = shown_name(self);
    if (!nq_argument(self->arguments, NQ_OPTION_QUIET))
        nq_say_evidence(*name.text ? name.text : NULL, report);
}

/* `last` is the report that has not been explained yet, or NULL. */
static nq_exit_status finish(session *self, const nq_report *last) {
    nq_progress_end();
    nqsat_error error;
    const nqsat_status status = nq_output_close(&self->output, !nq_must_stop(NULL), &error);
    if (status != NQSAT_OK) return nq_exit_code(status, &error);
    if (last) explain(self, last);
    if (self->gravest == NQ_EXIT_NO_FULL_ANSWER && nq_must_stop(NULL))
        nq_say("%s: the answer is neither confirmed nor refuted", nq_stop_reason());
    return self->gravest;
}

/* The check may still be writing its own report. */
static nq_exit_status give_up(void *user) {
    session *self = user;
    static nq_report report;
    nq_report_fact(&report, NQ_FACT_ABANDONED, "stopped before the check had ended");
    do publish(self, &report);
    while (++self->current < self->arguments->operand_count);
    return finish(self, NULL);
}

/* ---- The files ---- */

static const char *answer_path(const nq_arguments *arguments) {
    if (arguments->operand_count > 0) return arguments->operands[0];
    return nq_argument(arguments, NQ_OPTION_PROOF) || nq_argument(arguments, NQ_OPTION_CERTIFICATE)
               ? NULL
               : "-";
}

static bool is_standard_input(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static nqsat_status refuse_bad_usage(const nq_arguments *arguments, nqsat_error *error) {
    const char *cnf = nq_argument(arguments, NQ_OPTION_CNF),
               *proof = nq_argument(arguments, NQ_OPTION_PROOF);
    const char *file = nq_argument(arguments, NQ_OPTION_FILE);
    if (nq_argument(arguments, NQ_OPTION_CERTIFICATE) &&
        (cnf || proof || arguments->operand_count > 0))
        return NQ_FAIL(
            error, NQSAT_BAD_INPUT,
            "a certificate has its own formula, proof and boards; leave out the other files");
    if (proof && !cnf)
        return NQ_FAIL(error, NQSAT_BAD_INPUT, "a proof is about one formula: add --cnf FILE");
    struct stat kind;
    if (has_many_answers(arguments) &&
        (proof ||
         (cnf && (is_standard_input(cnf) || (stat(cnf, &kind) == 0 && !S_ISREG(kind.st_mode))))))
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "several answers need a formula that is a regular file, and no proof");
    int piped_answers = arguments->operand_count == 0 && answer_path(arguments);
    for (size_t i = 0; i < arguments->operand_count; i++)
        piped_answers += is_standard_input(arguments->operands[i]);
    const bool piped_problem =
        file ? is_standard_input(file)
             : nq_describes_problem(arguments) && !nq_argument(arguments, NQ_OPTION_SIZE);
    if (piped_problem + is_standard_input(cnf) + is_standard_input(proof) + piped_answers > 1) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "only one of the problem, the formula, the proof and the answer can come "
                       "from standard input; %s",
                       piped_problem ? "give the problem with -n N or -f FILE"
                                     : "name a file for the others");
    }
    return NQSAT_OK;
}

static nqsat_status open_input(const char *path, nq_scanner **scanner, nqsat_error *error) {
    return path ? nq_scanner_open(path, nq_watch_deadline(), scanner, error) : NQSAT_OK;
}

static nqsat_status open_certificate(const char *folder, nq_check_request *request,
                                     nqsat_error *error) {
    nq_scanner **const scanners[] = {[NQ_FORMULA_FILE] = &request->cnf,
                                     [NQ_REFUTATION_FILE] = &request->proof,
                                     [NQ_SOLUTIONS_FILE] = &request->answer};
    request->is_certificate = true;
    request->all = false; /* the proof shows that */
    for (size_t i = 0; i < NQ_CERTIFICATE_FILES; i++)
        NQ_TRY(
            open_input(nq_path_in(folder, nq_certificate_file_names[i]).text, scanners[i], error));
    return NQSAT_OK;
}

static bool gives_only_size(const nq_arguments *arguments) {
    return !nq_argument(arguments, NQ_OPTION_FILE) && !nq_argument(arguments, NQ_OPTION_RULES) &&
           !nq_argument(arguments, NQ_OPTION_QUEEN) && !nq_argument(arguments, NQ_OPTION_BLOCK);
}

static nqsat_status prepare(session *self, nqsat_error *error) {
    const nq_arguments *arguments = self->arguments;
    NQ_TRY(nq_chosen_format(arguments, &self->format, error));
    NQ_TRY(refuse_bad_usage(arguments, error));
    if (nq_describes_problem(arguments)) NQ_TRY(nq_problem_from(arguments, &self->problem, error));
    nq_check_request *request = &self->request;
    *request = (nq_check_request){.problem = self->problem,
                                  .only_size = gives_only_size(arguments),
                                  .loose_header = nq_argument(arguments, NQ_OPTION_LOOSE_HEADER),
                                  .all = nq_argument(arguments, NQ_OPTION_ALL),
                                  .options = arguments->options,
                                  .deadline = nq_watch_deadline()};
    const char *kind = nq_argument(arguments, NQ_OPTION_EXPECT);
    size_t index = 0;
    if (kind) NQ_TRY(nq_parse_choice(kind, "kind of answer", expectation_name, &index, error));
    if (kind) request->expect = (nq_expectation)(NQ_EXPECT_BOARDS + index);
    if (request->all && request->expect == NQ_EXPECT_COUNT)
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "--all demands a list; leave it out beside --expect count");
    return NQSAT_OK;
}

static nqsat_status open_inputs(session *self, const char *answer, nqsat_error *error) {
    const nq_arguments *arguments = self->arguments;
    nq_check_request *request = &self->request;
    NQ_TRY(open_input(nq_argument(arguments, NQ_OPTION_CNF), &request->cnf, error));
    NQ_TRY(open_input(nq_argument(arguments, NQ_OPTION_PROOF), &request->proof, error));
    NQ_TRY(open_input(answer, &request->answer, error));
    const char *certificate = nq_argument(arguments, NQ_OPTION_CERTIFICATE);
    return certificate ? open_certificate(certificate, request, error) : NQSAT_OK;
}

static void close_inputs(nq_check_request *request) {
    nq_scanner_close(request->cnf);
    nq_scanner_close(request->proof);
    nq_scanner_close(request->answer);
    request->cnf = request->proof = request->answer = NULL;
}

/* ---- The checks ---- */

static nqsat_status check_watched(session *self, nqsat_error *error) {
    const nq_watcher watcher = {.give_up = give_up, .user = self};
    nq_watch_attach(&watcher);
    const nqsat_status status = nq_check(&self->request, &self->report, error);
    nq_watch_attach(NULL);
    return status;
}

static nq_exit_status check_one(session *self) {
    const char *answer = answer_path(self->arguments);
    nqsat_error error;
    nqsat_status status = open_inputs(self, answer, &error);
    if (status == NQSAT_OK)
        status =
            nq_output_open(&self->output, nq_argument(self->arguments, NQ_OPTION_OUTPUT), &error);
    if (status != NQSAT_OK) return nq_exit_code(status, &error);
    if (is_standard_input(answer) && isatty(STDIN_FILENO)) {
        nq_say("type or paste the answer, then press Ctrl-D");
    } else {
        nq_show_progress(self->arguments, "checking");
    }
    status = check_watched(self, &error);
    nq_progress_end();
    if (status == NQSAT_OK) {
        publish(self, &self->report);
        return finish(self, &self->report);
    }
    nq_output_close(&self->output, false, NULL);
    return nq_exit_code(status, &error);
}

/* A file that cannot be judged gets a line too, and does not keep the others from being judged. */
static nq_exit_status check_many(session *self) {
    const nq_arguments *arguments = self->arguments;
    nqsat_error error;
    nqsat_status status =
        nq_output_open(&self->output, nq_argument(arguments, NQ_OPTION_OUTPUT), &error);
    if (status != NQSAT_OK) return nq_exit_code(status, &error);
    for (; self->current < arguments->operand_count; self->current++) {
        status = open_inputs(self, arguments->operands[self->current], &error);
        if (status == NQSAT_OK) status = check_watched(self, &error);
        close_inputs(&self->request);
        if (status == NQSAT_OK) {
            publish(self, &self->report);
            explain(self, &self->report);
            continue;
        }
        self->report = (nq_report){.reasons = {.items = {error}, .count = 1}};
        write_verdict(self, status == NQSAT_BAD_INPUT ? "refused" : "unsettled", &self->report);
        note_exit_code(self, nq_exit_code(status, &error));
    }
    return finish(self, NULL);
}

static nq_exit_status run(const nq_arguments *arguments) {
    session self = {.arguments = arguments};
    nqsat_error error;
    const nqsat_status status = prepare(&self, &error);
    const nq_exit_status code = status != NQSAT_OK            ? nq_exit_code(status, &error)
                                : has_many_answers(arguments) ? check_many(&self)
                                                              : check_one(&self);
    close_inputs(&self.request);
    nqsat_problem_free(self.problem);
    return code;
}

static bool has_no_formula(const nq_arguments *arguments) {
    return !nq_argument(arguments, NQ_OPTION_CNF) && !nq_argument(arguments, NQ_OPTION_CERTIFICATE);
}

static const nq_idle_option idle_options[] = {
    {NQ_OPTION_LOOSE_HEADER, has_no_formula, "without --cnf"}, {0}};

static const nq_option taken_options[] = {
    NQ_PROBLEM_OPTIONS,    NQ_OPTION_CNF,     NQ_OPTION_PROOF,  NQ_OPTION_LOOSE_HEADER,
    NQ_OPTION_CERTIFICATE, NQ_OPTION_ALL,     NQ_OPTION_EXPECT, NQ_OPTION_UNIQUE,
    NQ_OPTION_FORMAT,      NQ_COMMON_OPTIONS, NQ_NO_OPTION};

static const nq_option_help option_help[] = {
    {NQ_OPTION_CERTIFICATE, .help = "check the formula, proof and boards in that folder"},
    {NQ_OPTION_ALL, .help = "a list must have every solution"},
    {NQ_OPTION_UNIQUE, .help = "boards that are rotations or reflections count as one"},
    {NQ_OPTION_THREADS,
     .help = "confirm a count or a list with T threads (default: the usable cores)"},
    {NQ_OPTION_SEED, .help = "another seed may refute an answer with another board"},
    {NQ_OPTION_TIMEOUT, .help = "leave the answer unsettled after S seconds"},
    {0},
};

const nq_command nq_check_command = {
    .name = "check",
    .summary = "judge a model, boards, a count or a proof from anywhere",
    .synopsis = "[-n N | -f FILE] [--cnf FILE] [--proof FILE] [OPTION...] [ANSWER...]",
    .details = "ANSWER is a solver's output or a list of boards. It is standard input when left\n"
               "out, but a proof needs none. With --all, a list must be complete.\n"
               "--expect demands one kind of answer: boards, model or count.\n"
               "--certificate DIR checks the three files that `solve` wrote there.\n"
               "Exits 0 if it is right, 1 if it is wrong, and 3 if that cannot be settled.\n"
               "Formats: text, json.\n",
    .options = taken_options,
    .help = option_help,
    .idle = idle_options,
    .takes_large_boards = true,
    .formats = nq_verdict_format_name,
    .most_operands = SIZE_MAX,
    .run = run,
};
