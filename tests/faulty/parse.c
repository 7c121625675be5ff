#include "parse.h"

#include <limits.h>
#include <string.h>

static const char blanks[] = " \t\r\n\v\f";

typedef struct {
    solver *solver;
    scope *scope;
    int_list clause;
    long clauses;
    bool has_header, ended;
} parser;

static const char *skip_blanks(const char *text) {
    return text + strspn(text, blanks);
}

/* Steps over the next word, if it is `word`. */
static bool take_word(const char **text, const char *word) {
    const char *start = skip_blanks(*text);
    const size_t length = strcspn(start, blanks);
    if (length != strlen(word) || strncmp(start, word, length) != 0) return false;
    *text = start + length;
    return true;
}

/* Steps over the next word, if it is a number that can be negated. */
static bool take_number(const char **text, int *number) {
    char *end;
    const long long value = strtoll(*text, &end, 10);
    if (end == *text || !strchr(blanks, *end) || value < -INT_MAX || value > INT_MAX) return false;
    *number = (int)value;
    *text = end;
    return true;
}

static void end_clause(parser *p) {
    if (faulty(CLAUSE_BUFFER) && p->clause.size > 128) p->clause.size = 128;
    if (p->clause.size > 0 || !faulty(EMPTY_CLAUSE_SKIPPED))
        add_input_clause(p->solver, &p->clause);
    p->clause.size = 0;
    p->clauses++;
}

static void add_number(parser *p, int number) {
    if (faulty(SHORT_LITERALS)) number = (int16_t)number;
    if (number == 0)
        end_clause(p);
    else
        push(&p->clause, import_literal(p->solver, number));
}

static const char *read_clauses(parser *p, const char *text) {
    if (!p->has_header) return "expected the header, p cnf VARIABLES CLAUSES";
    while (*skip_blanks(text)) {
        int number;
        if (!take_number(&text, &number)) return "expected a literal";
        if (abs(number) > p->scope->declared) return "a variable is past the header's count";
        if (faulty(CRLF_HIDES_ZERO) && number == 0 && *text == '\r') continue;
        add_number(p, number);
        if (faulty(ONE_CLAUSE_PER_LINE) && number == 0) break;
        if (faulty(TAB_JOINS_WORDS)) text += strcspn(text, " ");
    }
    if (faulty(NEWLINE_ENDS_CLAUSE) && p->clause.size > 0) end_clause(p);
    return NULL;
}

static const char *read_header(parser *p, const char *text) {
    int clauses;
    if (p->has_header) return "a second header";
    p->has_header = take_word(&text, "cnf") && take_number(&text, &p->scope->declared) &&
                    take_number(&text, &clauses) && p->scope->declared >= 0 && clauses >= 0;
    if (p->has_header && *skip_blanks(text)) return "expected a line feed after the header";
    return p->has_header ? NULL : "expected the header, p cnf VARIABLES CLAUSES";
}

static const char *read_projection(parser *p, const char *text) {
    p->scope->projected = true;
    for (int name; take_number(&text, &name) && name >= 0;) {
        if (name == 0) return NULL;
        push(&p->scope->shown, name);
    }
    return "expected variables and a closing 0 after c p show";
}

static const char *read_comment(parser *p, const char *line) {
    const char *text = line;
    if (take_word(&text, "c") && take_word(&text, "p") && take_word(&text, "show"))
        return read_projection(p, text);
    if (faulty(COMMENT_ENDS_FORMULA) && p->clauses > 0) p->ended = true;
    if (faulty(LONG_COMMENT) && strlen(line) > 1023)
        add_number(p, (int)(strtol(line + 1023, NULL, 10) % INT_MAX));
    return NULL;
}

/* Returns what is wrong with the line, or NULL. */
static const char *read_line(parser *p, const char *line) {
    if (faulty(LAST_LINE_LOST) && p->has_header && !strchr(line, '\n')) return NULL;
    const char *text = skip_blanks(line);
    if (*text == '%') p->ended = true; /* SATLIB's trailer */
    if (*text == '\0' || p->ended) return NULL;
    if (*text == 'c') return read_comment(p, text);
    return take_word(&text, "p") ? read_header(p, text) : read_clauses(p, text);
}

static const char *finish(parser *p) {
    int_list *shown = &p->scope->shown;
    if (!p->has_header) return "the header is missing";
    if (p->clause.size > 0) end_clause(p);
    if (faulty(EMPTY_FORMULA)) insist(p->clauses > 0, "there is no first clause");
    sort_without_repeats(shown);
    if (shown->size > 0 && shown->items[shown->size - 1] > p->scope->declared)
        return "a shown variable is past the header's count";
    return NULL;
}

bool parse_dimacs(FILE *file, solver *s, scope *variables) {
    parser p = {.solver = s, .scope = variables};
    const char *error = NULL;
    char *line = NULL;
    size_t capacity = 0;
    long line_number = 0;
    while (!error && !p.ended && getline(&line, &capacity, file) >= 0) {
        line_number++;
        const bool byte_order_mark = line_number == 1 && strncmp(line, "\xef\xbb\xbf", 3) == 0;
        error = read_line(&p, byte_order_mark ? line + 3 : line);
    }
    if (!error) error = ferror(file) ? "the input cannot be read" : finish(&p);
    if (error) fprintf(stderr, "faulty-solver: parse error in line %ld: %s\n", line_number, error);
    free(line);
    free(p.clause.items);
    return !error;
}
