#include "process/draft.h"

#include "process/cleanup.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_NAMES_TRIED = 1000, MOST_LINKS = 40 };

/* Writes `name` in the folder of `path`, which may be `out`. Returns 0 or an errno. */
static int name_beside(const char *path, const char *name, char *out) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    const size_t folder = slash ? (size_t)(slash + 1 - path) : 0;
    if (folder + strlen(name) >= PATH_MAX) return ENAMETOOLONG;
    memmove(out, path, folder);
    memcpy(out + folder, name, strlen(name) + 1);
    return 0;
}

/* Writing to the target keeps the link, even if its file does not exist yet. */
int nq_follow_links(const char *path, char target[PATH_MAX]) {
    int failure = name_beside("", path, target);
    for (int depth = 0; !failure && depth < MOST_LINKS; depth++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) return 0;
        link[length] = '\0';
        failure = name_beside(target, link, target);
    }
    return failure ? failure : ELOOP;
}

static bool open_nameless(nq_draft *draft) {
    if (name_beside(draft->target, ".", draft->path)) return false;
    draft->descriptor = open(draft->path, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (draft->descriptor < 0) return false;
    snprintf(draft->path, sizeof draft->path, "/proc/self/fd/%d", draft->descriptor);
    if (access(draft->path, F_OK) == 0) return true;
    close(draft->descriptor);
    return false;
}

static bool link_as(const nq_draft *draft, const char *name) {
    return linkat(AT_FDCWD, draft->path, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

/* Gives an open draft a hidden name, or else makes a new file under one. Returns 0 or an errno. */
static int take_hidden_name(nq_draft *draft) {
    static atomic_uint serial;
    int failure = EEXIST;
    for (int tried = 0; failure == EEXIST && tried < MOST_NAMES_TRIED; tried++) {
        char name[sizeof ".nq-sat--2147483648-4294967295"];
        snprintf(name, sizeof name, ".nq-sat-%d-%u", (int)getpid(), serial++);
        failure = 0;
        if (name_beside(draft->target, name, draft->hidden)) {
            failure = ENAMETOOLONG;
        } else if (draft->is_open) {
            if (!link_as(draft, draft->hidden)) failure = errno;
        } else {
            draft->descriptor = open(draft->hidden, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
            if (draft->descriptor < 0) failure = errno;
        }
    }
    if (failure) *draft->hidden = '\0';
    if (!failure) nq_register_temporary(draft->hidden);
    return failure;
}

int nq_draft_open(nq_draft *draft, const char *target) {
    draft->is_open = false;
    *draft->hidden = '\0';
    if (snprintf(draft->target, PATH_MAX, "%s", target) >= PATH_MAX) return ENAMETOOLONG;
    if (!open_nameless(draft)) {
        const int failure = take_hidden_name(draft);
        if (failure) return failure;
        memcpy(draft->path, draft->hidden, sizeof draft->path);
    }
    draft->is_open = true;
    return 0;
}

int nq_draft_close(nq_draft *draft, bool publish) {
    if (!draft->is_open) return 0;
    int failure = 0;
    /* linkat cannot replace a file. If one exists, link to a hidden name and rename that. */
    if (publish && !*draft->hidden && !link_as(draft, draft->target))
        failure = errno == EEXIST ? take_hidden_name(draft) : errno;
    draft->is_open = false;
    if (close(draft->descriptor) != 0 && !failure) failure = errno;
    if (!*draft->hidden) return publish ? failure : 0;
    if (publish && !failure && rename(draft->hidden, draft->target) != 0) failure = errno;
    if (!publish || failure) unlink(draft->hidden);
    nq_unregister_temporary(draft->hidden);
    return publish ? failure : 0;
}
