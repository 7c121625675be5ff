#include "io/boards/syntax/prose.h"

#include "io/text/lines.h"

#include <string.h>

#define SOLUTIONS " solutions ways arrangements configurations placements boards models answers "
#define SOLUTION " solution way arrangement configuration placement model "
#define ADJECTIVES " total distinct unique different valid possible feasible fundamental such "
#define FILLERS " the a of is are was number no num n for queens queen problem found final all "
#define PROMPTS " enter input type give please many choose "
#define BOARD " board chessboard state position positions configuration placement "
#define ROWS " row rows "
#define COLUMNS " col cols column columns "
#define UNITS " s ms us ns sec secs second seconds milliseconds microseconds minutes "

/* A number beside one of these counts something else. */
#define OTHER_THINGS                                                                               \
    " time took elapsed per rate nodes steps calls backtracks checked tried tested explored "      \
    "visited examined partial invalid far max maximum limit expected "

typedef struct {
    const char *start, *end;
} span;

/* Whether a word starts here after another, as in "solutionCount". */
static bool is_hump(const char *at) {
    return at[0] >= 'A' && at[0] <= 'Z' && at[-1] >= 'a' && at[-1] <= 'z';
}

/* The next word before `end`; it is empty if there is none. */
static span next_word(const char *at, const char *end) {
    while (at < end && !nq_is_letter(*at)) at++;
    span word = {at, at};
    while (word.end < end && nq_is_letter(*word.end) && (word.end == at || !is_hump(word.end)))
        word.end++;
    return word;
}

static span last_word(const char *text, const char *at) {
    while (at > text && !nq_is_letter(at[-1])) at--;
    span word = {at, at};
    while (word.start > text && nq_is_letter(word.start[-1]) &&
           (word.start == at || !is_hump(word.start)))
        word.start--;
    return word;
}

static bool is_among(span word, const char *words) {
    char wanted[24] = " ";
    const size_t length = (size_t)(word.end - word.start);
    if (length == 0 || length + 3 > sizeof wanted) return false;
    for (size_t i = 0; i < length; i++) wanted[i + 1] = (char)(word.start[i] | ('a' - 'A'));
    wanted[length + 1] = ' ';
    return strstr(words, wanted) != NULL;
}

bool nq_has_word(const char *text, const char *end, const char *words) {
    for (span word = next_word(text, end); word.start < end; word = next_word(word.end, end))
        if (is_among(word, words)) return true;
    return false;
}

static bool has(span text, const char *words) {
    return nq_has_word(text.start, text.end, words);
}

static bool has_only(span text, const char *words) {
    for (span word = next_word(text.start, text.end); word.start < text.end;
         word = next_word(word.end, text.end))
        if (!is_among(word, words)) return false;
    return true;
}

nq_axis nq_axis_named(const char *text, const char *end) {
    const span label = {text, end};
    const bool rows = has(label, ROWS), columns = has(label, COLUMNS);
    if (!has_only(label, ROWS COLUMNS " queen index number format ")) return NQ_NO_AXIS;
    if (!rows || !columns) return rows ? NQ_ROW_AXIS : columns ? NQ_COLUMN_AXIS : NQ_NO_AXIS;
    return is_among(last_word(text, end), ROWS) ? NQ_COLUMN_THEN_ROW : NQ_ROW_THEN_COLUMN;
}

/* Whether the text starts with "solutions", perhaps after adjectives. */
static bool names_solutions(span text) {
    if (!nq_is_letter(*nq_after_blanks(text.start))) return false;
    span word = next_word(text.start, text.end);
    while (is_among(word, ADJECTIVES)) word = next_word(word.end, text.end);
    return is_among(word, SOLUTIONS SOLUTION);
}

/* ---- Numbers ---- */

/* `before` and `after` reach to the neighbouring numbers. */
static bool is_size(span before, span after) {
    const span last = last_word(before.start, before.end);
    const span next = next_word(after.start, after.end);
    const bool adjoins = next.start <= after.start + 1;
    if (adjoins && is_among(next, " x by queens queen ")) return true;
    if (strncmp(nq_after_blanks(after.start), "×", strlen("×")) == 0 || *after.start == '*')
        return true;
    if (names_solutions(after)) return false;
    const bool is_near = !memchr(last.end, ':', (size_t)(before.end - last.end));
    return is_among(last, " n size ") || (is_among(last, " x by for ") && is_near) ||
           (is_among(last, " queens ") && last.start > before.start + 1 &&
            has_only(before, " number of queens ")) ||
           (last.start == last.end && before.end > before.start &&
            memchr(before.start, '\x97', (size_t)(before.end - before.start)));
}

