/* Dead ends that no row or column shows: too few diagonals are left, or none that add up. The
 * tests pay only where whole diagonals are blocked. */
#ifndef NQ_FAST_SEARCH_DIAGONALS_H
#define NQ_FAST_SEARCH_DIAGONALS_H

#include "lib/engines/fast/processor.h"

#include <stdbool.h>
#include <stdint.h>

enum { NQ_DIAGONALS_MAX_N = 32 };

/* Sets of diagonals, with bits r+c and c-r+n-1 for square (r, c). */
typedef struct {
    uint64_t rising, falling;
} nq_diagonals;

NQ_SPECIALISED nq_diagonals nq_diagonals_through(const uint64_t *rows, int n) {
    nq_diagonals through = {0, 0};
    for (int row = 0; row < n; row++) {
        through.rising |= rows[row] << row;
        through.falling |= rows[row] << (n - 1 - row);
    }
    return through;
}

/* Whether so few are live that the tests are worth their time. */
static inline bool nq_diagonals_are_scarce(const uint64_t *rows, int n) {
    if (n > NQ_DIAGONALS_MAX_N) return false;
    const nq_diagonals live = nq_diagonals_through(rows, n);
    return 2 * __builtin_popcountll(live.rising) < 3 * n ||
           2 * __builtin_popcountll(live.falling) < 3 * n;
}

NQ_SPECIALISED int nq_sum_of_bit_numbers(uint64_t bits) {
    static const uint64_t with_digit[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                          0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                          0xffff0000ffff0000, 0xffffffff00000000};
    int sum = 0;
    for (int digit = 0; digit < 6; digit++)
        sum += __builtin_popcountll(bits & with_digit[digit]) << digit;
    return sum;
}

/* The queens take n of the `live` diagonals of one direction, among them all that are `held`, and
 * the numbers of these add up to n(n-1). The spare ones must account for the rest. */
NQ_SPECIALISED bool nq_diagonals_suffice(uint64_t live, uint64_t held, int n) {
    const int spare = __builtin_popcountll(live) - n;
    const int excess = nq_sum_of_bit_numbers(live) - n * (n - 1);
    int least = 0, most = 0;
    uint64_t upwards = live & ~held, downwards = upwards;
    for (int i = 0; i < spare; i++) {
        const int highest = 63 - __builtin_clzll(downwards);
        least += __builtin_ctzll(upwards);
        most += highest;
        upwards &= upwards - 1;
        downwards ^= (uint64_t)1 << highest;
    }
    return spare >= 0 && least <= excess && excess <= most;
}

#endif
