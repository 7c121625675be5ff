#include "cli/arguments/arguments.h"
#include "cli/commands/listing.h"
#include "lib/solve/search/engine.h"
#include "tools/certificate/certificate.h"
#include "tools/delegate/delegate.h"
#include "tools/explain/explain.h"

#include <string.h>

typedef struct {
    const nq_arguments *arguments;
    nq_listing listing;
    nqsat_result *result;

    /* For the work that follows the search. */
    nq_job job;
    nqsat_result notes;
    nq_certificate certificate;
    bool list_was_lost;
    nq_blame blame;
} solving;

/* ---- The search ---- */

static bool take_board(const int *columns, int n, void *user) {
    solving *self = user;
    if (self->certificate.folder && !self->list_was_lost)
        self->list_was_lost = !nq_board_list_add(&self->certificate.boards, columns);
    return nq_listing_add(columns, n, &self->listing);
}

static nqsat_status ask(solving *self, nqsat_error *error) {
    const nqsat_problem *problem = self->job.problem;
    const nqsat_options *options = self->arguments->options;
    const char *const *solver = (const char *const *)self->arguments->solver;
    nqsat_solution_fn *on_solution = self->listing.page.many ? take_board : NULL;
    if (solver)
        return nq_delegate(solver, problem, options, on_solution, self, &self->result, error);
    if (!on_solution) return nqsat_solve(problem, options, &self->result, error);
    return nqsat_enumerate(problem, options, on_solution, self, &self->result, error);
}

static nqsat_status search(solving *self, nqsat_error *error) {
    const nqsat_status status = ask(self, error);
    const int *columns = status == NQSAT_OK ? nqsat_result_columns(self->result) : NULL;
    if (columns) nq_listing_add(columns, self->job.problem->n, &self->listing);
    nq_watch_end_overtime();
    return status;
}

/* ---- After the search ---- */

/* From here on the watchdog may read the result, so it must be changed only under the lock. */
static void begin_follow_up(solving *self, const char *work) {
    nq_watch_lock();
    self->listing.answer = self->result;
    self->listing.unfinished = work;
    nq_watch_unlock();
}

static nqsat_status certify(solving *self) {
    if (self->result->ending != NQSAT_EXHAUSTED) {
        NQ_REMARK(self->result, "no certificate was written: it needs %s",
                  self->result->columns ? "--all when there is a solution" : "a complete answer");
        return NQSAT_OK;
    }
    begin_follow_up(self, "the certificate");
    if (self->list_was_lost) return NQSAT_NO_MEMORY;
    NQ_TRY(nq_certificate_prove(&self->certificate));
    nq_watch_lock();
    const nqsat_status status = nq_certificate_publish(&self->certificate);
    if (status == NQSAT_OK) {
        self->listing.unfinished = NULL;
        self->result->evidence |= NQSAT_EVIDENCE_PROOF;
        NQ_REMARK(self->result, "the DRAT proof in %s holds",
                  nq_quote(self->certificate.folder).text);
    }
    nq_watch_unlock();
    return status;
}

static nqsat_status explain(solving *self) {
    begin_follow_up(self, "the explanation");
    NQ_TRY(nq_explain(&self->job, &self->blame));
    nq_watch_lock();
    self->listing.blame = &self->blame;
    if (self->blame.minimal) {
        self->listing.unfinished = NULL;
        NQ_REMARK(self->result, "the fast engine found what is to blame%s",
                  self->notes.evidence & NQSAT_EVIDENCE_REFERENCE
                      ? ", and the reference solver agrees that it leaves no solution"
                      : "");
    }
    nq_watch_unlock();
    return NQSAT_OK;
}

static nqsat_status follow_up(solving *self) {
    if (self->certificate.folder) NQ_TRY(certify(self));
    const bool wanted = nq_argument(self->arguments, NQ_OPTION_EXPLAIN);
    return wanted && self->result->verdict == NQSAT_UNSAT ? explain(self) : NQSAT_OK;
}

