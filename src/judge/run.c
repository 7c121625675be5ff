#include "judge/run.h"

#include "judge/steps.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { EXIT_SAT = 10, EXIT_UNSAT = 20, EXIT_EXHAUSTED = 30, SHELL_SIGNAL_BASE = 128 };

/* ---- How it ended ---- */

static bool complains_of(const nq_run *run, const char *const *words) {
    for (; *words; words++)
        if (memmem(run->errors, run->error_size, *words, strlen(*words))) return true;
    return false;
}

static bool ran_out_of_memory(const nq_run *run) {
    static const char *const words[] = {"bad_alloc", "MemoryError", "out of memory", NULL};
    return complains_of(run, words);
}

/* What sanitizers and the run-times of Python, Java, Rust and Go print, or a shell's code for a
 * child that died of a signal. */
static bool shows_crash(const nq_run *run) {
    static const char *const words[] = {"Sanitizer",
                                        "runtime error:",
                                        "Traceback (most",
                                        "Exception in thread",
                                        "panicked at",
                                        "panic: ",
                                        NULL};
    static const int signals[] = {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV};
    for (size_t i = 0; i < NQ_LENGTH(signals); i++)
        if (run->exit_code == SHELL_SIGNAL_BASE + signals[i]) return true;
    return run->exit_code != 0 && complains_of(run, words);
}

nq_fact nq_fact_of_ending(const nq_run *run) {
    switch (run->ending) {
    case NQ_RUN_CANCELLED: return NQ_FACT_ABANDONED;
    case NQ_RUN_TIMED_OUT: return NQ_FACT_TIMEOUT;
    case NQ_RUN_FLOODED: return NQ_FACT_FLOOD;
    case NQ_RUN_OUT_OF_MEMORY: return NQ_FACT_MEMORY;
    case NQ_RUN_SIGNALLED:
    case NQ_RUN_EXITED: break;
    }
    if (run->ending == NQ_RUN_EXITED && !shows_crash(run)) return NQ_FACT_PASSED;
    return ran_out_of_memory(run) ? NQ_FACT_MEMORY : NQ_FACT_CRASH;
}

nq_text nq_describe_ending(const nq_run *run, const char *remark) {
    const nq_text last_line = nq_run_last_error_line(run);
    if (!*remark) remark = last_line.text;
    nq_text text = nq_run_ending_text(run);
    if (*remark) nq_text_append(&text, ", saying %s", remark);
    return text;
}

static bool exits_as_solvers_do(const nq_run *run) {
    const int code = run->exit_code;
    return code == 0 || code == EXIT_SAT || code == EXIT_UNSAT || code == EXIT_EXHAUSTED;
}

static void judge_exit_code(nq_judge *judge, const nq_run *run) {
    const nq_answer *said = &judge->answer.said;
    const int code = run->exit_code;
    const bool says_sat = said->claim == NQ_CLAIMS_SAT;
    /* A list ends when no model is left, so enumerators exit as for "unsatisfiable". */
    const bool may_end_list = judge->demand >= NQ_ALL_MODELS || said->search != NQ_END_UNSTATED;
    const bool contradicts =
        says_sat ? code == EXIT_UNSAT && !may_end_list : code == EXIT_SAT || code == EXIT_EXHAUSTED;
    if (said->claim < NQ_CLAIMS_SAT || (!contradicts && exits_as_solvers_do(run))) return;
    NQ_FIND(judge, contradicts ? NQ_FACT_WRONG_EXIT : NQ_FACT_ODD_EXIT,
            "the solver says %ssatisfiable, but exits with code %d", says_sat ? "" : "un", code);
}

static void judge_silence(nq_judge *judge, const nq_run *run) {
    const nq_answer *said = &judge->answer.said;
    const nq_fact fact = ran_out_of_memory(run)     ? NQ_FACT_MEMORY
                         : exits_as_solvers_do(run) ? NQ_FACT_NO_ANSWER
                                                    : NQ_FACT_CRASH;
    const bool stderr_says_more = *nq_run_last_error_line(run).text && !said->reports_error;
    NQ_FIND(judge, fact, "the solver gave no answer: it %s",
            nq_describe_ending(run, stderr_says_more ? "" : said->remark.text).text);
}

/* ---- What it wrote ---- */

static bool has_content(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size > 0;
}

