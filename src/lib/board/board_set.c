#include "lib/board/board_set.h"

#include "lib/base/random.h"
#include "lib/board/problem.h"

static uint32_t hash_board(const int *columns, int n) {
    nq_random mixer = {0};
    for (int row = 0; row < n; row++)
        mixer.state = mixer.state * 0x100000001b3U + (uint64_t)columns[row];
    return (uint32_t)nq_random_next(&mixer);
}

uint64_t nq_board_set_find(const nq_board_set *set, const int *columns) {
    if (set->capacity == 0) return 0;
    const int n = set->boards.n;
    const uint32_t hash = hash_board(columns, n);
    const size_t mask = set->capacity - 1;
    for (size_t at = hash & mask; set->entries[at].line; at = (at + 1) & mask) {
        if (set->entries[at].hash != hash) continue;
        if (nq_board_list_compare(&set->boards, set->entries[at].index, columns) == 0)
            return set->entries[at].line;
    }
    return 0;
}

static void place(nq_board_entry *entries, size_t capacity, nq_board_entry entry) {
    size_t at = entry.hash & (capacity - 1);
    while (entries[at].line) at = (at + 1) & (capacity - 1);
    entries[at] = entry;
}

static bool enlarge(nq_board_set *set) {
    const size_t capacity = set->capacity ? 2 * set->capacity : 64;
    nq_board_entry *entries = NULL;
    if (!nq_extend_zeroed(set->boards.budget, &entries, 0, capacity, sizeof *entries)) return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->entries[i].line) place(entries, capacity, set->entries[i]);
    nq_release(set->boards.budget, set->entries);
    set->entries = entries;
    set->capacity = capacity;
    return true;
}

bool nq_board_set_add(nq_board_set *set, const int *columns, uint64_t line) {
    const size_t index = set->boards.count;
    if (index == UINT32_MAX || (4 * index >= 3 * set->capacity && !enlarge(set))) return false;
    if (!nq_board_list_add(&set->boards, columns)) return false;
    place(set->entries, set->capacity,
          (nq_board_entry){line, hash_board(columns, set->boards.n), (uint32_t)index});
    return true;
}

void nq_board_set_free(nq_board_set *set) {
    nq_release(set->boards.budget, set->entries);
    nq_board_list_free(&set->boards);
    *set = (nq_board_set){.boards = set->boards};
}
