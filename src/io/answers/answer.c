#include "io/answers/answer.h"

#include "io/answers/claims.h"
#include "io/text/lines.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    nq_lines lines;
    nq_claims claims;
    nq_answer *answer;
    nq_model_fn *on_model;
    void *user;
    nqsat_error *error;
    mpz_t count, rounding;  /* of the last count read */
    bool approximates;      /* it is ApproxMC, whose count is an estimate */
    bool prints_statistics; /* it is sharpSAT, whose lines of numbers are no models */

    /* The model that has begun, if `first_line` is not 0. */
    int *literals;
    size_t size, capacity;
    uint64_t first_line, last_line;
    bool broken;
    bool ends_its_line; /* its last line has a line end */
    bool is_opb;        /* its literals are written as -x1, and no 0 closes it */
    bool closes_models; /* an earlier model ended in 0 */

    /* Lines such as "1 -2 0" that no verdict has announced are models, unless the answer turns out
     * to hold a proof. Until the end, each is kept here as its line number, its literals and a 0.
     */
    nq_ints held;
    bool holds_empty_clause, holds_only_totals, has_bare_model, is_glucose;
    bool model_is_bare; /* the last verdict had no "s", so its model will have no "v" */

    /* A number alone on a line is a count only if the answer says nothing else. */
    mpz_t lone_number;
    nq_text lone_number_text;
    uint64_t lone_number_line, lone_numbers, unknown_comment_line;
} reader;

/* ---- Words ---- */

static bool is_end(const char *at) {
    return !*nq_after_blanks(at);
}

static bool starts_with(const char *at, const char *word) {
    return nq_take_word(&at, word);
}

/* The one letter and a blank that start a line in the competitions' format. */
static bool take_prefix(const char **at, const char *letter) {
    const char *rest = *at;
    if (!nq_take_word(&rest, letter) || (*rest && !nq_is_blank(*rest))) return false;
    *at = rest;
    return true;
}

/* The verdict that is all of the text, or NQ_CLAIMS_NOTHING. */
static nq_claim verdict_in(const char *text) {
    static const struct {
        const char *word;
        nq_claim claim;
    } verdicts[] = {
        {"satisfiable", NQ_CLAIMS_SAT},     {"sat", NQ_CLAIMS_SAT},
        {"unsatisfiable", NQ_CLAIMS_UNSAT}, {"unsat", NQ_CLAIMS_UNSAT},
        {"unknown", NQ_CLAIMS_UNKNOWN},     {"indeterminate", NQ_CLAIMS_UNKNOWN},
        {"indet", NQ_CLAIMS_UNKNOWN},       {"timeout", NQ_CLAIMS_UNKNOWN},
        {"memout", NQ_CLAIMS_UNKNOWN},
    };
    for (size_t i = 0; i < NQ_LENGTH(verdicts); i++) {
        const char *at = text;
        if (nq_take_word(&at, verdicts[i].word) && is_end(at)) return verdicts[i].claim;
    }
    return NQ_CLAIMS_NOTHING;
}

/* What a program adds when it prints a model as a list. */
#define PUNCTUATION ",[](){}"

static bool is_only_numbers(const char *text) {
    return !text[strspn(text, "0123456789+- \t" PUNCTUATION)] && strpbrk(text, "0123456789");
}

static const char *after_punctuation(const char *at) {
    return at + strspn(at, " \t\f\v" PUNCTUATION);
}

/* What tells a bare model from a list of columns, where 0 comes anywhere, and -1 may stand for an
 * empty row. */
typedef struct {
    size_t count;
    bool below_minus_one, inner_zero;
} number_line;

static number_line survey_numbers(const char *text) {
    number_line line = {0};
    for (const char *at = after_punctuation(text); *at; line.count++) {
        const size_t length = strspn(at, "0123456789+-");
        const bool zero = length == 1 && *at == '0';
        line.below_minus_one |= *at == '-' && nq_is_digit(at[1]) && (length != 2 || at[1] != '1');
        at = after_punctuation(at + length);
        line.inner_zero |= zero && *at;
    }
    return line;
}

static bool ends_in_zero(const char *text) {
    size_t size = strlen(text);
    while (size > 0 && strchr(" \t" PUNCTUATION, text[size - 1])) size--;
    return size > 1 && text[size - 1] == '0' && strchr(" \t,", text[size - 2]);
}

