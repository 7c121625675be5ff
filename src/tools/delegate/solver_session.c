#include "tools/delegate/solver_session.h"

#include "io/answers/answer.h"
#include "judge/proof_file.h"
#include "process/run.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    nq_solver_session *session;
    nq_round *round;
    nq_run run;
    nq_answer answer;
    const char *answer_name; /* of the file that it was read from */
} hearing;

nqsat_status nq_solver_session_open(nq_solver_session *session, nq_job *job,
                                    const char *const *command) {
    *session = (nq_solver_session){.job = job, .command = command};
    NQ_TRY(nq_solver_formula_init(&session->formula, job));
    return nq_scratch_new(&session->scratch, &job->error);
}

void nq_solver_session_close(nq_solver_session *session) {
    nq_scratch_free(session->scratch);
    nq_solver_formula_free(&session->formula);
}

#define WRONG(self, format, ...)                                                                   \
    NQ_FAIL(&(self)->session->job->error, NQSAT_WRONG_ANSWER, "the solver is wrong: " format,      \
            __VA_ARGS__)

/* ---- Its models ---- */

static nqsat_status take_model(const nq_model *model, void *user, nqsat_error *error) {
    (void)error;
    hearing *self = user;
    nq_job_overrun_if_late(self->session->job);
    int columns[NQSAT_MAX_N];
    nq_text reason;
    const nqsat_status status =
        nq_decode_model(&self->session->formula, model->literals, model->size, columns, &reason);
    if (status == NQSAT_OK)
        return nq_board_list_add(&self->round->boards, columns) ? NQSAT_OK : NQSAT_NO_MEMORY;
    if (status != NQSAT_WRONG_ANSWER) return status;
    if (!model->closed && self->run.ending != NQ_RUN_EXITED) return NQSAT_OK; /* cut off */
    return WRONG(self, "the model on line %" PRIu64 " of its %s fails: %s", model->line,
                 self->answer_name, reason.text);
}

static bool holds_anything(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size > 0;
}

/* Without a result file, standard output may still say what went wrong. No deadline applies, since
 * the boards in there have been found already. */
static nqsat_status read_answer(hearing *self) {
    nq_job *job = self->session->job;
    const nq_scratch *scratch = self->session->scratch;
    const bool has_result = holds_anything(scratch->out);
    self->answer_name = has_result ? "result file" : "output";
    nq_scanner *scanner = NULL;
    NQ_TRY(nq_scanner_open_as(has_result ? scratch->out : scratch->output, self->answer_name, NULL,
                              &scanner, &job->error));
    const nqsat_status status =
        nq_read_answer(scanner, &job->budget, take_model, self, &self->answer, &job->error);
    nq_scanner_close(scanner);
    if (status != NQSAT_BAD_INPUT) return status;
    if (self->run.ending == NQ_RUN_EXITED)
        return WRONG(self, "its answer cannot be read: %s", job->error.message);
    *job->error.message = '\0';
    self->answer.claim = NQ_CLAIMS_NOTHING;
    return NQSAT_OK;
}

/* ---- Its claims ---- */

static nqsat_status refuse_contradictions(const hearing *self) {
    const nq_answer *answer = &self->answer;
    if (answer->claim == NQ_CLAIMS_CONTRADICT)
        return WRONG(self, "in its %s, %s", self->answer_name, answer->contradiction.text);
    /* Some solvers exit with 20 at the end of a list of models. */
    const bool says_sat = answer->claim == NQ_CLAIMS_SAT && answer->search == NQ_END_UNSTATED;
    const bool says_unsat = answer->claim == NQ_CLAIMS_UNSAT;
    const int code = self->run.exit_code;
    if ((says_sat && code == NQSAT_UNSAT) || (says_unsat && code == NQSAT_SAT)) {
        return WRONG(self, "it says %ssatisfiable, but exits with code %d", says_sat ? "" : "un",
                     code);
    }
    return NQSAT_OK;
}

/* A count above the number of models only says that some were not printed. */
static bool claims_whole_list(const nq_answer *answer) {
    if (answer->search != NQ_END_EXHAUSTED || answer->interrupted) return false;
    nq_text models = {""};
    nq_text_append(&models, "%" PRIu64, answer->models);
    return !answer->count || strcmp(answer->count, models.text) == 0;
}

