/* Two failures of one kind are taken for the same fault if their signatures are equal. */
#include "tools/validate/campaign/trial.h"

#include <signal.h>
#include <string.h>

enum { TELLING_WORDS = 6 };

static const char *start_of_line(const char *text, const char *at) {
    while (at > text && at[-1] != '\n') at--;
    return at;
}

/* The line of standard error that says most about a crash, or "". What comes last before a signal
 * is often mere progress. */
static const char *telling_line(const nq_run *run) {
    static const char *const marks[] = {"SUMMARY: ",   "runtime error:", "Assertion",
                                        "panicked at", "panic: ",        "Exception in"};
    for (size_t i = 0; i < NQ_LENGTH(marks); i++) {
        const char *at = strstr(run->errors, marks[i]);
        if (at) return start_of_line(run->errors, at);
    }
    if (run->signal && run->signal != SIGABRT) return "";
    const char *end = run->errors + strlen(run->errors);
    while (end > run->errors && (unsigned char)end[-1] <= ' ') end--;
    return start_of_line(run->errors, end);
}

/* Of numbers, only a line's after the name of a source file is kept. */
static nq_text crash_signature(const nq_trial *trial) {
    nq_text text = nq_run_ending_text(&trial->run);
    const char *line = telling_line(&trial->run);
    const char *folder = trial->scratch->folder;
    for (const char *at = line; *at && *at != '\n';) {
        size_t length = 1;
        if (strncmp(at, folder, strlen(folder)) == 0) {
            length = strcspn(at, " \n");
        } else if (nq_is_digit(*at)) {
            length = strspn(at, "0123456789abcdefx");
            if (at - line > 1 && at[-1] == ':' && nq_is_letter(at[-2]))
                nq_text_append(&text, "%.*s", (int)length, at);
        } else if (nq_is_letter(*at)) {
            nq_text_append(&text, "%c", *at);
        }
        at += length;
    }
    return text;
}

/* The first words, without numbers, quotations and the s of a plural. */
static nq_text first_words(const char *sentence) {
    nq_text text = {""};
    const char *at = sentence;
    for (int words = 0; words < TELLING_WORDS && *at && !strchr(";,'", *at);) {
        int length = 0;
        while (nq_is_letter(at[length])) length++;
        if (length > 0) nq_text_append(&text, "%.*s ", length - (at[length - 1] == 's'), at);
        words += length > 0;
        at += length > 0 ? length : 1;
    }
    return text;
}

nq_text nq_signature_of(const nq_trial *trial, const nq_case *item) {
    const nq_fact fact = trial->finding.fact;
    if (fact == NQ_FACT_CRASH) return crash_signature(trial);
    if (fact == NQ_FACT_HANG || nq_is_note(fact)) return (nq_text){""};
    if (fact == NQ_FACT_WRONG_COUNT)
        return (nq_text){.text = {item->truth.satisfiable ? '+' : '0'}};
    return first_words(trial->finding.text.text);
}