static bool is_minisat_banner(const char *text) {
    return starts_with(text, "warning: for repeatability") || strstr(text, "=[ Problem Statistics");
}

static bool is_sharpsat_banner(const char *text) {
    return starts_with(text, "variables (all/used/free):");
}

static bool is_proof_line(const char *text) {
    if (take_prefix(&text, "o")) return starts_with(text, "proof");
    return take_prefix(&text, "d") && is_only_numbers(text) && ends_in_zero(text);
}

bool nq_is_solver_line(const char *text) {
    text = nq_after_blanks(text);
    if (verdict_in(text) != NQ_CLAIMS_NOTHING || is_minisat_banner(text) ||
        is_sharpsat_banner(text) || is_proof_line(text))
        return true;
    if (*text && *nq_after_blanks(text + 1) == '=') return false; /* a variable, as in "s = [" */
    if (*text == 'c') return take_prefix(&text, "c");
    if (take_prefix(&text, "s") || take_prefix(&text, "v")) return true;
    if (!is_only_numbers(text)) return false;
    const number_line numbers = survey_numbers(text);
    return numbers.below_minus_one && !numbers.inner_zero;
}

size_t nq_bare_number_count(const char *text) {
    return is_only_numbers(text) ? survey_numbers(text).count : 0;
}

/* ---- Models ---- */

static nqsat_status end_model(reader *self, bool closed) {
    closed |= self->is_opb && !self->broken && (!self->lines.at_end || self->ends_its_line);
    const nq_model model = {self->literals, self->size, self->first_line, closed};
    if (!model.line) return NQSAT_OK;
    const bool like_z3 = model.line == self->last_line && !self->closes_models && !self->broken;
    self->first_line = 0;
    self->size = 0;
    self->closes_models |= closed;
    nq_claim_model(&self->claims, model.line);
    if (!closed && !like_z3) {
        if (!self->answer->cut_model_line) self->answer->cut_model_line = model.line;
        return NQSAT_OK;
    }
    self->answer->models++;
    return self->on_model ? self->on_model(&model, self->user, self->error) : NQSAT_OK;
}

static void continue_model(reader *self) {
    self->last_line = self->lines.number;
    self->ends_its_line = self->lines.terminated;
    if (!self->first_line) self->first_line = self->lines.number;
}

static nqsat_status add_literal(reader *self, int literal) {
    if (self->size == self->capacity) {
        int *grown = nq_grow(self->lines.budget, self->literals, &self->capacity, self->size + 1,
                             sizeof *grown);
        if (!grown) return NQ_OUT_OF_MEMORY(self->error);
        self->literals = grown;
    }
    self->literals[self->size++] = literal;
    return NQSAT_OK;
}

/* Solvers list variables in rising order, so "-15 -1" at the very end was "-15 -16". */
static bool ends_within_literal(const reader *self) {
    return self->size >= 2 &&
           abs(self->literals[self->size - 1]) <= abs(self->literals[self->size - 2]);
}

static nqsat_status take_literal(reader *self, const char **at, int *literal) {
    const bool negated = **at == '-' || **at == '~';
    const char *name = *at + negated;
    if ((*name != 'x' && *name != 'X') || !nq_is_digit(name[1]))
        return nq_take_integer(&self->lines, at, "a literal", -INT_MAX, INT_MAX, literal,
                               self->error);
    self->is_opb = true;
    *at = name + 1;
    NQ_TRY(nq_take_integer(&self->lines, at, "a variable", 1, INT_MAX, literal, self->error));
    if (negated) *literal = -*literal;
    return NQSAT_OK;
}

static nqsat_status read_literals(reader *self, const char *at) {
    const bool last_bytes = !self->lines.terminated;
    if (is_end(at) && self->claims.awaits_model) continue_model(self);
    while (*(at = after_punctuation(at))) {
        continue_model(self);
        if (last_bytes && strcmp(at, "-") == 0) {
            self->broken = true;
            break;
        }
        int literal = 0;
        NQ_TRY(take_literal(self, &at, &literal));
        NQ_TRY(literal ? add_literal(self, literal) : end_model(self, true));
        if (last_bytes && !*at) self->broken = ends_within_literal(self);
    }
    /* A closing bracket does the work of the 0. */
    return strpbrk(self->lines.text, "])}") ? end_model(self, true) : NQSAT_OK;
}

