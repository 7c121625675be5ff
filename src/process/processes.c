#include "process/processes.h"

#include "lib/base/value.h"
#include "lib/base/writer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Opens a file of the process's main thread. It does without printf, for signal handlers. */
static int open_entry(pid_t process, const char *name, int flags) {
    char path[64];
    char *end = nq_put_integer(stpcpy(path, "/proc/"), process);
    end = nq_put_integer(stpcpy(end, "/task/"), process);
    stpcpy(stpcpy(end, "/"), name);
    return open(path, flags | O_CLOEXEC);
}

static void read_entry(pid_t process, const char *name, char *text, size_t size) {
    text[0] = '\0';
    const int file = open_entry(process, name, O_RDONLY);
    if (file < 0) return;
    const ssize_t length = read(file, text, size - 1);
    if (length > 0) text[length] = '\0';
    close(file);
}

size_t nq_children_of(pid_t parent, pid_t *children, size_t capacity) {
    char text[NQ_MAX_LISTED_CHILDREN * 8] = "";
    read_entry(parent, "children", text, sizeof text);
    size_t count = 0;
    uint64_t child = 0;
    for (const char *at = text; count < capacity && nq_take_digits(&at, &child) && *at++ == ' ';)
        children[count++] = (pid_t)child;
    return count;
}

static size_t resident_pages(pid_t process) {
    char text[128];
    read_entry(process, "statm", text, sizeof text);
    const char *second_field = strchr(text, ' ');
    return second_field ? strtoul(second_field, NULL, 10) : 0;
}

size_t nq_resident_bytes(pid_t root) {
    pid_t family[NQ_MAX_LISTED_CHILDREN] = {root};
    size_t count = 1;
    size_t pages = 0;
    for (size_t i = 0; i < count; i++) {
        pages += resident_pages(family[i]);
        count += nq_children_of(family[i], family + count, NQ_MAX_LISTED_CHILDREN - count);
    }
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}

void nq_offer_to_oom_killer(pid_t process) {
    const int file = open_entry(process, "oom_score_adj", O_WRONLY);
    if (file < 0) return;
    (void)!write(file, "1000", 4);
    close(file);
}
