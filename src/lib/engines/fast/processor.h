/* What the fast engine knows of the processor. Code for x86 extensions is chosen at run time.
 * Defining NQ_PORTABLE leaves it out, as on any other processor. Tests define NQ_SIMULATED to run
 * the AVX-512 kernel on a processor that lacks it. */
#ifndef NQ_FAST_PROCESSOR_H
#define NQ_FAST_PROCESSOR_H

#include <stdint.h>

#if defined(NQ_SIMULATED)
#define NQ_X86 1
#define NQ_CPU_HAS(feature) 1
#define NQ_TARGET(features)
#elif defined(__x86_64__) && !defined(NQ_PORTABLE)
#define NQ_X86 1
#define NQ_CPU_HAS(feature) __builtin_cpu_supports(feature)
#define NQ_TARGET(features) __attribute__((target(features)))
#else
#define NQ_X86 0
#endif

/* For a function that is compiled anew for each caller's constants and instruction set. */
#define NQ_SPECIALISED static inline __attribute__((always_inline))

enum { NQ_CACHE_LINE = 64 };

/* The block must have NQ_CACHE_LINE bytes to spare. */
static inline void *nq_align_to_cache_line(void *block) {
    return (char *)block + -(uintptr_t)block % NQ_CACHE_LINE;
}

#endif
