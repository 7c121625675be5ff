#include "list.h"

#include "faults.h"

#include <limits.h>

void *enlarge(void *items, int *capacity, size_t item_size) {
    insist(*capacity <= INT_MAX / 2, "out of memory");
    *capacity = *capacity ? 2 * *capacity : 4;
    void *larger = realloc(items, (size_t)*capacity * item_size);
    if (!larger) crash("out of memory");
    return larger;
}

void *allocate_zeros(int count, size_t item_size) {
    void *items = calloc((size_t)count + 1, item_size);
    if (!items) crash("out of memory");
    return items;
}

void push(int_list *list, int item) {
    PUSH(*list, item);
}

int_list copy_list(const int_list *list) {
    int_list copy = {allocate_zeros(list->size, sizeof(int)), list->size, list->size};
    for (int i = 0; i < list->size; i++) copy.items[i] = list->items[i];
    return copy;
}

bool list_holds(const int_list *list, int item) {
    for (int i = 0; i < list->size; i++)
        if (list->items[i] == item) return true;
    return false;
}

static int compare_ints(const void *left, const void *right) {
    const int a = *(const int *)left, b = *(const int *)right;
    return (a > b) - (a < b);
}

void sort_without_repeats(int_list *list) {
    if (list->size == 0) return;
    qsort(list->items, (size_t)list->size, sizeof(int), compare_ints);
    int kept = 1;
    for (int i = 1; i < list->size; i++)
        if (list->items[i] != list->items[kept - 1]) list->items[kept++] = list->items[i];
    list->size = kept;
}

void free_lists(int_list *lists, int count) {
    for (int i = 0; i < count; i++) free(lists[i].items);
    free(lists);
}
