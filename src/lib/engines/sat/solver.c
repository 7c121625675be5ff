#include "lib/engines/sat/solver.h"

#include "lib/base/machine.h"
#include "lib/engines/sat/arena.h"

#include <limits.h>
#include <picosat.h>
#include <setjmp.h>
#include <stdlib.h>

enum { CLAUSES_BETWEEN_CLOCK_READS = 4096 };

/* PicoSAT exports this, but its header leaves it out. */
void picosat_enter(PicoSAT *picosat);

/* PicoSAT aborts when its allocator returns NULL. Ours jumps to `escape` instead, so each function
 * that may make PicoSAT allocate sets that first. The instance is then abandoned, not reset. */
struct nq_solver {
    nq_sink sink;
    PicoSAT *picosat;
    nq_arena arena;
    jmp_buf escape;
    const nq_deadline *deadline;
    nqsat_status status;
    nq_solver_work work;
    uint64_t decisions, propagations; /* of this instance, as far as they are in `work` */
};

static void fail(nq_solver *solver, nqsat_status status) {
    solver->status = status;
    solver->sink.stopped = true;
}

static void *or_escape(nq_solver *solver, void *block) {
    if (block) return block;
    fail(solver, NQSAT_NO_MEMORY);
    longjmp(solver->escape, 1);
}

static void *allocate(void *state, size_t size) {
    return or_escape(state, nq_arena_allocate(&((nq_solver *)state)->arena, size));
}

static void release(void *state, void *block, size_t size) {
    nq_arena_release(&((nq_solver *)state)->arena, block, size);
}

static void *resize(void *state, void *block, size_t old_size, size_t new_size) {
    nq_solver *solver = state;
    if (new_size > 0)
        return or_escape(solver, nq_arena_resize(&solver->arena, block, old_size, new_size));
    release(solver, block, old_size);
    return NULL;
}

static void update_work(nq_solver *solver) {
    const uint64_t decisions = picosat_decisions(solver->picosat);
    const uint64_t propagations = picosat_propagations(solver->picosat);
    solver->work.decisions += decisions - solver->decisions;
    solver->work.propagations += propagations - solver->propagations;
    solver->decisions = decisions;
    solver->propagations = propagations;
}

static int must_stop(void *state) {
    nq_solver *solver = state;
    update_work(solver);
    if (nq_deadline_passed(solver->deadline)) fail(solver, NQSAT_STOPPED);
    return solver->sink.stopped;
}

static void add_literals(PicoSAT *picosat, const int *literals, size_t size) {
    for (size_t i = 0; i < size; i++) picosat_add(picosat, literals[i]);
    picosat_add(picosat, 0);
}

static void add_clause(nq_sink *sink, const int *literals, size_t size) {
    nq_solver *solver = (nq_solver *)sink;
    if (sink->stopped) return;
    if (++solver->work.clauses % CLAUSES_BETWEEN_CLOCK_READS == 0 && must_stop(solver)) return;
    if (setjmp(solver->escape) == 0) add_literals(solver->picosat, literals, size);
}

nq_solver *nq_solver_new(nq_budget *budget, const nq_deadline *deadline) {
    nq_solver *solver = calloc(1, sizeof *solver);
    if (!solver) return NULL;
    solver->arena.budget = budget;
    solver->deadline = deadline;
    return solver;
}

void nq_solver_free(nq_solver *solver) {
    if (!solver) return;
    nq_arena_free(&solver->arena);
    free(solver);
}

static void make_instance(nq_solver *solver, int variables) {
    solver->picosat = picosat_minit(solver, allocate, resize, release);
    picosat_set_interrupt(solver->picosat, solver, must_stop);
    /* Failed-literal probing never looks at the clock, and finds nothing on a board. */
    picosat_set_plain(solver->picosat, 1);
    /* Otherwise it asks the system for the CPU time twice in every search. */
    picosat_enter(solver->picosat);
    picosat_adjust(solver->picosat, variables);
}