/* What the label says of the number after it. */
static nq_statement_kind kind_of_label(span label) {
    if (has(label, OTHER_THINGS)) return NQ_SAYS_NOTHING;
    const span last = last_word(label.start, label.end);
    if (has(label, SOLUTIONS) ? !is_among(last, " in first with after to than solution ")
                              : has(label, SOLUTION) && has(label, " count total of ") &&
                                    !is_among(last, " number no "))
        return NQ_SAYS_COUNT;
    if (!has_only(label, FILLERS " x i counted total count result answer output ans board size "))
        return NQ_SAYS_NOTHING;
    if (has(label, " total count counted "))
        return has_only(label, " total count number of queens ") && has(label, " queens ")
                   ? NQ_SAYS_NOTHING
                   : NQ_SAYS_COUNT;
    return has(label, " result answer output ans ") ? NQ_SAYS_RESULT : NQ_SAYS_NOTHING;
}

static bool is_prompt(span text) {
    const span last = last_word(text.start, text.end);
    return has(text, PROMPTS) && (!has(text, SOLUTION) || is_among(last, " n size queens "));
}

/* "N:" is a prompt too, but far more often states the size. */
static bool asks_for_size(span text) {
    return strpbrk(text.start, ":?=>") && has(text, " n size queens ") &&
           has_only(text, " n board size number of queens ");
}

bool nq_introduces_start(const char *text) {
    const span label = {text, text + strcspn(text, "0123456789")};
    return has(label, " initial starting empty ") &&
           has_only(label, " initial starting empty " BOARD " the random is ") && has(label, BOARD);
}

bool nq_speaks_of_blocks(const char *text) {
    if (!strpbrk(text, "aeoAEO")) return false; /* a short cut for the rows of large pictures */
    return nq_has_word(
        text, text + strlen(text),
        " block blocks blocked forbid forbidden obstacle obstacles wall walls hole holes "
        "exclude excluded banned avoid disallowed illegal unavailable ");
}

bool nq_may_name_queens(const char *text) {
    const span line = {text, text + strlen(text)};
    if (has(line, " no not never cannot without empty free ") || strstr(text, ":-")) return false;
    if (has(line, " queen queens ")) return true;
    for (span word = next_word(text, line.end); word.start < line.end;
         word = next_word(word.end, line.end)) {
        const bool is_short = word.end - word.start <= 1 + (*word.start == 'Q');
        if (!is_short &&
            !is_among(
                word, ROWS COLUMNS
                " at and in on place placed preplaced pre given givens "
                "fixed initial start first partial position positions pos square squares board "))
            return false;
    }
    return true;
}

void nq_blank_count_sign(char *text) {
    if (*text != '#') return;
    const span label = {text, text + strcspn(text, ":=")};
    if (*label.end && nq_is_digit(*nq_after_blanks(label.end + 1)) && has(label, SOLUTIONS) &&
        has_only(label, SOLUTIONS ADJECTIVES " of found "))
        *text = ' ';
}

void nq_blank_prompt(char *text) {
    if (!nq_is_letter(*text)) return;
    char *end = text + strcspn(text, ":?");
    if (!*end || !is_among(next_word(text, end), PROMPTS)) return;
    for (char *at = text + strcspn(text, "(["); at < end; at++) *at = ' ';
}

/* A label starts after the prompt, or after a comma. */
static span label_in(span text) {
    const span last = last_word(text.start, text.end);
    for (const char *at = last.start; at > text.start; at--) {
        const span head = {text.start, at};
        if (strchr(",;", at[-1]) || (strchr(":?", at[-1]) && !has(head, SOLUTIONS)))
            return (span){at, text.end};
    }
    return text;
}

static nq_statement_kind kind_of_number(span label, span before, span after) {
    const span last = last_word(before.start, before.end);
    if (is_among(next_word(after.start, after.end), UNITS)) return NQ_SAYS_NOTHING;
    if (names_solutions(after) && !is_among(last, SOLUTION)) {
        const bool is_part = is_among(last, " first last top showing printing displaying to ") ||
                             has(label_in(before), OTHER_THINGS) ||
                             has((span){after.start, after.start + strcspn(after.start, ",;(")},
                                 " per far checked tried tested explored visited examined shown ");
        if (is_part) return NQ_SAYS_NOTHING;
        return is_among(last, " least ") ? NQ_SAYS_AT_LEAST : NQ_SAYS_COUNT;
    }
    if (has(after, " total ") && has_only(after, " in total ")) return NQ_SAYS_COUNT;
    if (is_among(next_word(after.start, after.end), " of more ")) return NQ_SAYS_NOTHING;
    const nq_statement_kind kind = kind_of_label(label_in(label));
    return kind == NQ_SAYS_COUNT && *after.start == '+' ? NQ_SAYS_AT_LEAST : kind;
}

