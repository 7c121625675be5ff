/* Boards of one size kept compactly, to be sorted and looked up. */
#ifndef NQ_BOARD_BOARD_LIST_H
#define NQ_BOARD_BOARD_LIST_H

#include "lib/base/memory.h"
#include "lib/board/problem.h"

/* `{.n = n, .budget = budget}` is the empty list. */
typedef struct {
    int n;
    nq_budget *budget;
    size_t count, capacity;
    uint8_t *bytes;
} nq_board_list;

/* Every row must hold a queen. Returns false when memory ran out. */
bool nq_board_list_add(nq_board_list *list, const int *columns);
void nq_board_list_get(const nq_board_list *list, size_t index, int *columns);

/* Passes on each board in turn, and stops at the first failure. */
nqsat_status nq_board_list_each(const nq_board_list *list, nq_board_fn *take, void *user);

/* As nq_board_compare and nq_board_text, on a board of the list. */
int nq_board_list_compare(const nq_board_list *list, size_t index, const int *columns);
nq_text nq_board_list_text(const nq_board_list *list, size_t index);

/* Into lexicographic order, in place. */
void nq_board_list_sort(nq_board_list *list);

/* The list must be sorted. */
bool nq_board_list_has(const nq_board_list *list, const int *columns);

void nq_board_list_free(nq_board_list *list);

#endif
