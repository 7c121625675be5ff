/* The yardstick for counting: the usual recursion on three bit masks, halved by the mirror.
 * Build it with `cc -O3 bench/baseline.c -o baseline`, and run `baseline N`. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_N = 28 };

static uint64_t count(uint32_t free_columns, uint32_t falling, uint32_t rising) {
    if (!free_columns) return 1;
    uint64_t total = 0;
    for (uint32_t open = free_columns & ~(falling | rising); open; open &= open - 1) {
        const uint32_t queen = open & -open;
        total += count(free_columns ^ queen, (falling | queen) << 1, (rising | queen) >> 1);
    }
    return total;
}

int main(int argc, char **argv) {
    char *end = NULL;
    const long n = argc == 2 ? strtol(argv[1], &end, 10) : 0;
    if (n < 1 || n > MAX_N || *end) {
        fprintf(stderr, "usage: baseline N, with N from 1 to %d\n", MAX_N);
        return 2;
    }
    uint64_t total = 0;
    for (int column = 0; 2 * (long)column < n; column++) {
        const uint32_t queen = 1U << column;
        const uint64_t images = 2 * column + 1 == n ? 1 : 2;
        total += images * count(((1U << n) - 1) ^ queen, queen << 1, queen >> 1);
    }
    printf("%" PRIu64 "\n", total);
    return 0;
}
