#include "tools/validate/campaign/judge.h"

#include "judge/proof/proof.h"
#include "tools/validate/campaign/models.h"
#include "tools/validate/cases/layout.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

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

/* `remark` may be empty. */
static nq_finding describe_ending(nq_outcome outcome, const nq_run *run, const char *remark) {
    const nq_text last_line = nq_run_last_error_line(run);
    if (!*remark) remark = last_line.text;
    return nq_found(outcome, "%s%s%s", nq_run_ending_text(run).text, *remark ? ", saying " : "",
                    remark);
}

/* NQ_CASE_PASSED if there is an answer to read. */
static nq_outcome outcome_of_ending(const nq_run *run) {
    switch (run->ending) {
    case NQ_RUN_CANCELLED: return NQ_CASE_ABANDONED;
    case NQ_RUN_TIMED_OUT: return NQ_CASE_TIMEOUT;
    case NQ_RUN_FLOODED: return NQ_CASE_FLOOD;
    case NQ_RUN_OUT_OF_MEMORY: return NQ_CASE_MEMORY;
    case NQ_RUN_SIGNALLED:
    case NQ_RUN_EXITED: break;
    }
    if (run->ending == NQ_RUN_EXITED && !shows_crash(run)) return NQ_CASE_PASSED;
    return ran_out_of_memory(run) ? NQ_CASE_MEMORY : NQ_CASE_CRASH;
}

static bool exits_as_solvers_do(const nq_run *run) {
    const int code = run->exit_code;
    return code == 0 || code == EXIT_SAT || code == EXIT_UNSAT || code == EXIT_EXHAUSTED;
}

/* ---- Refusals ---- */

/* Empty for a case that every solver must take. */
static nq_text what_is_unusual(const nq_case *item) {
    nq_text text = {""};
    for (size_t i = 0; nq_layout_name(i); i++)
        if (item->layouts >> i & 1)
            nq_text_append(&text, "%s%s", *text.text ? " and " : "the layout ", nq_layout_name(i));
    const char *oddity = *text.text ? NULL : nq_oddity_of(&item->formula);
    if (oddity) nq_text_append(&text, "%s", oddity);
    return text;
}

/* Neither a tally such as "0 errors" nor a line of Valgrind's is the solver's own complaint. */
static bool names_an_error(const char *text) {
    for (const char *at = text; (at = strcasestr(at, "error")); at++) {
        const char *line = at;
        while (line > text && line[-1] != '\n') line--;
        if (strncasecmp(at, "errors", strlen("errors")) != 0 && strncmp(line, "==", 2) != 0)
            return true;
    }
    return false;
}

static bool reports_error(const nq_hearing *hearing, const nq_answer *answer) {
    return answer->reports_error || names_an_error(hearing->run->errors);
}

/* Turns a finding into a refusal if the case is one that may be refused. */
static nq_finding excuse(const nq_hearing *hearing, const nq_answer *answer, nq_finding finding) {
    const nq_text unusual = what_is_unusual(hearing->item);
    if (!*unusual.text) return finding;
    const nq_finding ending = describe_ending(NQ_CASE_REFUSED, hearing->run, answer->remark.text);
    return nq_found(NQ_CASE_REFUSED, "refuses %s: it %s", unusual.text, ending.actual.text);
}

static nq_finding judge_silence(const nq_hearing *hearing, const nq_answer *answer) {
    const nq_run *run = hearing->run;
    const nq_outcome outcome = ran_out_of_memory(run)     ? NQ_CASE_MEMORY
                               : exits_as_solvers_do(run) ? NQ_CASE_NO_ANSWER
                                                          : NQ_CASE_CRASH;
    const nq_finding ending = describe_ending(outcome, run, answer->remark.text);
    const nq_finding finding = nq_found(outcome, "gives no answer: it %s", ending.actual.text);
    const bool wordless = run->exit_code == 0 && run->error_size == 0 && !answer->remark_line;
    return outcome == NQ_CASE_MEMORY || wordless ? finding : excuse(hearing, answer, finding);
}

/* ---- Proofs ---- */

static bool has_content(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size > 0;
}

/* Messages start with the file's name, which is of no use once the folder is gone. */
static const char *without_folder(const nq_hearing *hearing, const char *message) {
    const size_t length = strlen(hearing->scratch->folder);
    return message + (strncmp(message, hearing->scratch->folder, length) == 0 ? length + 1 : 0);
}