/* ---- A proof among the output ---- */

static void note_proof(reader *self) {
    if (!self->answer->proof_line)
        self->answer->proof_line =
            self->held.size ? (uint64_t)self->held.items[0] : self->lines.number;
    self->held.size = 0;
}

static nqsat_status release_held_models(reader *self) {
    if (self->held.failed) return NQ_OUT_OF_MEMORY(self->error);
    for (size_t at = 0; at < self->held.size; at++) {
        self->has_bare_model = true;
        self->first_line = (uint64_t)self->held.items[at];
        while (self->held.items[++at]) NQ_TRY(add_literal(self, self->held.items[at]));
        NQ_TRY(end_model(self, true));
    }
    self->held.size = 0;
    return NQSAT_OK;
}

/* A long list of lines that each give the variables in order from 1 is no proof, so it is let go.
 */
static nqsat_status hold_clause(reader *self, const char *at) {
    enum { MOST_HELD = 1 << 20 };
    const bool is_first = self->held.size == 0;
    nq_push(&self->held, self->lines.number < INT_MAX ? (int)self->lines.number : INT_MAX);
    int in_order = 0, size = 0;
    for (int literal = 1; literal != 0; size++) {
        at = after_punctuation(at);
        NQ_TRY(take_literal(self, &at, &literal));
        nq_push(&self->held, literal);
        in_order += abs(literal) == size + 1;
    }
    self->holds_only_totals = (self->holds_only_totals || is_first) && in_order == size - 1;
    return self->holds_only_totals && self->held.size > MOST_HELD ? release_held_models(self)
                                                                  : NQSAT_OK;
}

static nqsat_status settle_held_clauses(reader *self) {
    const bool refutes = self->claims.unsat_line && !self->claims.sat_line;
    const bool are_lemmas =
        refutes ? self->holds_empty_clause || self->is_glucose
                : self->is_glucose && (self->answer->models > 0 || !self->holds_only_totals);
    if (self->held.size > 0 && are_lemmas) note_proof(self);
    return release_held_models(self);
}

/* ---- Verdicts and counts ---- */

static nqsat_status read_verdict(reader *self, nq_claim verdict, bool prefixed) {
    NQ_TRY(end_model(self, false));
    self->model_is_bare = !prefixed;
    nq_claim_verdict(&self->claims, verdict, prefixed, self->lines.number);
    return NQSAT_OK;
}

static nqsat_status read_count(reader *self, const char *at, nq_count_kind kind) {
    NQ_TRY(end_model(self, false));
    bool has_fraction = false;
    const bool is_double = strstr(self->lines.text, " double ");
    NQ_TRY(nq_take_count(&self->lines, &at, is_double, self->count, self->rounding,
                         is_double ? &has_fraction : NULL, self->error));
    self->answer->has_fraction |= has_fraction;
    if (self->approximates && mpz_sgn(self->count) > 0) kind = NQ_COUNT_ESTIMATE;
    if (nq_take_word(&at, "+")) kind = NQ_COUNT_AT_LEAST;
    nq_claim_count(&self->claims, kind, self->count, self->rounding, self->lines.number);
    if (is_end(at)) return NQSAT_OK;
    return NQ_LINE_EXPECTED(&self->lines, at, "nothing after the count", self->error);
}

static nqsat_status read_enumerated_count(reader *self, const char *at) {
    self->answer->enumerated = true;
    return read_count(self, at, NQ_COUNT_EXACT);
}

static nqsat_status read_status(reader *self, const char *at) {
    const nq_claim verdict = verdict_in(at);
    if (verdict != NQ_CLAIMS_NOTHING) return read_verdict(self, verdict, true);
    const bool projected = nq_take_word(&at, "pmc");
    self->answer->projected |= projected;
    if (nq_take_word(&at, "solutions")) return read_enumerated_count(self, at);
    if (projected || nq_take_word(&at, "mc") || nq_is_digit(*nq_after_blanks(at)))
        return read_count(self, at, NQ_COUNT_EXACT);
    return NQ_LINE_EXPECTED(&self->lines, at, "a verdict or a count after 's'", self->error);
}