/* Without a result file, standard output may still say what went wrong. */
static nqsat_status read_answer(nq_judge *judge, const nq_scratch *scratch) {
    const bool in_file = has_content(scratch->out);
    judge->task = "reading the answer";
    judge->answer.only_counts = judge->demand == NQ_MODEL_COUNT;
    nq_scanner *scanner = NULL;
    NQ_TRY(nq_scanner_open_as(in_file ? scratch->out : scratch->output,
                              in_file ? "result file" : "output", judge->deadline, &scanner,
                              judge->error));
    const nqsat_status status = nq_read_solver_output(&judge->answer, scanner, judge->error);
    nq_scanner_close(scanner);
    return status;
}

/* A solver may print nothing for a model that has no variable to list. */
static nqsat_status supply_empty_model(nq_judge *judge) {
    nq_submission *answer = &judge->answer;
    if (answer->said.claim != NQ_CLAIMS_SAT || answer->listed > 0) return NQSAT_OK;
    bool fits = judge->demand == NQ_ALL_MODELS && judge->cnf->shown.size == 0;
    if (judge->demand == NQ_ONE_MODEL) {
        fits = true;
        for (nq_clause_walk walk = {0}; fits && nq_next_clause(judge->cnf->clauses, &walk);)
            fits = nq_is_tautology(walk.literals, walk.size);
    }
    return fits ? nq_add_model(&(nq_model){.line = 1, .closed = true}, answer, judge->error)
                : NQSAT_OK;
}

/* No file counts as an empty proof, which is enough where propagation alone finds the conflict. */
static nqsat_status open_proof(nq_judge *judge, const char *path) {
    judge->wrote_no_proof = access(path, F_OK) != 0;
    if (!has_content(path))
        return nq_scanner_open_memory("", 0, "proof", NULL, &judge->proof, judge->error);
    return nq_scanner_open_as(path, "proof", judge->deadline, &judge->proof, judge->error);
}

static nqsat_status judge_answer(nq_judge *judge, const char *proof) {
    NQ_TRY(supply_empty_model(judge));
    nq_test_clauses(judge->cnf, &judge->answer.models);
    if (proof && judge->answer.said.claim == NQ_CLAIMS_UNSAT) NQ_TRY(open_proof(judge, proof));
    const nqsat_status status = nq_judge_claims(judge);
    nq_scanner_close(judge->proof);
    judge->proof = NULL;
    if (status != NQSAT_BAD_INPUT) return status;
    NQ_FIND(judge, NQ_FACT_WRONG_PROOF, "%s", judge->error->message);
    return NQSAT_OK;
}

/* The whole models of a run that broke off are judged, and nothing else that it said. A list that
 * never ends may be going round in circles. */
static nqsat_status judge_models_so_far(nq_judge *judge, const nq_scratch *scratch) {
    judge->answer.may_be_cut = true;
    const nqsat_status status = read_answer(judge, scratch);
    if (status != NQSAT_OK && status != NQSAT_BAD_INPUT) return status;
    if (judge->answer.listed == 0) return NQSAT_OK;
    nq_keep_only_models(&judge->answer);
    judge->answer.said.search = NQ_END_CUT_SHORT;
    return judge_answer(judge, NULL);
}

nqsat_status nq_judge_run(nq_judge *judge, const char *const *command, const nq_scratch *scratch,
                          const nq_run *run) {
    const nq_fact ending = nq_fact_of_ending(run);
    if (ending != NQ_FACT_PASSED) {
        NQ_FIND(judge, ending, "the solver %s", nq_describe_ending(run, "").text);
        const bool lists = judge->demand == NQ_SOME_MODELS || judge->demand == NQ_ALL_MODELS;
        return lists && !nq_is_refuted(judge) ? judge_models_so_far(judge, scratch) : NQSAT_OK;
    }
    const nqsat_status status = read_answer(judge, scratch);
    if (status == NQSAT_BAD_INPUT)
        NQ_FIND(judge, NQ_FACT_GARBLED, "its answer cannot be read: %s", judge->error->message);
    if (status != NQSAT_OK) return status == NQSAT_BAD_INPUT ? NQSAT_OK : status;
    nq_claim *claim = &judge->answer.said.claim;
    if (*claim == NQ_CLAIMS_NOTHING && judge->demand == NQ_ONE_MODEL) {
        if (run->exit_code == EXIT_SAT) *claim = NQ_CLAIMS_SAT;
        if (run->exit_code == EXIT_UNSAT) *claim = NQ_CLAIMS_UNSAT;
    }
    if (*claim == NQ_CLAIMS_NOTHING) {
        judge_silence(judge, run);
        return NQSAT_OK;
    }
    NQ_TRY(judge_answer(judge, nq_command_uses(command, NQ_PROOF_FILE) ? scratch->proof : NULL));
    if (!nq_is_refuted(judge)) judge_exit_code(judge, run);
    return NQSAT_OK;
}