/* ---- The command ---- */

static nqsat_status refuse_mismatches(const nq_arguments *arguments, nqsat_error *error) {
    static const nq_option not_with_solver[] = {NQ_OPTION_ENGINE, NQ_OPTION_KERNEL,
                                                NQ_OPTION_SHARD};
    static const nq_option not_with_shard[] = {NQ_OPTION_EXPLAIN, NQ_OPTION_CERTIFICATE};
    for (size_t i = 0; arguments->solver && i < NQ_LENGTH(not_with_solver); i++) {
        const char *value = nq_argument(arguments, not_with_solver[i]);
        if (!value || strcmp(value, "auto") == 0) continue;
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "--%s is for nq-sat's own engines; leave it out, or the solver after `--`",
                       nq_info_of(not_with_solver[i]).name);
    }
    for (size_t i = 0; nq_argument(arguments, NQ_OPTION_SHARD) && i < NQ_LENGTH(not_with_shard);
         i++) {
        if (!nq_argument(arguments, not_with_shard[i])) continue;
        return NQ_FAIL(error, NQSAT_BAD_INPUT, "--%s needs the whole problem; leave out --shard",
                       nq_info_of(not_with_shard[i]).name);
    }
    return NQSAT_OK;
}

/* Only for features of the program; the library refuses its own on a large board. */
static nqsat_status refuse_large(const solving *self, nqsat_error *error) {
    const nq_arguments *arguments = self->arguments;
    const nqsat_problem *problem = self->job.problem;
    if (arguments->solver)
        return nq_refuse_large(problem, "another solver", "leave it out, and PicoSAT solves it",
                               error);
    if (nq_argument(arguments, NQ_OPTION_EXPLAIN))
        return nq_refuse_large(problem, "--explain", "leave it out", error);
    if (nq_argument(arguments, NQ_OPTION_CERTIFICATE))
        return nq_refuse_large(problem, "--certificate", "`check` confirms a board", error);
    if (!nq_argument(arguments, NQ_OPTION_ALL) || nq_argument(arguments, NQ_OPTION_LIMIT))
        return NQSAT_OK;
    return nq_refuse_large(problem, "--all", "ask for some boards with --limit K", error);
}

static nqsat_status prepare(solving *self, nqsat_error *error) {
    NQ_TRY(refuse_large(self, error));
    const char *folder = nq_argument(self->arguments, NQ_OPTION_CERTIFICATE);
    if (folder) {
        const nqsat_status status = nq_certificate_open(&self->certificate, &self->job, folder);
        NQ_TRY(nq_job_report(&self->job, status, error));
    }
    return nq_listing_open(&self->listing, self->arguments, self->job.problem, error);
}

static nq_exit_status answer(solving *self) {
    nqsat_error error;
    nqsat_status status = prepare(self, &error);
    if (status != NQSAT_OK) return nq_exit_code(status, &error);
    status = search(self, &error);
    if (status == NQSAT_OK) status = nq_job_report(&self->job, follow_up(self), &error);
    return nq_listing_close(&self->listing, self->result, status, &error);
}

static nq_exit_status solve(const nq_arguments *arguments, const nqsat_problem *problem) {
    solving self = {.arguments = arguments};
    nq_job_init(&self.job, problem, arguments->options);
    self.job.result = &self.notes;
    const nq_exit_status code = answer(&self);
    nq_release(&self.job.budget, self.blame.givens);
    nq_certificate_close(&self.certificate);
    nqsat_result_free(self.result);
    return code;
}

static nq_exit_status run(const nq_arguments *arguments) {
    const char *format = nq_argument(arguments, NQ_OPTION_FORMAT);
    if (format && strcmp(format, "competition") == 0) nq_exit_as_sat_solver();
    nqsat_error error;
    nqsat_problem *problem = NULL;
    nqsat_status status = refuse_mismatches(arguments, &error);
    if (status == NQSAT_OK) status = nq_problem_from(arguments, &problem, &error);
    const nq_exit_status code =
        status == NQSAT_OK ? solve(arguments, problem) : nq_exit_code(status, &error);
    nqsat_problem_free(problem);
    return code;
}