/* No file counts as an empty proof, which is enough where propagation alone finds the conflict. */
static nq_finding judge_proof(const nq_hearing *hearing) {
    const char *path = hearing->scratch->proof;
    const nq_formula *formula = &hearing->item->formula;
    nq_scanner *scanner = NULL;
    nq_proof_result result;
    nqsat_error error;
    nqsat_status status = has_content(path)
                              ? nq_scanner_open(path, hearing->deadline, &scanner, &error)
                              : nq_scanner_open_memory("", 0, path, NULL, &scanner, &error);
    if (status != NQSAT_OK) return nq_abandoned;
    status = nq_check_proof(formula, scanner, formula->budget, hearing->deadline, &result, &error);
    nq_scanner_close(scanner);
    if (status != NQSAT_OK && status != NQSAT_BAD_INPUT) return nq_abandoned;
    const char *reason = without_folder(hearing, status ? error.message : result.reason.message);
    if (status == NQSAT_OK && result.verdict == NQ_PROOF_VERIFIED) return nq_passed;
    if (status == NQSAT_OK && result.verdict == NQ_PROOF_STOPPED) return nq_abandoned;
    if (status == NQSAT_OK && result.verdict == NQ_PROOF_UNCHECKED)
        return nq_found(NQ_CASE_UNCHECKED, "writes a proof of another kind: %s", reason);
    return nq_found(NQ_CASE_WRONG_PROOF, "writes a proof that does not hold: %s", reason);
}

/* ---- Answers ---- */

static nq_finding judge_exit_code(const nq_hearing *hearing) {
    const int code = hearing->run->exit_code;
    const bool satisfiable = hearing->item->truth.satisfiable;
    /* A list ends when no model is left, so enumerators exit as for "unsatisfiable". */
    const bool contradicts = satisfiable
                                 ? code == EXIT_UNSAT && !nq_wants_count(hearing->item->question)
                                 : code == EXIT_SAT || code == EXIT_EXHAUSTED;
    if (!contradicts && exits_as_solvers_do(hearing->run)) return nq_passed;
    return nq_found(contradicts ? NQ_CASE_WRONG_EXIT : NQ_CASE_ODD_EXIT,
                    "says %ssatisfiable, but exits with code %d", satisfiable ? "" : "un", code);
}

static nq_finding judge_one_model(nq_hearing *hearing, const nq_answer *answer,
                                  nq_model_check *check) {
    const nq_case *item = hearing->item;
    if (answer->ended_by_unsat) {
        return nq_found(NQ_CASE_GARBLED, "gives a model and then says unsatisfiable; for a list "
                                         "of models, use --mode all");
    }
    if (!item->truth.satisfiable) return hearing->checks_proof ? judge_proof(hearing) : nq_passed;
    hearing->gave_model = answer->models > 0;
    if (hearing->gave_model) return check->finding;
    if (!nq_unsatisfied_clause(&item->formula, check->values)) return nq_passed;
    if (answer->cut_model_line) {
        return nq_found(NQ_CASE_WRONG_MODEL, "gives a model (line %" PRIu64 ") that breaks off",
                        answer->cut_model_line);
    }
    return nq_found(hearing->demands_model ? NQ_CASE_WRONG_MODEL : NQ_CASE_NO_MODEL,
                    "says satisfiable, but gives no model");
}

static bool is_cut_short(const nq_answer *answer) {
    return answer->search == NQ_END_CUT_SHORT || answer->interrupted;
}

static nq_finding compare_count(const nq_case *item, const char *count) {
    if (strcmp(count, nq_number_digits(&item->truth.count).text) == 0) return nq_passed;
    return nq_found(NQ_CASE_WRONG_COUNT, "counts %s", count);
}

static nq_digits digits_of(uint64_t value) {
    const nq_number number = nq_number_of(value);
    return nq_number_digits(&number);
}

static nq_finding judge_list(const nq_case *item, const nq_answer *answer, nq_model_check *check) {
    /* The one model of a formula without variables is easily taken for none. */
    if (check->scope.size == 0 && answer->models == 0) return nq_passed;
    if (check->finding.outcome != NQ_CASE_PASSED) return check->finding;
    const nq_finding finding = nq_check_list(check, !is_cut_short(answer));
    if (finding.outcome != NQ_CASE_PASSED) return finding;
    if (is_cut_short(answer)) return nq_found(NQ_CASE_UNKNOWN, "says that its list is incomplete");
    /* Where a line stands for several models, either may be counted. */
    if (answer->count_kind != NQ_COUNT_EXACT ||
        strcmp(answer->count, digits_of(answer->models).text) == 0)
        return nq_passed;
    return compare_count(item, answer->count);
}

static nq_finding judge_count(const nq_case *item, const nq_answer *answer) {
    if (answer->count_kind == NQ_COUNT_EXACT && !answer->interrupted)
        return compare_count(item, answer->count);
    if (answer->claim == NQ_CLAIMS_UNSAT) return nq_passed;
    if (answer->ended_by_unsat) return compare_count(item, digits_of(answer->models).text);
    if (answer->count) return nq_found(NQ_CASE_UNKNOWN, "gives a bound or an estimate only");
    return nq_found(NQ_CASE_NO_ANSWER, "says satisfiable, but gives no count");
}

