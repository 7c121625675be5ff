#include "support/verdicts.h"

#include "support/shell.h"
#include "support/test.h"

void expect_published_verdicts(const char *pattern, size_t count, const char *options) {
    const shell_outcome outcome = run_shell(
        "data='" SHARED_DATA "/csplib'\n"
        "cp -f \"$data\"/*.param . && tar -xzf \"$data/blocked-queens.tar.gz\" || exit\n"
        "tr '\\t' ' ' <\"$data/verdicts.tsv\" | grep -E '%s' |\n"
        "while read -r file diagonals verdict; do\n"
        "    problem=\"-f $file\"\n"
        "    [[ $diagonals == - ]] || problem+=\" --diagonals $diagonals\"\n"
        "    found=$(nq-sat $problem --format competition -q %s | grep ^s)\n"
        "    [[ $found == \"s $verdict\" ]] && echo right || echo \"$problem: $found\" >&2\n"
        "done | wc -l",
        pattern, options);
    const size_t right = strtoul(outcome.out, NULL, 10);
    if (right != count || *outcome.err)
        FAIL("%s with %s: %zu of %zu are right\n%s", pattern, options, right, count, outcome.err);
}
