#include "tools/validate/campaign/trial.h"

#include "process/cleanup.h"
#include "process/file_writer.h"
#include "tools/validate/cases/layout.h"

enum { BYTES_PER_LITERAL = 12, MOST_MODELS_PRINTED = 50000 };

#define CHATTER (4 * (uint64_t)NQ_MEGABYTE)
#define MOST_BYTES (512 * (uint64_t)NQ_MEGABYTE)

/* Enumerators serve as counters too, as far as they get. */
static uint64_t output_limit(const nq_case *item) {
    const uint64_t models = nq_wants_count(item->question)
                                ? nq_number_at_most(&item->truth.count, MOST_MODELS_PRINTED)
                            : item->question.mode == NQ_MODE_IPASIR ? 100
                                                                    : 1;
    const uint64_t limit =
        CHATTER + models * (item->formula.sink.size.variables + 4) * BYTES_PER_LITERAL;
    return limit < MOST_BYTES ? limit : MOST_BYTES;
}

static bool has_passed(void *deadline) {
    return nq_deadline_passed(deadline);
}

static nq_deadline sooner(double seconds, nq_deadline *outer) {
    return (nq_deadline){.at = nq_now() + seconds, .cancelled = has_passed, .user = outer};
}

nqsat_status nq_try_file(nq_trial *trial, const nq_case *item, const char *path, double seconds,
                         const nq_deadline *deadline, nqsat_error *error) {
    enum { SECONDS_TO_JUDGE = 60 };
    nq_deadline outer = *deadline;
    const nq_run_plan plan = {.command = trial->command,
                              .cnf = path,
                              .deadline = sooner(seconds, &outer),
                              .output_bytes = output_limit(item),
                              .file_bytes = MOST_BYTES,
                              .memory_bytes = trial->memory_limit};
    trial->finding = nq_abandoned;
    NQ_TRY(nq_run_solver(&plan, trial->scratch, &trial->run, error));
    trial->solver_seconds += trial->run.cpu_seconds;
    const nq_deadline to_judge = sooner(SECONDS_TO_JUDGE + seconds, &outer);
    nq_hearing hearing = {.item = item,
                          .run = &trial->run,
                          .scratch = trial->scratch,
                          .deadline = &to_judge,
                          .reads_result_file = nq_command_uses(trial->command, NQ_OUT_FILE),
                          .checks_proof = nq_command_uses(trial->command, NQ_PROOF_FILE),
                          .demands_model = trial->demands_model};
    trial->finding = nq_judge(&hearing);
    trial->demands_model |= hearing.gave_model;
    return NQSAT_OK;
}

nqsat_status nq_try_case(nq_trial *trial, const nq_case *item, double seconds,
                         const nq_deadline *deadline, nqsat_error *error) {
    const char *path = trial->scratch->cnf;
    /* Some file systems flush a file to disk when it is overwritten. */
    nq_remove_tree(path);
    nq_file_writer file;
    nq_file_writer_open(&file, path, NULL);
    nq_write_case(item, &file.writer);
    NQ_TRY(nq_file_writer_close(&file, "set TMPDIR to a folder with room", error));
    return nq_try_file(trial, item, path, seconds, deadline, error);
}