static nq_finding judge_claim(nq_hearing *hearing, const nq_answer *answer, nq_claim claim,
                              nq_model_check *check) {
    const nq_case *item = hearing->item;
    if (claim == NQ_CLAIMS_CONTRADICT)
        return nq_found(NQ_CASE_GARBLED, "contradicts itself: %s", answer->contradiction.text);
    if ((claim == NQ_CLAIMS_SAT) != item->truth.satisfiable) {
        const bool by_count = item->question.mode == NQ_MODE_COUNT && answer->count;
        if (by_count) return nq_found(NQ_CASE_WRONG_COUNT, "counts %s", answer->count);
        return nq_found(NQ_CASE_WRONG_VERDICT, "says %ssatisfiable",
                        claim == NQ_CLAIMS_SAT ? "" : "un");
    }
    const nq_finding finding =
        item->question.mode == NQ_MODE_SAT   ? judge_one_model(hearing, answer, check)
        : item->question.mode == NQ_MODE_ALL ? judge_list(item, answer, check)
                                             : judge_count(item, answer);
    if (!nq_is_decided_rightly(finding.outcome)) return finding;
    const nq_finding exit = judge_exit_code(hearing);
    return finding.outcome == NQ_CASE_PASSED || exit.outcome == NQ_CASE_WRONG_EXIT ? exit : finding;
}

static nq_finding judge_answer(nq_hearing *hearing, const nq_answer *answer,
                               nq_model_check *check) {
    nq_claim claim = answer->claim;
    if (claim == NQ_CLAIMS_NOTHING && hearing->item->question.mode == NQ_MODE_SAT) {
        if (hearing->run->exit_code == EXIT_SAT) claim = NQ_CLAIMS_SAT;
        if (hearing->run->exit_code == EXIT_UNSAT) claim = NQ_CLAIMS_UNSAT;
    }
    if (claim == NQ_CLAIMS_NOTHING) return judge_silence(hearing, answer);
    const nq_finding finding = claim == NQ_CLAIMS_UNKNOWN
                                   ? nq_found(NQ_CASE_UNKNOWN, "gives up")
                                   : judge_claim(hearing, answer, claim, check);
    /* z3 reports a parse error, and then answers for the part that it has read. */
    const bool answered = finding.outcome <= NQ_CASE_PASSED;
    return !answered && reports_error(hearing, answer) ? excuse(hearing, answer, finding) : finding;
}

static nq_finding read_and_judge(nq_hearing *hearing, nq_scanner *scanner, nq_model_check *check) {
    nq_budget *budget = hearing->item->formula.budget;
    nq_model_fn *on_model =
        hearing->item->question.mode == NQ_MODE_COUNT ? NULL : nq_check_next_model;
    nq_answer answer;
    nqsat_error error;
    const nqsat_status status = nq_read_answer(scanner, budget, on_model, check, &answer, &error);
    nq_finding finding = nq_abandoned;
    if (check->stopped) {
        finding =
            check->finding.outcome == NQ_CASE_PASSED ? nq_check_list(check, false) : check->finding;
    } else if (status == NQSAT_OK) {
        finding = judge_answer(hearing, &answer, check);
    } else if (status == NQSAT_BAD_INPUT) {
        finding = nq_found(NQ_CASE_GARBLED, "gives an answer that cannot be read: %s",
                           without_folder(hearing, error.message));
        if (reports_error(hearing, &answer)) finding = excuse(hearing, &answer, finding);
    }
    nq_answer_free(&answer, budget);
    return finding;
}

static nq_finding judge_output(nq_hearing *hearing, bool stopped) {
    const nq_scratch *scratch = hearing->scratch;
    const bool in_file = hearing->reads_result_file && has_content(scratch->out);
    nq_scanner *scanner = NULL;
    nq_model_check check;
    const bool ready = nq_model_check_open(&check, hearing->item, hearing->deadline) &&
                       nq_scanner_open(in_file ? scratch->out : scratch->output, hearing->deadline,
                                       &scanner, NULL) == NQSAT_OK;
    check.stopped = stopped;
    const nq_finding finding = ready ? read_and_judge(hearing, scanner, &check) : nq_abandoned;
    nq_scanner_close(scanner);
    nq_model_check_close(&check);
    return finding;
}

nq_finding nq_judge(nq_hearing *hearing) {
    const nq_mode mode = hearing->item->question.mode;
    const nq_outcome ending = outcome_of_ending(hearing->run);
    /* A list that never ends may be going round in circles. */
    if (mode == NQ_MODE_ALL && nq_hit_a_limit(ending)) {
        const nq_finding finding = judge_output(hearing, true);
        if (nq_is_failure(finding.outcome, false)) return finding;
    }
    if (ending != NQ_CASE_PASSED) return describe_ending(ending, hearing->run, "");
    if (mode != NQ_MODE_IPASIR) return judge_output(hearing, false);
    if (hearing->run->exit_code == 0) return nq_judge_session(hearing);
    return describe_ending(NQ_CASE_CRASH, hearing->run, "");
}