/* What follows "c s" in the Model Counting Competition's format, as in "exact arb int 92". */
static nqsat_status read_counter_status(reader *self, const char *at) {
    if (nq_take_word(&at, "type")) {
        if (starts_with(at, "wmc") || starts_with(at, "pwmc"))
            return NQ_LINE_FAIL(&self->lines, self->error, "a weighted count cannot be checked");
        self->answer->projected |= starts_with(at, "pmc");
    }
    const bool exact = nq_take_word(&at, "exact");
    if (!exact && !nq_take_word(&at, "approx")) return NQSAT_OK;
    while (nq_is_letter(*(at = nq_after_blanks(at)))) {
        if (starts_with(at, "log10"))
            return NQ_LINE_FAIL(&self->lines, self->error, "a logarithm is no count to compare");
        at += strcspn(at, " \t");
    }
    return read_count(self, at, exact ? NQ_COUNT_EXACT : NQ_COUNT_ESTIMATE);
}

/* ---- Other lines ---- */

static void remark(reader *self, bool is_error) {
    nq_answer *answer = self->answer;
    if (answer->reports_error || (answer->remark_line && !is_error)) return;
    answer->remark = nq_quote(self->lines.text);
    answer->remark_line = self->lines.number;
    answer->reports_error = is_error;
}

/* Takes clasp's "NAME :" if one number, perhaps with a plus, is all that follows. */
static bool take_statistic(const char **at, const char *name) {
    const char *rest = *at;
    if (!nq_take_word(&rest, name) || !nq_take_word(&rest, ":")) return false;
    rest = nq_after_blanks(rest);
    if (!nq_is_digit(*rest) || !is_end(rest + strspn(rest, "0123456789+"))) return false;
    *at = rest;
    return true;
}

bool nq_is_plain_verdict(const char *text) {
    return verdict_in(text) != NQ_CLAIMS_NOTHING || take_statistic(&text, "models");
}

static nqsat_status read_comment(reader *self, const char *at) {
    if (take_statistic(&at, "answer")) {
        if (self->is_opb) NQ_TRY(end_model(self, false));
        if (self->answer->models == 0) self->answer->skips_models = strtoull(at, NULL, 10) > 1;
        return NQSAT_OK;
    }
    self->approximates |= strstr(at, "[appmc] Number of solutions is") != NULL;
    self->is_glucose |= starts_with(at, "this is glucose");
    if (take_prefix(&at, "s")) return read_counter_status(self, at);
    if (take_statistic(&at, "models")) return read_enumerated_count(self, at);
    if (take_statistic(&at, "interrupted") || take_statistic(&at, "time limit"))
        self->answer->interrupted = true;
    if (verdict_in(at) == NQ_CLAIMS_UNKNOWN) self->unknown_comment_line = self->lines.number;
    if (starts_with(at, "error") || starts_with(at, "fatal")) remark(self, true);
    return NQSAT_OK;
}

static bool starts_model(const reader *self, const char *at, number_line numbers) {
    if (numbers.inner_zero) return false;
    return self->claims.awaits_model || numbers.below_minus_one || ends_in_zero(at) ||
           (*at == '[' && numbers.count > 1);
}

static nqsat_status read_bare_numbers(reader *self, const char *at) {
    const number_line numbers = survey_numbers(at);
    const bool announced = self->first_line || self->claims.awaits_model;
    if (self->answer->proof_line && !(announced && self->model_is_bare)) return NQSAT_OK;
    if (self->held.size > 0 && strcmp(at, "0") == 0) {
        self->holds_empty_clause = true;
        return NQSAT_OK;
    }
    const bool may_be_lemma = announced
                                  ? self->is_glucose && !self->first_line && !self->model_is_bare
                                  : !self->has_bare_model;
    if (may_be_lemma && !numbers.inner_zero && ends_in_zero(at)) return hold_clause(self, at);
    if (self->first_line || starts_model(self, at, numbers)) {
        self->has_bare_model = true;
        if (!announced) NQ_TRY(release_held_models(self));
        return read_literals(self, at);
    }
    if (numbers.count > 1 && !self->answer->stray_line && !self->prints_statistics)
        self->answer->stray_line = self->lines.number;
    if (!is_end(at + strspn(at, "0123456789")) || self->lone_numbers++ > 0) {
        remark(self, false);
        return NQSAT_OK;
    }
    self->lone_number_line = self->lines.number;
    self->lone_number_text = nq_quote(self->lines.text);
    self->answer->may_be_empty_model = strcmp(self->lines.text, " 0") == 0;
    return nq_take_count(&self->lines, &at, false, self->lone_number, self->rounding, NULL,
                         self->error);
}

