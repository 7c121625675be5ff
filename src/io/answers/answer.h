/* Reads what a SAT solver or a model counter printed, whichever one it was. It reports the claims
 * and judges none of them. */
#ifndef NQ_IO_ANSWERS_ANSWER_H
#define NQ_IO_ANSWERS_ANSWER_H

#include "io/answers/count_text.h"
#include "io/boards/board_reader.h"
#include "lib/base/memory.h"
#include "lib/base/text.h"

#define NQ_MAX_ANSWER_LINE (1024 * NQ_MEGABYTE)

/* The literals as printed, from -INT_MAX to INT_MAX and without the closing 0. Variables may be
 * missing or repeated, even with both signs. */
typedef struct {
    const int *literals;
    size_t size;
    uint64_t line; /* where it starts */
    bool closed;   /* false for one line without a 0: z3's habit, or else a model cut off */
} nq_model;

/* Any status but NQSAT_OK ends the reading, and is its result. */
typedef nqsat_status nq_model_fn(const nq_model *model, void *user, nqsat_error *error);

typedef enum {
    NQ_CLAIMS_NOTHING, /* empty, or only comments and other text */
    NQ_CLAIMS_UNKNOWN, /* it gave up */
    NQ_CLAIMS_SAT,     /* also implied by a model or by a count above 0 */
    NQ_CLAIMS_UNSAT,   /* also implied by a count of 0 */
    NQ_CLAIMS_CONTRADICT
} nq_claim;

typedef enum {
    NQ_END_UNSTATED,  /* a plain verdict, or models that just end, as at cryptominisat's cap */
    NQ_END_EXHAUSTED, /* an exact count, or models and then "s UNSATISFIABLE" */
    NQ_END_CUT_SHORT  /* "92+", an unknown, or a model cut off */
} nq_search_claim;

typedef enum { NQ_NO_COUNT, NQ_COUNT_EXACT, NQ_COUNT_AT_LEAST, NQ_COUNT_ESTIMATE } nq_count_kind;

/* A line of 0 means that there is no such line. */
typedef struct {
    nq_claim claim;
    uint64_t claim_line;
    nq_text contradiction; /* for NQ_CLAIMS_CONTRADICT: names both lines */

    nq_search_claim search;
    uint64_t models;         /* how many went to the callback */
    uint64_t cut_model_line; /* the first model that breaks off; it did not go to the callback */
    /* Models and then "s UNSATISFIABLE" is how cryptominisat ends a list. From a solver that was
     * asked for one model, it is a contradiction. */
    bool ended_by_unsat;

    /* It need not equal `models`: a counter lists none, and a faulty list too few. */
    nq_count_kind count_kind;
    mpz_t count;
    mpz_t rounding; /* above 0 if the estimate is a rounded double: the most that it can be off */
    bool has_fraction; /* which was cut off that double */
    uint64_t count_line;
    bool count_is_bare; /* a lone number, in no counter's format */
    bool projected;     /* the counter says that it counted on some variables only */
    bool enumerated;    /* the count is from picosat or clasp, which know no projection */
    bool skips_models;  /* clasp's first model is not its "Answer: 1", as with --quiet=1 */

    bool gave_up;     /* some line says "unknown", even if models came first */
    bool interrupted; /* it says that a signal or a limit stopped it, whatever else it claims */

    /* In quotes: the first line that speaks of an error, or else the first of no known kind, as
     * picosat's parse errors are. It explains an answer that claims nothing. */
    nq_text remark;
    uint64_t remark_line;
    bool reports_error;

    bool may_be_empty_model; /* all that it says is " 0", as Glucose does for the empty formula */

    uint64_t
        proof_line; /* where a proof starts that stands among the output, and was passed over */
    uint64_t stray_line; /* the first line of several numbers that is no part of a model */

    /* The first line that shows a board or counts solutions in words, and it in quotes. */
    uint64_t unread_line;
    nq_text unread;
} nq_answer;

/* A lower bound is not a count. */
static inline bool nq_gives_count(const nq_answer *answer) {
    return answer->count_kind == NQ_COUNT_EXACT || answer->count_kind == NQ_COUNT_ESTIMATE;
}

/* Fills an answer that says nothing yet. `on_model` may be NULL. Text that looks like a
 * claim but cannot be read is NQSAT_BAD_INPUT. Memory grows with the longest line and model. */
nqsat_status nq_read_answer(nq_scanner *scanner, nq_budget *budget, nq_model_fn *on_model,
                            void *user, nq_answer *answer, nqsat_error *error);

/* An answer that says nothing. */
void nq_answer_init(nq_answer *answer);
void nq_answer_free(nq_answer *answer);

/* Whether only a solver would print this line. */
bool nq_is_solver_line(const char *text);

/* Whether it is one that solvers share with programs that print boards, such as "SATISFIABLE". */
bool nq_is_plain_verdict(const char *text);

/* How many numbers a line has, if it has nothing else but punctuation; or else 0. */
size_t nq_bare_number_count(const char *text);

/* Tells from the first bytes of an answer which reader it needs. */

typedef enum {
    NQ_SOLVER_OUTPUT, /* for nq_read_answer; also an empty file, and text with no board in it */
    NQ_BOARD_LISTING  /* for nq_read_boards */
} nq_answer_kind;

/* Call it before anything is scanned; it takes nothing away. `n` is the board size, or 0. A lone
 * number is a count, and so solver output, unless the board reader takes it for something else. */
nqsat_status nq_find_answer_kind(nq_scanner *scanner, int n, nq_reading purpose,
                                 nq_answer_kind *kind, nqsat_error *error);

#endif