nq_sink *nq_solver_start(nq_solver *solver, int variables) {
    nq_arena_reset(&solver->arena);
    solver->sink = (nq_sink){.clause = add_clause};
    solver->status = NQSAT_OK;
    solver->decisions = solver->propagations = 0;
    solver->work.formulas++;
    solver->work.variables += (uint64_t)variables;
    if (setjmp(solver->escape) == 0) make_instance(solver, variables);
    return &solver->sink;
}

void nq_solver_favour(nq_solver *solver, int variable, bool first) {
    if (solver->sink.stopped) return;
    picosat_set_default_phase_lit(solver->picosat, variable, 1);
    if (first) picosat_set_more_important_lit(solver->picosat, variable);
}

static nqsat_verdict search(nq_solver *solver, const int *assumed, size_t count, uint64_t effort) {
    PicoSAT *picosat = solver->picosat;
    for (size_t i = 0; i < count; i++) picosat_assume(picosat, assumed[i]);
    /* The limit counts from the start of the instance. */
    picosat_set_propagation_limit(
        picosat, effort == NQ_UNLIMITED_EFFORT ? effort : solver->propagations + effort);
    const int answer = picosat_sat(picosat, -1);
    solver->work.calls++;
    update_work(solver);
    if (answer == PICOSAT_UNKNOWN) return NQSAT_UNKNOWN;
    return answer == PICOSAT_SATISFIABLE ? NQSAT_SAT : NQSAT_UNSAT;
}

nqsat_status nq_solver_search_assuming(nq_solver *solver, const int *assumed, size_t count,
                                       uint64_t effort, nqsat_verdict *verdict) {
    *verdict = NQSAT_UNKNOWN;
    if (solver->sink.stopped || must_stop(solver)) return solver->status;
    if (setjmp(solver->escape) == 0) *verdict = search(solver, assumed, count, effort);
    return solver->status;
}

nqsat_status nq_solver_search(nq_solver *solver, uint64_t effort, nqsat_verdict *verdict) {
    return nq_solver_search_assuming(solver, NULL, 0, effort, verdict);
}

static void keep_failed(PicoSAT *picosat, nq_ints *assumed) {
    size_t kept = 0;
    for (size_t i = 0; i < assumed->size; i++)
        if (picosat_failed_assumption(picosat, assumed->items[i]))
            assumed->items[kept++] = assumed->items[i];
    assumed->size = kept;
}

nqsat_status nq_solver_keep_failed(nq_solver *solver, nq_ints *assumed) {
    if (setjmp(solver->escape) == 0) keep_failed(solver->picosat, assumed);
    return solver->status;
}

typedef struct {
    nq_solver *solver;
    nq_writer *writer;
    bool past_header;
} proof_stream;

/* Without its first line, PicoSAT's RUP file is a DRAT proof. */
static ssize_t take_lemmas(void *state, const char *bytes, size_t size) {
    proof_stream *stream = state;
    for (size_t i = 0; i < size; i++) {
        if (stream->past_header) nq_write_char(stream->writer, bytes[i]);
        stream->past_header |= bytes[i] == '\n';
    }
    if (stream->writer->failed) fail(stream->solver, NQSAT_STOPPED);
    return (ssize_t)size;
}

nqsat_status nq_solver_prove(nq_solver *solver, const nq_formula *formula, nq_writer *proof,
                             nqsat_verdict *verdict) {
    *verdict = NQSAT_UNKNOWN;
    const int variables = (int)formula->sink.size.variables;
    nq_sink *sink = nq_solver_start(solver, variables);
    if (sink->stopped) return solver->status;
    proof_stream stream = {.solver = solver, .writer = proof};
    FILE *lemmas = nq_open_stream(take_lemmas, &stream);
    if (!lemmas) return NQSAT_NO_MEMORY;
    picosat_set_incremental_rup_file(solver->picosat, lemmas, variables, INT_MAX);
    nq_formula_replay(formula, sink);
    nq_solver_search(solver, NQ_UNLIMITED_EFFORT, verdict);
    fclose(lemmas);
    return solver->status;
}

bool nq_solver_is_true(const nq_solver *solver, int variable) {
    return picosat_deref(solver->picosat, variable) > 0;
}

nq_solver_work nq_solver_work_done(const nq_solver *solver) {
    return solver->work;
}
