#include "cli/arguments/flags.h"

#include "lib/api/options.h"
#include "lib/board/problem.h"
#include "tools/generate/suite.h"
#include "tools/validate/cases/case.h"

#include <string.h>

static const nq_flag own_flags[] = {
    {"size", "N", "the board size, up to 10000; for solve and check, 1000000", .letter = 'n'},
    {"file", "FILE", "a problem file: a size, a picture or a CSPLib instance", .letter = 'f',
     .names_input = true},
    {"queen", "R,C", "a queen already placed, counted from 0; repeatable", .letter = 0},
    {"block", "R,C", "a square that must stay empty; repeatable", .letter = 0},
    {"rules", "RULES", "classic, torus (diagonals wrap) or super (also knight moves)",
     .choices = nq_rules_name},
    {"diagonals", "D", "how many of a file's excluded diagonals apply", .letter = 0},

    {"all", NULL, "every solution, not just one", .letter = 0},
    {"explain", NULL, "with no solution, name a minimal set of givens to blame", .letter = 0},
    {"certificate", "DIR", "write a proof there that no other solution exists", .letter = 0},
    {"cnf", "FILE", "the formula that was solved, in DIMACS; also .gz or .xz", .names_input = true},
    {"proof", "FILE", "a DRAT, RUP or LRAT proof that it has no model", .names_input = true},
    {"format", "F", "one of the formats above; the first is the default", .letter = 0},
    {"max-steps", "K", "cut the tree after K steps, 1 to 1000000", .letter = 0},
    {"attacks", NULL, "mark attacked squares, and queens that attack each other", .letter = 0},
    {"checkpoint", "FILE", "save progress there, and resume from it if it exists", .letter = 0},

    {"mode", "MODE", "what the solver is asked: sat (default), all or count",
     .choices = nq_solver_mode_name},
    {"projected", NULL, "ask about the variables of 'c p show' and 'c ind' only", .letter = 0},
    {"ipasir", "LIB", "test an incremental solver in a shared library", .names_input = true},
    {"time", "S", "test for S seconds (default 30, or no limit with --cases)", .letter = 0},
    {"cases", "K", "K cases, the same ones in every run", .letter = 0},
    {"strict", NULL, "time-outs, refusals and all other notes are failures", .letter = 0},
    {"fail-fast", NULL, "stop at the first failure", .letter = 0},
    {"no-shrink", NULL, "leave failing cases as they are", .letter = 0},
    {"replay", "DIR", "put a saved failure to the solver again", .names_input = true},
    {"play", "FILE", "run an iCNF script on the library, in this process", .names_input = true},
    {"family", "NAME", "one of the families above", .choices = nq_suite_family_name},

    {"output", "FILE", "write there; an old file is replaced only by a whole one", .letter = 'o'},
    {"stats", NULL, "report work, time and memory", .letter = 0},
    {"quiet", NULL, "no evidence, notes or progress on standard error", .letter = 'q'},
    {"help", NULL, "show this help", .letter = 'h'},
    {"version", NULL, "show the version", .letter = 0},
};

nq_flag nq_flag_at(size_t index) {
    if (index < NQ_LENGTH(own_flags)) return own_flags[index];
    const nq_library_option *option = nq_library_option_at(index - NQ_LENGTH(own_flags));
    if (!option) return (nq_flag){0};
    return (nq_flag){option->name, option->value, option->help, .for_library = true,
                     .choices = option->choices};
}

nq_flag nq_flag_named(const char *name) {
    size_t index = 0;
    while (nq_flag_at(index).name && strcmp(nq_flag_at(index).name, name) != 0) index++;
    return nq_flag_at(index);
}

nq_text nq_flag_spelling(nq_flag flag) {
    nq_text text = {""};
    if (flag.letter) {
        nq_text_append(&text, "-%c", flag.letter);
    } else {
        nq_text_append(&text, "--%s", flag.name);
    }
    return text;
}
