#include "tools/render/boards/caption.h"

#include "lib/engines/reference/rules.h"

nq_text nq_problem_title(const nqsat_problem *problem) {
    const char *prefix = "", *place = "";
    switch (problem->rules) {
    case NQSAT_RULES_CLASSIC: break;
    case NQSAT_RULES_TORUS: place = " on a torus"; break;
    case NQSAT_RULES_SUPER: prefix = "super"; break;
    }
    return nq_format_text("%d %squeen%s%s", problem->n, prefix, nq_plural((uint64_t)problem->n),
                          place);
}

nq_text nq_no_solution_note(const nqsat_problem *problem) {
    nq_text note = {"No solution"};
    nq_text reason;
    if (nq_check_givens(problem, &reason) == NQSAT_WRONG_ANSWER)
        nq_text_append(&note, ": %s", reason.text);
    return note;
}
