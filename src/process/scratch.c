#include "process/scratch.h"

#include "lib/base/text.h"
#include "process/cleanup.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM_FOR_NAMES = 64 };

static void name_file(char *path, const char *folder, const char *name) {
    stpcpy(stpcpy(path, folder), name);
}

static bool make_folder(const char *parent, char *folder) {
    if (!realpath(parent, folder)) return false;
    const size_t length = strlen(folder);
    errno = ENAMETOOLONG;
    if (length + ROOM_FOR_NAMES > PATH_MAX) return false;
    stpcpy(folder + length, "/nq-sat-XXXXXX");
    return mkdtemp(folder) != NULL;
}

static nqsat_status make_registered_folder(char *folder, nqsat_error *error) {
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent) parent = "/tmp";
    if (!make_folder(parent, folder)) {
        const char *cause = strerror(errno);
        return NQ_FAIL(error, NQSAT_SYSTEM_ERROR,
                       "cannot make a temporary folder in %s: %s; set TMPDIR to a writable folder",
                       nq_quote(parent).text, cause);
    }
    if (nq_register_temporary(folder)) return NQSAT_OK;
    nq_remove_tree(folder);
    if (nq_exit_has_begun()) return NQ_FAIL(error, NQSAT_STOPPED, "the program is ending");
    return NQ_FAIL(error, NQSAT_SYSTEM_ERROR, "too many temporary folders; use fewer threads");
}

static void release(nq_scratch *scratch) {
    if (nq_unregister_temporary(scratch->folder)) free(scratch);
}

nqsat_status nq_scratch_new(nq_scratch **out, nqsat_error *error) {
    *out = NULL;
    nq_scratch *scratch = calloc(1, sizeof *scratch);
    if (!scratch) return NQ_OUT_OF_MEMORY(error);
    /* A handler must not end the program between making the folder and registering it. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const nqsat_status status = make_registered_folder(scratch->folder, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (status != NQSAT_OK) {
        release(scratch);
        return status;
    }
    name_file(scratch->cnf, scratch->folder, "/formula.cnf");
    name_file(scratch->out, scratch->folder, "/result.txt");
    name_file(scratch->proof, scratch->folder, "/proof");
    name_file(scratch->output, scratch->folder, "/output.txt");
    *out = scratch;
    return NQSAT_OK;
}

void nq_scratch_free(nq_scratch *scratch) {
    if (!scratch) return;
    nq_remove_tree(scratch->folder);
    release(scratch);
}
