#include "board/board_list.h"

#include "board/problem.h"

/* A column takes one byte where it can, else two with the high one first, so that the order of
 * the bytes is the order of the boards. */
static bool is_wide(const nq_board_list *list) {
    return list->n > 256;
}

static size_t board_size(const nq_board_list *list) {
    return (size_t)list->n * (is_wide(list) ? 2 : 1);
}

static uint8_t *board_at(const nq_board_list *list, size_t index) {
    return list->bytes + index * board_size(list);
}

bool nq_board_list_add(nq_board_list *list, const int *columns) {
    uint8_t *bytes =
        nq_grow(list->budget, list->bytes, &list->capacity, list->count + 1, board_size(list));
    if (!bytes) return false;
    list->bytes = bytes;
    uint8_t *at = board_at(list, list->count++);
    for (int row = 0; row < list->n; row++) {
        if (is_wide(list)) *at++ = (uint8_t)(columns[row] >> 8);
        *at++ = (uint8_t)columns[row];
    }
    return true;
}

void nq_board_list_get(const nq_board_list *list, size_t index, int *columns) {
    const uint8_t *at = board_at(list, index);
    for (int row = 0; row < list->n; row++) {
        const int high = is_wide(list) ? *at++ : 0;
        columns[row] = high << 8 | *at++;
    }
}

static void swap_boards(nq_board_list *list, size_t i, size_t j) {
    uint8_t *a = board_at(list, i);
    uint8_t *b = board_at(list, j);
    for (size_t left = board_size(list); left > 0; left--) {
        const uint8_t held = *a;
        *a++ = *b;
        *b++ = held;
    }
}

/* Three-way radix quicksort (Bentley and Sedgewick 1997) of the boards from `begin` to `end`,
 * which agree before `byte`. qsort would take a second copy of the list, outside the budget. */
static void sort_range(nq_board_list *list, size_t begin, size_t end, size_t byte) {
    for (; end - begin > 1 && byte < board_size(list); byte++) {
        const uint8_t pivot = board_at(list, begin + (end - begin) / 2)[byte];
        size_t equal_begin = begin;
        size_t equal_end = end;
        for (size_t i = begin; i < equal_end;) {
            const uint8_t value = board_at(list, i)[byte];
            if (value > pivot) {
                swap_boards(list, i, --equal_end);
                continue;
            }
            if (value < pivot) swap_boards(list, i, equal_begin++);
            i++;
        }
        sort_range(list, begin, equal_begin, byte);
        sort_range(list, equal_end, end, byte);
        begin = equal_begin;
        end = equal_end;
    }
}

void nq_board_list_sort(nq_board_list *list) {
    sort_range(list, 0, list->count, 0);
}

bool nq_board_list_has(const nq_board_list *list, const int *columns) {
    int middle_board[NQSAT_MAX_N];
    for (size_t begin = 0, end = list->count; begin < end;) {
        const size_t middle = begin + (end - begin) / 2;
        nq_board_list_get(list, middle, middle_board);
        const int order = nq_board_compare(columns, middle_board, list->n);
        if (order == 0) return true;
        if (order < 0) end = middle;
        if (order > 0) begin = middle + 1;
    }
    return false;
}

void nq_board_list_free(nq_board_list *list) {
    nq_release(list->budget, list->bytes);
    *list = (nq_board_list){.n = list->n, .budget = list->budget};
}
