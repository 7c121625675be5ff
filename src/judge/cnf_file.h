/* One pass over a CNF file, which may be a pipe. It holds the models against each clause, finds
 * out whether the file is the dump that its comments describe, and keeps the clauses on request. */
#ifndef NQ_JUDGE_CNF_FILE_H
#define NQ_JUDGE_CNF_FILE_H

#include "io/dimacs/dimacs_reader.h"
#include "io/dimacs/recipe_reader.h"
#include "judge/models/model_table.h"

typedef struct {
    uint64_t line; /* 0 if there is no such clause */
    size_t model;
    nq_text literals;
} nq_failed_clause;

typedef struct {
    nq_text name;
    nq_dimacs_summary summary;
    nq_projection projection;
    nq_failed_clause falsified, unsatisfied; /* the first of each kind */

    bool is_dump; /* the clauses are exactly those of the recipe */
    nq_recipe_reader recipe;

    /* All clauses on request, and else only those that some model leaves unsatisfied. It ends at a
     * falsified clause. */
    nq_formula formula;
    bool is_kept; /* false if it did not fit */
} nq_cnf_file;

/* The file must be freed whatever the status. */
nqsat_status nq_read_cnf_file(nq_cnf_file *file, nq_scanner *scanner, const nq_model_table *models,
                              bool keep_all, const nq_deadline *deadline, nqsat_error *error);

/* Accepts all zeros. */
void nq_cnf_file_free(nq_cnf_file *file);

nq_scope nq_all_variables(const nq_cnf_file *file);

/* The projection if the file declares one, and else all variables. */
nq_scope nq_shown_variables(const nq_cnf_file *file);

#endif
