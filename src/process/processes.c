#include "process/processes.h"

#include "lib/base/value.h"
#include "lib/base/writer.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Opens a file of one thread, or of the whole process if `thread` is 0. It does without printf, for
 * signal handlers. */
static int open_entry(pid_t process, pid_t thread, const char *name, int flags) {
    char path[64];
    char *end = nq_put_integer(stpcpy(path, "/proc/"), process);
    if (thread) end = nq_put_integer(stpcpy(end, "/task/"), thread);
    stpcpy(stpcpy(end, "/"), name);
    return open(path, flags | O_CLOEXEC);
}

static void read_entry(pid_t process, pid_t thread, const char *name, char *text, size_t size) {
    text[0] = '\0';
    const int file = open_entry(process, thread, name, O_RDONLY);
    if (file < 0) return;
    const ssize_t length = read(file, text, size - 1);
    if (length > 0) text[length] = '\0';
    close(file);
}

static size_t children_of_thread(pid_t process, pid_t thread, pid_t *children, size_t capacity) {
    char text[NQ_MAX_LISTED_CHILDREN * 8] = "";
    read_entry(process, thread, "children", text, sizeof text);
    size_t count = 0;
    uint64_t child = 0;
    for (const char *at = text; count < capacity && nq_take_digits(&at, &child) && *at++ == ' ';)
        children[count++] = (pid_t)child;
    return count;
}

size_t nq_children_of(pid_t parent, pid_t *children, size_t capacity) {
    return children_of_thread(parent, parent, children, capacity);
}

/* Fields of the file `stat`, numbered as in proc(5). */
enum { STATE = 3, USER_TIME = 14, CHILDREN_SYSTEM_TIME = 17, THREADS = 20, RESIDENT_PAGES = 24 };

typedef struct {
    bool runnable;
    uint64_t fields[RESIDENT_PAGES + 1];
} stat_line;

static stat_line read_stat(pid_t process, pid_t thread) {
    stat_line line = {0};
    char text[1024];
    read_entry(process, thread, "stat", text, sizeof text);
    const char *at = strrchr(text, ')'); /* ends the program's name, which may hold blanks */
    for (int field = STATE; field <= RESIDENT_PAGES && at && (at = strchr(at, ' ')); field++) {
        at++;
        if (field == STATE) line.runnable = *at == 'R';
        nq_take_digits(&at, &line.fields[field]);
    }
    return line;
}

typedef struct {
    pid_t members[NQ_MAX_LISTED_CHILDREN];
    size_t count;
    bool awake;
} process_tree;

static void add_children(process_tree *tree, pid_t process, pid_t thread) {
    tree->count += children_of_thread(process, thread, tree->members + tree->count,
                                      NQ_MAX_LISTED_CHILDREN - tree->count);
}

/* The main thread of Java or of a parallel solver only waits for the others. */
static void visit_other_threads(process_tree *tree, pid_t process) {
    const int descriptor = open_entry(process, 0, "task", O_RDONLY | O_DIRECTORY);
    if (descriptor < 0) return;
    DIR *folder = fdopendir(descriptor);
    if (!folder) {
        close(descriptor);
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        uint64_t thread = 0;
        if (!nq_take_digits(&name, &thread) || (pid_t)thread == process) continue;
        tree->awake = tree->awake || read_stat(process, (pid_t)thread).runnable;
        add_children(tree, process, (pid_t)thread);
    }
    closedir(folder);
}

nq_activity nq_activity_of(pid_t root) {
    process_tree tree = {{root}, 1, false};
    uint64_t pages = 0;
    uint64_t ticks = 0;
    for (size_t i = 0; i < tree.count; i++) {
        const pid_t process = tree.members[i];
        const stat_line line = read_stat(process, 0);
        pages += line.fields[RESIDENT_PAGES];
        for (int field = USER_TIME; field <= CHILDREN_SYSTEM_TIME; field++)
            ticks += line.fields[field];
        tree.awake |= line.runnable;
        add_children(&tree, process, process);
        if (line.fields[THREADS] > 1) visit_other_threads(&tree, process);
    }
    return (nq_activity){pages * (size_t)sysconf(_SC_PAGESIZE),
                         (double)ticks / (double)sysconf(_SC_CLK_TCK), tree.awake};
}

void nq_offer_to_oom_killer(pid_t process) {
    const int file = open_entry(process, process, "oom_score_adj", O_WRONLY);
    if (file < 0) return;
    (void)!write(file, "1000", 4);
    close(file);
}
