#include "cli/commands/count_output.h"
#include "cli/commands/listing.h"
#include "cli/runtime/say.h"
#include "cli/runtime/watch.h"
#include "lib/solve/search/engine.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const nq_arguments *arguments;
    const nqsat_problem *problem;
    size_t format;
    nq_checkpoint checkpoint; /* all zeros without one */
    nqsat_result *result;     /* NULL if the count failed */
    nq_output output;
    nqsat_error error;
} counting;

static nqsat_status write_outcome(counting *self) {
    if (!nq_argument(self->arguments, NQ_OPTION_SHARD)) {
        const nq_summary summary = self->result ? nq_summary_of(self->result) : (nq_summary){0};
        nq_write_count(&self->output.writer, self->format, self->problem->n, &summary);
        return NQSAT_OK;
    }
    if (!self->result) return NQSAT_OK;
    nq_count_record part;
    nq_record_init(&part, NQ_PART, self->problem, self->arguments->options);
    nq_record_result(&part, self->result);
    return nq_write_record(&self->output.writer, &part, &self->error);
}

/* The end of the message for a count that was stopped: what is left, and what to try. */
static nq_text advice_after_stop(const counting *self) {
    nq_text text = {""};
    if (self->output.replaces_file) nq_text_append(&text, "; the output file was not written");
    if (self->checkpoint.path) nq_text_append(&text, "; the same command resumes it");
    /* A checkpoint belongs to its engine, and no other counts as quickly as the fast one. */
    if (!self->checkpoint.path && self->arguments->options->engine != &nq_fast_engine)
        nq_text_append(&text, "%s", nq_other_engine_hint(self->arguments, self->problem));
    return text;
}

/* Called by the watchdog if the engine does not stop in time. There is no result then. */
static nq_exit_status give_up(void *user) {
    counting *self = user;
    if (!self->output.replaces_file && write_outcome(self) == NQSAT_OK)
        nq_writer_flush(&self->output.writer);
    nq_set_message(&self->error, "%s: the count is incomplete%s", nq_stop_reason(),
                   advice_after_stop(self).text);
    return nq_exit_code(NQSAT_STOPPED, &self->error);
}

static nqsat_status count(counting *self) {
    const nq_watcher watcher = {.give_up = give_up, .user = self};
    nq_watch_attach(&watcher);
    nq_show_progress(self->arguments, "counting");
    nqsat_result *result = NULL;
    nqsat_error error = {""};
    const nqsat_status status =
        nqsat_count(self->problem, self->arguments->options, &result, &error);
    nq_progress_end();
    nq_watch_attach(NULL);
    self->result = result;
    self->error = *self->checkpoint.failure.message ? self->checkpoint.failure : error;
    return status;
}

/* An output file is opened once before the count, to fail early, and again after it, so that a kill
 * during the count leaves nothing behind. */
static nqsat_status count_into_output(counting *self) {
    const char *path = nq_argument(self->arguments, NQ_OPTION_OUTPUT);
    NQ_TRY(nq_output_open(&self->output, path, &self->error));
    const bool made_last = self->output.replaces_file;
    if (made_last) NQ_TRY(nq_output_close(&self->output, false, &self->error));
    const nqsat_status counted = count(self);
    if (made_last) {
        NQ_TRY(counted);
        NQ_TRY(nq_output_open(&self->output, path, &self->error));
    }
    const nqsat_status written =
        counted == NQSAT_OK || counted == NQSAT_NO_MEMORY ? write_outcome(self) : counted;
    const bool whole = written == NQSAT_OK && self->result && nq_result_is_answer(self->result);
    NQ_TRY(nq_output_close(&self->output, whole, &self->error));
    return written == NQSAT_OK ? counted : written;
}

static nq_text amount_found(const counting *self) {
    const char *shard = nq_argument(self->arguments, NQ_OPTION_SHARD);
    const uint64_t found = nqsat_result_count(self->result);
    unsigned divisor = 1;
    const bool rounded = nqsat_result_share(self->result, &divisor) % divisor != 0;
    nq_text text = nq_format_text("%s%" PRIu64 " solution%s", rounded ? "about " : "", found,
                                  nq_plural(found));
    if (shard) nq_text_append(&text, " in shard %s", shard);
    return text;
}