static void describe_silence(const hearing *self) {
    const nq_answer *answer = &self->answer;
    nq_text *remark = &self->round->remark;
    nq_text_append(remark, "the solver %s", nq_run_ending_text(&self->run).text);
    if (answer->claim == NQ_CLAIMS_SAT) {
        nq_text_append(remark, " and says satisfiable, but gave no whole model; if it writes its "
                               "model to a file, name that {out}");
        return;
    }
    nq_text_append(remark,
                   answer->claim == NQ_CLAIMS_UNKNOWN ? " and gave up" : " and gave no answer");
    const nq_text complaint = nq_run_last_error_line(&self->run);
    const char *words =
        *complaint.text && !answer->reports_error ? complaint.text : answer->remark.text;
    if (*words) nq_text_append(remark, "; it said %s", words);
}

static nqsat_status judge_proof(hearing *self) {
    nq_solver_session *session = self->session;
    nq_round *round = self->round;
    if (access(session->scratch->proof, F_OK) != 0) {
        nq_text_append(&round->remark, "the solver wrote no proof");
        return NQSAT_OK;
    }
    nq_proof_result proof;
    const nqsat_status status = nq_check_proof_file(session->job, &session->formula.clauses,
                                                    session->scratch->proof, &proof);
    if (status != NQSAT_OK && status != NQSAT_BAD_INPUT) return status;
    const char *kind = nq_proof_kind_name(proof.kind);
    if (proof.verdict == NQ_PROOF_VERIFIED) {
        round->outcome = NQ_ROUND_PROVES_NO_MORE;
        nq_text_append(&round->remark, "the solver's %s proof holds", kind);
    } else if (proof.verdict == NQ_PROOF_UNCHECKED) {
        nq_text_append(&round->remark, "the solver's %s proof is of a kind that is not checked",
                       kind);
    } else {
        return WRONG(self, "it says unsatisfiable, but its proof fails: %s",
                     status == NQSAT_OK ? proof.reason.message : session->job->error.message);
    }
    return NQSAT_OK;
}

static nqsat_status judge(hearing *self) {
    nq_round *round = self->round;
    const bool proves = nq_command_uses(self->session->command, NQ_PROOF_FILE);
    if (self->run.ending == NQ_RUN_EXITED || self->run.ending == NQ_RUN_SIGNALLED)
        NQ_TRY(read_answer(self));
    NQ_TRY(refuse_contradictions(self));
    if (round->boards.count > 0) {
        /* A proof can only be had from a run that finds no model. */
        const bool last = !proves && claims_whole_list(&self->answer);
        round->outcome = last ? NQ_ROUND_CLAIMS_NO_MORE : NQ_ROUND_MAY_HAVE_MORE;
    } else if (self->answer.claim == NQ_CLAIMS_UNSAT && self->run.ending == NQ_RUN_EXITED) {
        round->outcome = NQ_ROUND_CLAIMS_NO_MORE;
        if (proves) return judge_proof(self);
    } else {
        describe_silence(self);
    }
    return NQSAT_OK;
}

nqsat_status nq_ask_solver(nq_solver_session *session, nq_round *round) {
    nq_job *job = session->job;
    *round = (nq_round){.outcome = NQ_ROUND_UNANSWERED,
                        .boards = {.n = job->problem->n, .budget = &job->budget}};
    NQ_TRY(nq_solver_formula_write(&session->formula, session->scratch->cnf));
    const nq_run_plan plan = {.command = session->command,
                              .deadline = job->deadline,
                              .output_bytes = NQ_MAX_SOLVER_OUTPUT,
                              .memory_bytes = job->budget.limit};
    hearing self = {.session = session, .round = round};
    NQ_TRY(nq_run_solver(&plan, session->scratch, &self.run, &job->error));
    nq_result_tally(job->result, "solver runs", 1);
    nq_result_tally(job->result, "solver CPU ms", (uint64_t)(1000 * self.run.cpu_seconds));
    const bool stopped = self.run.ending == NQ_RUN_TIMED_OUT || self.run.ending == NQ_RUN_CANCELLED;
    const nqsat_status status = stopped ? read_answer(&self) : judge(&self);
    nq_answer_free(&self.answer, &job->budget);
    return status;
}
