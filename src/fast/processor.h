/* Whether this build has code for x86 extensions, which is then chosen at run time. Defining
 * NQ_PORTABLE leaves it out, as on any other processor. */
#ifndef NQ_FAST_PROCESSOR_H
#define NQ_FAST_PROCESSOR_H

#if defined(__x86_64__) && !defined(NQ_PORTABLE)
#define NQ_X86 1
#define NQ_CPU_HAS(feature) __builtin_cpu_supports(feature)
#else
#define NQ_X86 0
#define NQ_CPU_HAS(feature) 0
#endif

/* For a function that is compiled anew for each caller's constants and instruction set. */
#define NQ_SPECIALISED static inline __attribute__((always_inline))

#endif
