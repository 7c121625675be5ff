#include "lib/base/machine.h"

#include <malloc.h>
#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define NO_LIMIT UINT64_MAX

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Copies what follows `prefix` on the first line that starts with it. */
static bool read_line_after(const char *path, const char *prefix, char *rest, size_t size) {
    FILE *file = fopen(path, "r");
    if (!file) return false;
    char line[512];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = strncmp(line, prefix, strlen(prefix)) == 0;
    fclose(file);
    if (found) {
        line[strcspn(line, "\n")] = '\0';
        snprintf(rest, size, "%s", line + strlen(prefix));
    }
    return found;
}

/* Reads "AMOUNT" or "AMOUNT PERIOD" as the amount per period, rounded up. */
static uint64_t read_limit(const char *path, const char *prefix) {
    char text[512];
    if (!read_line_after(path, prefix, text, sizeof text)) return NO_LIMIT;
    char *end = NULL;
    const uint64_t amount = strtoull(text, &end, 10);
    if (end == text) return NO_LIMIT;
    const uint64_t period = strtoull(end, NULL, 10);
    return period ? (amount + period - 1) / period : amount;
}

/* The tightest limit in the file `name` of this process's control group and those above it. */
static uint64_t group_limit(const char *name) {
    char group[512] = "";
    read_line_after("/proc/self/cgroup", "0::", group, sizeof group);
    uint64_t limit = NO_LIMIT;
    for (;;) {
        char path[600];
        snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", group, name);
        limit = least(limit, read_limit(path, ""));
        char *slash = strrchr(group, '/');
        if (!slash) return limit;
        *slash = '\0';
    }
}

static uint64_t resource_limit(int resource) {
    struct rlimit limit;
    const bool limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? limit.rlim_cur : NO_LIMIT;
}

unsigned nq_usable_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
    const uint64_t usable = least(cores > 0 ? (uint64_t)cores : 1, group_limit("cpu.max"));
    return usable > 0 ? (unsigned)usable : 1;
}

size_t nq_usable_memory(void) {
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t free_kilobytes = read_limit("/proc/meminfo", "MemAvailable:");
    if (free_kilobytes != NO_LIMIT) bytes = least(bytes, free_kilobytes * 1024);
    bytes = least(bytes, group_limit("memory.max"));
    bytes = least(bytes, read_limit("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""));
    bytes = least(bytes, least(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA)));
    return (size_t)least(bytes, SIZE_MAX);
}

double nq_cpu_seconds(const struct rusage *usage) {
    return (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) +
           (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) * 1e-6;
}

void *nq_allocate_pages(size_t size) {
    if (size < NQ_HUGE_PAGE_SIZE) return malloc(size);
    void *pages = NULL;
    if (posix_memalign(&pages, NQ_HUGE_PAGE_SIZE, size) != 0) return NULL;
    madvise(pages, size, MADV_HUGEPAGE);
    return pages;
}

void nq_prefer_huge_pages(void *block, size_t size) {
    const size_t skipped = -(uintptr_t)block % NQ_HUGE_PAGE_SIZE;
    if (size < skipped + NQ_HUGE_PAGE_SIZE) return;
    madvise((char *)block + skipped, (size - skipped) / NQ_HUGE_PAGE_SIZE * NQ_HUGE_PAGE_SIZE,
            MADV_HUGEPAGE);
}

void nq_keep_freed_memory(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

FILE *nq_open_stream(ssize_t (*write_fn)(void *user, const char *bytes, size_t size), void *user) {
    return fopencookie(user, "w", (cookie_io_functions_t){.write = write_fn});
}