static nqsat_status explain(counting *self) {
    if (nq_argument(self->arguments, NQ_OPTION_STATS)) nq_say_work(self->result);
    const char *remark = nqsat_result_remark(self->result);
    if (!nq_result_is_answer(self->result)) {
        return NQ_FAIL(&self->error, NQSAT_STOPPED, "%s after %s: the count is incomplete%s%s%s",
                       nq_stop_reason(), amount_found(self).text, *remark ? "; " : "", remark,
                       advice_after_stop(self).text);
    }
    if (!nq_argument(self->arguments, NQ_OPTION_QUIET)) {
        nq_say("%s; %s%s", amount_found(self).text,
               self->checkpoint.resumed ? "resumed from the checkpoint; " : "", remark);
    }
    return NQSAT_OK;
}

static nqsat_status count_and_report(counting *self) {
    const nq_arguments *arguments = self->arguments;
    const char *checkpoint = nq_argument(arguments, NQ_OPTION_CHECKPOINT);
    NQ_TRY(nq_chosen_format(arguments, &self->format, &self->error));
    if (checkpoint) {
        NQ_TRY(nq_checkpoint_attach(&self->checkpoint, checkpoint, self->problem,
                                    arguments->options, &self->error));
    }
    NQ_TRY(count_into_output(self));
    return explain(self);
}

static nqsat_status run(const nq_arguments *arguments, const nqsat_problem *problem,
                        nqsat_error *error) {
    counting self = {.arguments = arguments, .problem = problem};
    const nqsat_status status = count_and_report(&self);
    nqsat_result_free(self.result);
    *error = self.error;
    return status;
}

static bool has_no_kernel(const nq_arguments *arguments) {
    return nq_chosen_engine(NULL, arguments->options, true) != &nq_fast_engine;
}

static bool has_no_formula(const nq_arguments *arguments) {
    return nq_chosen_engine(NULL, arguments->options, true) != &nq_sat_engine;
}

static bool uses_reference(const nq_arguments *arguments) {
    return arguments->options->engine == &nq_reference_engine;
}

static bool writes_part(const nq_arguments *arguments) {
    return nq_argument(arguments, NQ_OPTION_SHARD) &&
           strcmp(nq_argument(arguments, NQ_OPTION_FORMAT), "text") == 0;
}

static const nq_idle_option idle_options[] = {
    {NQ_OPTION_KERNEL, has_no_kernel, "with this engine: only the fast one has kernels"},
    {NQ_OPTION_ENCODING, has_no_formula, NQ_NO_FORMULA},
    {NQ_OPTION_PRESERVE_COUNT, has_no_formula, NQ_NO_FORMULA},
    {NQ_OPTION_SEED, has_no_formula, "with this engine: its count makes no random choice"},
    {NQ_OPTION_THREADS, uses_reference, "with the reference solver, which takes one thread"},
    {NQ_OPTION_FORMAT, writes_part, "with --shard: a part is always JSON"},
    {0},
};

static const nq_option taken_options[] = {
    NQ_PROBLEM_OPTIONS,    NQ_OPTION_UNIQUE,         NQ_OPTION_FORMAT,
    NQ_OPTION_SHARD,       NQ_OPTION_CHECKPOINT,     NQ_OPTION_ENGINE,
    NQ_OPTION_KERNEL,      NQ_OPTION_ENCODING,       NQ_OPTION_PRESERVE_COUNT,
    NQ_OPTION_CROSS_CHECK, NQ_OPTION_NO_CROSS_CHECK, NQ_COMMON_OPTIONS,
    NQ_NO_OPTION};

static const nq_option_help option_help[] = {
    {NQ_OPTION_UNIQUE, .help = "count the boards of a symmetry class as one"},
    {NQ_OPTION_SHARD, .help = "count only shard I of K, counted from 1"},
    {NQ_OPTION_SEED, .help = "another seed changes the sat engine's search, never the count"},
    {NQ_OPTION_PRESERVE_COUNT, .help = "give the sat engine one model for each board"},
    {NQ_OPTION_STATS, .help = "report work, time and memory on standard error"},
    {0},
};

const nq_command nq_count_command = {
    .name = "count",
    .summary = "count the solutions",
    .synopsis = "(-n N | -f FILE) [--shard I/K] [--checkpoint FILE] [OPTION...]",
    .details = NQ_COUNT_FORMATS_HELP
    "With --shard, the output is always a JSON part, for `nq-sat merge`.\n"
    "The engine is fast, unless --encoding or --preserve-count calls for sat.\n",
    .options = taken_options,
    .help = option_help,
    .idle = idle_options,
    .formats = nq_count_format_name,
    .run_on_problem = run,
};