static void read_numbers(const nq_numbers *numbers, span line, int n, nq_statement *said) {
    enum { MOST_NUMBERS_IN_WORDS = 16 };
    const char *label = line.start, *gap = line.start;
    for (size_t i = 0, seen = 0; i < numbers->count && seen < MOST_NUMBERS_IN_WORDS; i++) {
        const nq_number *number = &numbers->items[i];
        const bool is_last = i + 1 == numbers->count;
        const span before = {gap, line.start + number->start};
        const span after = {line.start + number->end,
                            is_last ? line.end : line.start + number[1].start};
        gap = after.start;
        if (number->is_taken) {
            label = gap;
            continue;
        }
        seen++;
        nq_statement_kind kind = NQ_SAYS_NOTHING;
        const span head = {label, before.end};
        const bool ends_line = is_last && !nq_is_letter(*next_word(gap, line.end).start);
        const bool is_other_size = i == 0 && n && number->size != (uint64_t)n;
        if (ends_line && ((is_prompt(label_in(head)) && !has(head, SOLUTIONS)) ||
                          (is_other_size && asks_for_size(head)))) {
            kind = NQ_SAYS_AFTER_PROMPT;
        } else if (is_size(before, after) && !number->is_negative) {
            said->size = number->size;
            continue;
        } else {
            kind = kind_of_number((span){label, before.end}, before, after);
            if (kind == NQ_SAYS_NOTHING && ends_line && (said->size || number->is_negative) &&
                has_only(head, FILLERS SOLUTION " x size board "))
                kind = NQ_SAYS_RESULT;
        }
        label = gap;
        if (kind == NQ_SAYS_NOTHING || said->kind == NQ_SAYS_TWO_COUNTS) continue;
        said->kind = said->number && said->number->size != number->size ? NQ_SAYS_TWO_COUNTS : kind;
        said->number = number;
    }
}

/* ---- Words alone ---- */

static nq_statement_kind kind_of_words(span line) {
    for (span word = next_word(line.start, line.end); word.start < line.end;
         word = next_word(word.end, line.end)) {
        if (!is_among(word, " no zero ")) continue;
        if (names_solutions((span){word.end, line.end})) return NQ_SAYS_NO_SOLUTION;
        if (is_among(next_word(word.end, line.end), " more other further ")) return NQ_SAYS_NO_MORE;
    }
    const bool denies = has(line, " not t cannot ") && !has(line, " all every ") &&
                        (has(line, " possible solvable solved placed ") ||
                         (has(line, SOLUTIONS SOLUTION) && has(line, " exist exists found find ")));
    if (denies || has(line, " impossible unsolvable infeasible unsatisfiable ") ||
        (has(line, " unsat ") && has_only(line, " unsat result status ")))
        return NQ_SAYS_NO_SOLUTION;
    const span last = last_word(line.start, line.end), head = {line.start, last.start};
    if (!is_among(last, " none false no null nil ") ||
        !(is_prompt(head) || has_only(head, SOLUTION " result answer output ")))
        return NQ_SAYS_NOTHING;
    return strncmp(last.start, "false.", strlen("false.")) == 0 ? NQ_SAYS_NO_MORE : NQ_SAYS_NO;
}

nq_statement nq_read_statement(const nq_numbers *numbers, int n) {
    enum { LONGEST_SENTENCE = 1000 };
    const span line = {numbers->text, numbers->text + strlen(numbers->text)};
    nq_statement said = {0};
    /* MiniZinc's and Prolog's comments hold statistics. */
    if (*nq_after_blanks(line.start) == '%') return said;
    /* A short cut for the labels of a long list. */
    const span first = next_word(line.start, line.end);
    if (numbers->words == 1 && numbers->count > 0 && !numbers->items[0].is_negative &&
        first.end <= line.start + numbers->items[0].start && !nq_is_letter(*first.end) &&
        is_among(first, " solution board q qs "))
        return said;
    read_numbers(numbers, line, n, &said);
    if (!said.number && line.end - line.start < LONGEST_SENTENCE) said.kind = kind_of_words(line);
    if (said.kind == NQ_SAYS_COUNT && has(line, " found ") && !has(line, " total all "))
        said.kind = NQ_SAYS_FOUND;
    said.of_samples = said.kind != NQ_SAYS_NO_MORE &&
                      has(line, " first showing sample example examples more omitted ");
    said.of_classes = said.number && has(line, " fundamental symmetry symmetries rotations ");
    return said;
}
