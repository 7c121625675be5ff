/* The fast engine's counter. A plan splits a count into numbered units, which may be counted in
 * any order, by any thread or machine, with any kernel:
 *
 *     for each unit below nq_plan_units(plan):  nq_count_unit, then nq_add_share to the total
 *     nq_plan_answer(plan, total)
 */
#ifndef NQ_FAST_COUNT_COUNT_H
#define NQ_FAST_COUNT_COUNT_H

#include "lib/base/deadline.h"
#include "lib/base/memory.h"
#include "lib/board/problem.h"
#include "lib/engines/fast/kernels/kernel.h"

/* The units and their shares depend on the problem, `unique` and this number alone. It must rise
 * with any change to them, because shards and checkpoints store unit numbers. */
enum { NQ_SPLIT_VERSION = 1 };

/* Never changes once made, so threads may share it. */
typedef struct nq_plan nq_plan;

/* With `unique`, it counts the classes under nq_problem_symmetries. The problem and the budget
 * must outlive the plan. Fails with NQSAT_STOPPED if the deadline passes. */
nqsat_status nq_plan_new(const nqsat_problem *problem, bool unique, nq_budget *budget,
                         const nq_deadline *deadline, nq_plan **out, nqsat_error *error);
void nq_plan_free(nq_plan *plan);

/* At least 1 and below 2^32. Heavy, light and empty units are well mixed, so any run of them and
 * every k-th of them are fair samples of the work. */
uint64_t nq_plan_units(const nq_plan *plan);

/* False where the search does the counting, and the choice of kernel has no effect. */
bool nq_plan_uses_kernel(const nq_plan *plan);

/* Turns the sum of all shares into the count. NQSAT_WRONG_ANSWER if no count gives that sum. */
nqsat_status nq_plan_answer(const nq_plan *plan, uint64_t total, uint64_t *answer,
                            nqsat_error *error);

/* One thread's workspace. It draws on the plan's budget, and the plan must outlive it. */
typedef struct nq_counter nq_counter;

/* NQSAT_BAD_INPUT if the kernel is not available. */
nqsat_status nq_counter_new(const nq_plan *plan, nq_kernel kernel, nq_counter **out,
                            nqsat_error *error);
void nq_counter_free(nq_counter *counter);

/* Sets the unit's share of the total. Fails with NQSAT_STOPPED if the deadline passes first; the
 * counter can then still be used. */
nqsat_status nq_count_unit(nq_counter *counter, uint64_t unit, const nq_deadline *deadline,
                           uint64_t *share, nqsat_error *error);

/* NQSAT_BAD_INPUT, with the total unchanged, if the sum does not fit. */
nqsat_status nq_add_share(uint64_t *total, uint64_t share, nqsat_error *error);

#endif
