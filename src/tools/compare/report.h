/* The formats of an experiment's report. */
#ifndef NQ_COMPARE_REPORT_H
#define NQ_COMPARE_REPORT_H

#include "lib/base/writer.h"
#include "tools/compare/results.h"

/* Any function may be NULL. The end is written after an interruption too. */
typedef struct {
    const char *name;
    void (*begin)(const nq_experiment *experiment, nq_writer *writer);
    /* For each run of a solver, once it is among the results. */
    void (*add)(const nq_results *results, const nq_measurement *run, nq_writer *writer);
    void (*end)(const nq_results *results, nq_writer *writer);
} nq_comparison_format;

extern const nq_comparison_format nq_comparison_table, nq_comparison_csv, nq_comparison_json,
    nq_comparison_plot;

/* Tables and plots show the pairs in groups. With several encodings, a group is a solver and its
 * members are the encodings. Otherwise there is one group, whose members are the solvers. */

static inline bool nq_groups_by_solver(const nq_experiment *experiment) {
    return experiment->encoding_count > 1;
}

static inline size_t nq_member_count(const nq_experiment *experiment) {
    return nq_groups_by_solver(experiment) ? experiment->encoding_count : experiment->solver_count;
}

static inline size_t nq_group_count(const nq_experiment *experiment) {
    return nq_groups_by_solver(experiment) ? experiment->solver_count : 1;
}

static inline nq_pair nq_pair_in(const nq_experiment *experiment, size_t group, size_t member) {
    return nq_groups_by_solver(experiment) ? (nq_pair){group, member} : (nq_pair){member, group};
}

static inline const char *nq_group_name(const nq_experiment *experiment, size_t group) {
    return nq_groups_by_solver(experiment) ? experiment->solvers[group].name
                                           : experiment->encodings[group].name;
}

static inline const char *nq_member_name(const nq_experiment *experiment, size_t member) {
    return nq_groups_by_solver(experiment) ? experiment->encodings[member].name
                                           : experiment->solvers[member].name;
}

/* Names are UTF-8, in which all bytes of a character but the first are like this. */
static inline bool nq_continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static inline size_t nq_character_count(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += !nq_continues_character(*text);
    return count;
}

#endif
