/* Growing arrays, which start as all zeros. Running out of memory aborts. */
#ifndef FAULTY_LIST_H
#define FAULTY_LIST_H

#include <stdbool.h>
#include <stdlib.h>

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        int size, capacity;                                                                        \
    }

#define PUSH(list, item)                                                                           \
    do {                                                                                           \
        if ((list).size == (list).capacity)                                                        \
            (list).items = enlarge((list).items, &(list).capacity, sizeof *(list).items);          \
        (list).items[(list).size++] = (item);                                                      \
    } while (0)

typedef LIST(int) int_list;

__attribute__((returns_nonnull)) void *enlarge(void *items, int *capacity, size_t item_size);
__attribute__((returns_nonnull)) void *allocate_zeros(int count, size_t item_size);

void push(int_list *list, int item);
int_list copy_list(const int_list *list);
bool list_holds(const int_list *list, int item);
void sort_without_repeats(int_list *list);

/* Frees an array of lists with its contents. */
void free_lists(int_list *lists, int count);

#endif
