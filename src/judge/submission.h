/* An answer in memory, whether a solver printed it or it lists boards. Nothing is judged yet. */
#ifndef NQ_JUDGE_SUBMISSION_H
#define NQ_JUDGE_SUBMISSION_H

#include "io/answers/answer.h"
#include "judge/models/model_table.h"
#include "judge/report.h"
#include "lib/board/board_list.h"

typedef struct {
    nq_budget *budget;
    bool only_counts;   /* set by the caller: models are passed over */
    bool may_be_cut;    /* likewise: so are those without a closing 0 */
    nq_reading purpose; /* likewise */
    nq_text name;
    nq_answer said; /* for a list of boards, as a solver would have put it */
    uint64_t listed;

    nq_model_table models;
    bool unclosed; /* a model has no closing 0 */

    bool of_boards;
    nq_board_list boards; /* its size is 0 if nothing gave one */
    uint64_t *board_lines;
    size_t line_capacity;

    /* The first model with both signs of a variable, or board without one queen in each row. */
    nq_text flaw;
    uint64_t flaw_line;
    int flawed_board[NQ_LARGEST_KEPT_BOARD];

    /* Sentences, or empty. After a line that was not read, only the entries before it are judged.
     */
    nqsat_error unread, ambiguity;
    bool shows_samples;  /* the boards are only some of those that it counts */
    bool counts_classes; /* it says that it counts up to symmetry */
} nq_submission;

nq_submission nq_empty_submission(nq_budget *budget);
void nq_submission_free(nq_submission *submission);

/* Adds a model to the submission that is its `user`. */
nq_model_fn nq_add_model;

/* Makes it say "satisfiable" and nothing else, beside the models that it has. */
void nq_keep_only_models(nq_submission *self);

nqsat_status nq_read_solver_output(nq_submission *self, nq_scanner *scanner, nqsat_error *error);

/* Reads that, or boards. `n` is the board size, or 0 if it is not known. How the file was read goes
 * into the notes. */
nqsat_status nq_read_submission(nq_submission *submission, nq_scanner *scanner, int n,
                                nq_report *report, nqsat_error *error);

#endif
