#include "tools/check/check.h"
#include "cli/arguments/arguments.h"
#include "cli/runtime/output.h"
#include "cli/runtime/say.h"
#include "cli/runtime/watch.h"
#include "lib/base/text.h"
#include "process/file_writer.h"
#include "tools/certificate/certificate.h"
#include "tools/render/boards/formats.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TEXT, JSON };

typedef struct {
    const nq_arguments *arguments;
    size_t format;
    nq_check_request request;
    nqsat_problem *problem;
    nq_report report;
    nq_output output;
} session;

static const struct {
    const char *word;
    nq_exit_status exit_code;
} judgements[] = {
    [NQ_UNJUDGED] = {"unsettled", NQ_EXIT_NO_FULL_ANSWER},
    [NQ_RIGHT] = {"right", NQ_EXIT_OK},
    [NQ_UNSETTLED] = {"unsettled", NQ_EXIT_NO_FULL_ANSWER},
    [NQ_WRONG] = {"wrong", NQ_EXIT_WRONG_ANSWER},
};

/* By the bits of a report's evidence. */
static const char *const checks[] = {"the rules",        "the reference solver", "the fast engine",
                                     "the proof",        "every clause",         "PicoSAT",
                                     "the model counter"};

static const char *format_name(size_t index) {
    static const char *const names[] = {[TEXT] = "text", [JSON] = "json"};
    return index < NQ_LENGTH(names) ? names[index] : NULL;
}

/* ---- The report ---- */

static json_t *json_sentences(const nq_sentences *sentences) {
    json_t *list = json_array();
    for (size_t i = 0; i < sentences->count; i++) {
        /* A sentence that was cut to fit may end within a character. */
        const char *text = sentences->items[i].message;
        json_t *string = json_string(text);
        for (size_t size = strlen(text); !string && size-- > 0;) string = json_stringn(text, size);
        json_array_append_new(list, string);
    }
    return list;
}

static void write_json(const nq_report *report, nq_writer *writer) {
    json_t *evidence = json_array();
    for (size_t bit = 0; bit < NQ_LENGTH(checks); bit++)
        if (report->evidence >> bit & 1)
            json_array_append_new(evidence, json_string(nq_evidence_name(bit)));
    json_t *object = json_pack(
        "{s:s, s:o?, s:o, s:o, s:o}", "verdict", judgements[report->judgement].word, "n",
        report->n ? json_integer(report->n) : NULL, "reasons", json_sentences(&report->reasons),
        "notes", json_sentences(&report->notes), "evidence", evidence);
    char *text = json_dumps(object, JSON_COMPACT);
    if (text) nq_write_text(writer, text);
    nq_write_char(writer, '\n');
    writer->failed |= !text;
    free(text);
    json_decref(object);
}

static void write_text(const nq_report *report, nq_writer *writer) {
    const char *word = judgements[report->judgement].word;
    for (size_t i = 0; i < report->reasons.count; i++) {
        nq_write_format(writer, "%*s%s%s\n", (int)strlen(word), i == 0 ? word : "",
                        i == 0 ? ": " : "  ", report->reasons.items[i].message);
    }
}

static void say_evidence(const nq_report *report) {
    for (size_t i = 0; i < report->notes.count; i++) nq_say("%s", report->notes.items[i].message);
    nq_text used = {""};
    for (size_t bit = 0; bit < NQ_LENGTH(checks); bit++)
        if (report->evidence >> bit & 1)
            nq_text_append(&used, "%s%s", *used.text ? ", " : "", checks[bit]);
    if (*used.text) nq_say("checked with %s", used.text);
}

static nq_exit_status publish(session *self, const nq_report *report) {
    nq_progress_end();
    if (self->format == JSON) {
        write_json(report, &self->output.writer);
    } else {
        write_text(report, &self->output.writer);
    }
    nqsat_error error;
    const nqsat_status status = nq_output_close(&self->output, !nq_must_stop(NULL), &error);
    if (status != NQSAT_OK) return nq_exit_code(status, &error);
    if (!nq_argument(self->arguments, NQ_OPTION_QUIET)) say_evidence(report);
    if (report->judgement == NQ_UNSETTLED && nq_must_stop(NULL))
        nq_say("%s: the answer is neither confirmed nor refuted", nq_stop_reason());
    return judgements[report->judgement].exit_code;
}

