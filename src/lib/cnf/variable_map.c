#include "lib/cnf/variable_map.h"

#include <string.h>

void nq_variable_map_free(nq_variable_map *map) {
    nq_release(map->budget, map->slots);
    *map = (nq_variable_map){.budget = map->budget};
}

static bool double_capacity(nq_variable_map *map) {
    nq_variable_map larger = *map;
    larger.capacity = map->capacity ? 2 * map->capacity : 64;
    larger.slots = nq_allocate(map->budget, larger.capacity, sizeof *larger.slots);
    if (!larger.slots) return false;
    memset(larger.slots, 0, larger.capacity * sizeof *larger.slots);
    for (size_t i = 0; i < map->capacity; i++) {
        const nq_variable_slot slot = map->slots[i];
        if (slot.variable) *nq_variable_slot_of(&larger, slot.variable) = slot;
    }
    nq_release(map->budget, map->slots);
    *map = larger;
    return true;
}

int nq_variable_add(nq_variable_map *map, int variable) {
    const int known = nq_variable_find(map, variable);
    if (known != NQ_NO_INDEX) return known;
    if (2 * map->count >= map->capacity && !double_capacity(map)) return NQ_NO_INDEX;
    const int index = (int)map->count++;
    *nq_variable_slot_of(map, variable) = (nq_variable_slot){variable, index};
    return index;
}