static nqsat_status read_other_text(reader *self, const char *at) {
    if (take_statistic(&at, "models")) return read_enumerated_count(self, at);
    if (is_proof_line(at)) {
        note_proof(self);
        return NQSAT_OK;
    }
    self->prints_statistics |= is_sharpsat_banner(at);
    if (strstr(at, "SATISFIABLE")) {
        return NQ_LINE_FAIL(&self->lines, self->error,
                            "a verdict must have a line to itself, as in 's SATISFIABLE', not %s",
                            nq_quote(at).text);
    }
    const bool within_model = self->first_line || self->claims.awaits_model;
    if (within_model && (nq_is_digit(*at) || *at == '-') && ends_in_zero(at))
        return read_literals(self, at);
    const bool counts = strcasestr(at, "solutions") && strpbrk(at, "0123456789");
    if (!self->answer->unread_line && !self->prints_statistics && *at != '#' &&
        (counts || nq_shows_board(at))) {
        self->answer->unread_line = self->lines.number;
        self->answer->unread = nq_quote(at);
    }
    if (strstr(at, "INTERRUPTED")) self->answer->interrupted = true;
    if (*at != '|' && *at != '=' && *at != '#' && !is_minisat_banner(at) &&
        (!self->prints_statistics || strcasestr(at, "error")))
        remark(self, strcasestr(at, "error") != NULL);
    return NQSAT_OK;
}

static nqsat_status read_line(reader *self) {
    const char *at = nq_after_blanks(self->lines.text);
    if (!*at) return NQSAT_OK;
    if (take_prefix(&at, "v")) return read_literals(self, at);
    if (take_prefix(&at, "c")) return read_comment(self, at);
    if (take_prefix(&at, "s")) return read_status(self, at);
    if (is_only_numbers(at)) return read_bare_numbers(self, at);
    const nq_claim verdict = verdict_in(at);
    if (verdict != NQ_CLAIMS_NOTHING) return read_verdict(self, verdict, false);
    return read_other_text(self, at);
}

static void conclude(reader *self) {
    nq_claims_conclude(&self->claims);
    if (self->answer->claim != NQ_CLAIMS_NOTHING || self->answer->count_kind != NQ_NO_COUNT) {
        self->answer->may_be_empty_model = false;
        if (self->answer->remark_line) return;
        self->answer->remark = self->lone_number_text;
        self->answer->remark_line = self->lone_number_line;
        return;
    }
    if (self->unknown_comment_line) {
        nq_claim_verdict(&self->claims, NQ_CLAIMS_UNKNOWN, false, self->unknown_comment_line);
    } else if (self->lone_numbers == 1) {
        self->answer->count_is_bare = true;
        nq_claim_count(&self->claims, NQ_COUNT_EXACT, self->lone_number, NULL,
                       self->lone_number_line);
    }
    nq_claims_conclude(&self->claims);
}

static nqsat_status read_lines(reader *self) {
    do {
        NQ_TRY(nq_lines_next(&self->lines, self->error));
        NQ_TRY(read_line(self));
    } while (!self->lines.at_end);
    NQ_TRY(end_model(self, false));
    NQ_TRY(settle_held_clauses(self));
    conclude(self);
    return NQSAT_OK;
}

nqsat_status nq_read_answer(nq_scanner *scanner, nq_budget *budget, nq_model_fn *on_model,
                            void *user, nq_answer *answer, nqsat_error *error) {
    reader self = {.lines = {.scanner = scanner, .budget = budget, .limit = NQ_MAX_ANSWER_LINE},
                   .claims = {.answer = answer},
                   .answer = answer,
                   .held = {.budget = budget},
                   .on_model = on_model,
                   .user = user,
                   .error = error};
    mpz_inits(self.count, self.rounding, self.lone_number, NULL);
    const nqsat_status status = read_lines(&self);
    nq_lines_free(&self.lines);
    nq_release(budget, self.literals);
    nq_ints_free(&self.held);
    mpz_clears(self.count, self.rounding, self.lone_number, NULL);
    return status;
}

void nq_answer_init(nq_answer *answer) {
    *answer = (nq_answer){0};
    mpz_inits(answer->count, answer->rounding, NULL);
}

void nq_answer_free(nq_answer *answer) {
    mpz_clears(answer->count, answer->rounding, NULL);
}