static bool uses_reference(const nq_arguments *arguments) {
    return arguments->options->engine == &nq_reference_engine;
}

static bool has_no_formula(const nq_arguments *arguments) {
    const bool without = uses_reference(arguments) || arguments->options->engine == &nq_fast_engine;
    return without && !nq_argument(arguments, NQ_OPTION_CERTIFICATE);
}

static bool wants_one_board(const nq_arguments *arguments) {
    return !nq_wants_list(arguments);
}

static bool searches_alone(const nq_arguments *arguments) {
    return wants_one_board(arguments) || uses_reference(arguments) || arguments->solver;
}

static bool makes_no_random_choice(const nq_arguments *arguments) {
    return (uses_reference(arguments) || arguments->solver) &&
           !nq_argument(arguments, NQ_OPTION_EXPLAIN);
}

static const nq_idle_option idle_options[] = {
    {NQ_OPTION_KERNEL, NULL, "here: only `count` with the fast engine uses a kernel"},
    {NQ_OPTION_ENCODING, has_no_formula, NQ_NO_FORMULA},
    {NQ_OPTION_PRESERVE_COUNT, has_no_formula, NQ_NO_FORMULA},
    {NQ_OPTION_SORT, wants_one_board, "without --all or --limit"},
    {NQ_OPTION_THREADS, searches_alone,
     "here: only a list by the sat or fast engine takes several"},
    {NQ_OPTION_SEED, makes_no_random_choice, "on the reference solver or another solver"},
    {0},
};

static const nq_option taken_options[] = {NQ_PROBLEM_OPTIONS,
                                          NQ_OPTION_ALL,
                                          NQ_OPTION_LIMIT,
                                          NQ_OPTION_SORT,
                                          NQ_OPTION_UNIQUE,
                                          NQ_OPTION_FORMAT,
                                          NQ_OPTION_EXPLAIN,
                                          NQ_OPTION_CERTIFICATE,
                                          NQ_OPTION_ENGINE,
                                          NQ_OPTION_ENCODING,
                                          NQ_OPTION_PRESERVE_COUNT,
                                          NQ_OPTION_CROSS_CHECK,
                                          NQ_OPTION_NO_CROSS_CHECK,
                                          NQ_OPTION_KERNEL,
                                          NQ_OPTION_SHARD,
                                          NQ_COMMON_OPTIONS,
                                          NQ_NO_OPTION};

static const nq_option_help option_help[] = {
    {NQ_OPTION_UNIQUE, .help = "list only the least board of each symmetry class"},
    {NQ_OPTION_CERTIFICATE, .help = "write there a proof that no other solution exists"},
    {NQ_OPTION_SHARD, .help = "list only shard I of K of the solutions, counted from 1"},
    {NQ_OPTION_THREADS, .help = "list with T threads (default: the usable cores)"},
    {NQ_OPTION_STATS, .help = "report work, time and memory on standard error"},
    {0},
};

const nq_command nq_solve_command = {
    .name = "solve",
    .summary = "find one solution or all; the default command",
    .synopsis = "(-n N | -f FILE) [--all | --limit K] [OPTION...] [-- SOLVER ARG...]",
    .details =
        "Formats: board, list, positions, matrix, json, competition, svg.\n"
        "Above 10000 rows the default is list, and the only others are positions and json.\n"
        "After `--` another solver searches, and its answer is checked. In its arguments,\n"
        "{cnf} is the formula (else on standard input), {out} its result, {proof} its proof.\n",
    .options = taken_options,
    .help = option_help,
    .idle = idle_options,
    .takes_large_boards = true,
    .formats = nq_listing_format_name,
    .takes_solver = true,
    .run = run,
};