/* The check may still be writing its own report. */
static nq_exit_status give_up(void *user) {
    static nq_report report;
    nq_report_fact(&report, NQ_FACT_ABANDONED, "stopped before the check had ended");
    return publish(user, &report);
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
    const bool piped_problem =
        file ? is_standard_input(file)
             : nq_describes_problem(arguments) && !nq_argument(arguments, NQ_OPTION_SIZE);
    if (piped_problem + is_standard_input(cnf) + is_standard_input(proof) +
            is_standard_input(answer_path(arguments)) >
        1) {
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
    NQ_TRY(open_input(nq_argument(arguments, NQ_OPTION_CNF), &request->cnf, error));
    NQ_TRY(open_input(nq_argument(arguments, NQ_OPTION_PROOF), &request->proof, error));
    NQ_TRY(open_input(answer_path(arguments), &request->answer, error));
    const char *certificate = nq_argument(arguments, NQ_OPTION_CERTIFICATE);
    if (certificate) NQ_TRY(open_certificate(certificate, request, error));
    return nq_output_open(&self->output, nq_argument(arguments, NQ_OPTION_OUTPUT), error);
}

static nq_exit_status check(session *self) {
    nqsat_error error;
    nqsat_status status = prepare(self, &error);
    if (status != NQSAT_OK) return nq_exit_code(status, &error);
    if (is_standard_input(answer_path(self->arguments)) && isatty(STDIN_FILENO)) {
        nq_say("type or paste the answer, then press Ctrl-D");
    } else {
        nq_show_progress(self->arguments, "checking");
    }
    const nq_watcher watcher = {.give_up = give_up, .user = self};
    nq_watch_attach(&watcher);
    status = nq_check(&self->request, &self->report, &error);
    nq_watch_attach(NULL);
    if (status == NQSAT_OK) return publish(self, &self->report);
    nq_progress_end();
    nq_output_close(&self->output, false, NULL);
    return nq_exit_code(status, &error);
}

static nq_exit_status run(const nq_arguments *arguments) {
    session self = {.arguments = arguments};
    const nq_exit_status code = check(&self);
    nq_scanner_close(self.request.cnf);
    nq_scanner_close(self.request.proof);
    nq_scanner_close(self.request.answer);
    nqsat_problem_free(self.problem);
    return code;
}

static bool has_no_formula(const nq_arguments *arguments) {
    return !nq_argument(arguments, NQ_OPTION_CNF) && !nq_argument(arguments, NQ_OPTION_CERTIFICATE);
}

static const nq_idle_option idle_options[] = {
    {NQ_OPTION_LOOSE_HEADER, has_no_formula, "without --cnf"}, {0}};

static const nq_option taken_options[] = {
    NQ_PROBLEM_OPTIONS,    NQ_OPTION_CNF, NQ_OPTION_PROOF,  NQ_OPTION_LOOSE_HEADER,
    NQ_OPTION_CERTIFICATE, NQ_OPTION_ALL, NQ_OPTION_UNIQUE, NQ_OPTION_FORMAT,
    NQ_COMMON_OPTIONS,     NQ_NO_OPTION};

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
    .synopsis = "[-n N | -f FILE] [--cnf FILE] [--proof FILE] [OPTION...] [ANSWER]",
    .details = "ANSWER is a solver's output or a list of boards. It is standard input when left\n"
               "out, but a proof needs none. With --all, a list must be complete.\n"
               "--certificate DIR checks the three files that `solve` wrote there.\n"
               "Exits 0 if it is right, 1 if it is wrong, and 3 if that cannot be settled.\n"
               "Formats: text, json.\n",
    .options = taken_options,
    .help = option_help,
    .idle = idle_options,
    .takes_large_boards = true,
    .formats = format_name,
    .most_operands = 1,
    .run = run,
};
