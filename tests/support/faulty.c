#include "support/faulty.h"

#include "support/shell.h"
#include "support/test.h"

void expect_faults_found(const char *pattern, int faults, int cases) {
    const shell_outcome outcome = run_shell(
        FAULTY " --list-faults | grep -E '%s' | while IFS=$'\\t' read -r name mode _ text; do "
               "  words=(-- " FAULTY " --fault $name {cnf}); "
               "  case $mode in "
               "    proof) words+=({proof}) ;; "
               "    all | count) words=(--mode $mode \"${words[@]}\" --$mode) ;; "
               "    ipasir) words=(--ipasir " FAULTY_LIBRARY ") ;; "
               "  esac; "
               "  [[ $text == *projection* ]] && words=(--projected \"${words[@]}\"); "
               "  FAULTY_SOLVER_FAULT=$name " VALIDATE "--cases %d --fail-fast --no-shrink "
               "    \"${words[@]}\" >/dev/null; "
               "  if (($? == 1)); then echo found; else echo missed $name >&2; fi; "
               "done | wc -l",
        pattern, cases);
    assert_string_equal(outcome.err, "");
    assert_int_equal(strtol(outcome.out, NULL, 10), faults);
}
