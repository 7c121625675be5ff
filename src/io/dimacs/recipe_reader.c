#include "io/dimacs/recipe_reader.h"

#include "io/text/lines.h"
#include "lib/base/value.h"

#include <string.h>

/* Within this file, NQSAT_BAD_INPUT has no message and means "unreadable". */

typedef struct {
    char text[32]; /* empty at the end of the line, and for a word too long to be ours */
} word;

static word take_word(const char **at) {
    word taken = {""};
    *at = nq_after_blanks(*at);
    for (size_t size = 0; **at && !nq_is_blank(**at); ++*at) {
        if (size + 1 == sizeof taken.text) return (word){""};
        const char byte = **at;
        taken.text[size++] = (char)(nq_is_letter(byte) ? byte | ('a' ^ 'A') : byte);
    }
    return taken;
}

static nqsat_status parse_number(const char *text, int *out) {
    uint64_t value = 0;
    NQ_TRY(nq_parse_whole(text, "", 0, NQSAT_MAX_N, &value, NULL));
    *out = (int)value;
    return NQSAT_OK;
}

static nqsat_status add_square(nqsat_problem *problem, bool queen, word value) {
    char *comma = strchr(value.text, ',');
    if (!comma) return NQSAT_BAD_INPUT;
    *comma = '\0';
    int row = 0, column = 0;
    NQ_TRY(parse_number(value.text, &row));
    NQ_TRY(parse_number(comma + 1, &column));
    return queen ? nqsat_problem_add_queen(problem, row, column, NULL)
                 : nqsat_problem_add_block(problem, row, column, NULL);
}

static nqsat_status read_valued_option(nq_recipe_reader *reader, const char *name, word value) {
    const bool queen = strcmp(name, "--queen") == 0;
    if (queen || strcmp(name, "--block") == 0) return add_square(reader->problem, queen, value);
    if (strcmp(name, "--rules") == 0) {
        size_t index = 0;
        NQ_TRY(nq_parse_choice(value.text, "", nq_rules_name, &index, NULL));
        return nqsat_problem_set_rules(reader->problem, (nqsat_rules)index, NULL);
    }
    if (strcmp(name, "--encoding") == 0) {
        reader->encoding.amo = nq_amo_named(value.text);
        return NQSAT_OK;
    }
    const bool leaves_clauses_alone = strcmp(name, "--format") == 0 ||
                                      strcmp(name, "--seed") == 0 ||
                                      strcmp(name, "--projection") == 0;
    return leaves_clauses_alone ? NQSAT_OK : NQSAT_BAD_INPUT;
}

static nqsat_status read_option(nq_recipe_reader *reader, const char **at) {
    const word name = take_word(at);
    if (strcmp(name.text, "--preserve-count") == 0) {
        reader->encoding.preserve_count = true;
    } else if (strcmp(name.text, "--unique") == 0) {
        reader->encoding.unique = true;
    } else if (strcmp(name.text, "--annotate") != 0 && strcmp(name.text, "--shuffle") != 0) {
        return read_valued_option(reader, name.text, take_word(at));
    }
    return NQSAT_OK;
}

static nqsat_status read_size(nq_recipe_reader *reader, const char **at) {
    if (!nq_take_word(at, "nq-sat") || !nq_take_word(at, "encode") || !nq_take_word(at, "-n"))
        return NQSAT_BAD_INPUT;
    int n = 0;
    NQ_TRY(parse_number(take_word(at).text, &n));
    return nqsat_problem_new(n, &reader->problem, NULL);
}

static nqsat_status read_command_line(nq_recipe_reader *reader, const char *at) {
    /* A certificate has a sentence before its command. */
    if (!nq_take_word(&at, "make:"))
        return reader->is_certificate && !reader->problem ? NQSAT_OK : NQSAT_BAD_INPUT;
    if (!reader->problem) NQ_TRY(read_size(reader, &at));
    while (*nq_after_blanks(at)) {
        if (nq_take_word(&at, "\\")) return *nq_after_blanks(at) ? NQSAT_BAD_INPUT : NQSAT_OK;
        NQ_TRY(read_option(reader, &at));
    }
    if (!reader->encoding.amo) return NQSAT_BAD_INPUT;
    reader->state = NQ_RECIPE_WHOLE;
    return NQSAT_OK;
}

static nqsat_status read_title(nq_recipe_reader *reader, const char *at, uint64_t line) {
    if (!nq_take_word(&at, "nq-sat")) return NQSAT_OK;
    const bool is_certificate = nq_take_word(&at, "certificate,");
    if ((!is_certificate && !nq_take_word(&at, "formula,")) || !nq_take_word(&at, "format"))
        return NQSAT_OK;
    reader->is_certificate = is_certificate;
    reader->line = line;
    reader->state = NQ_RECIPE_BEGUN;
    int version = 0;
    NQ_TRY(parse_number(take_word(&at).text, &version));
    return version == NQ_RECIPE_VERSION ? NQSAT_OK : NQSAT_BAD_INPUT;
}

nqsat_status nq_read_recipe_comment(nq_recipe_reader *reader, const char *text, uint64_t line,
                                    nqsat_error *error) {
    nqsat_status status = NQSAT_OK;
    if (reader->state == NQ_RECIPE_AWAITED) {
        status = read_title(reader, text, line);
    } else if (reader->state == NQ_RECIPE_BEGUN) {
        status = read_command_line(reader, text);
    }
    if (status != NQSAT_OK) reader->state = NQ_RECIPE_UNREADABLE;
    return status == NQSAT_NO_MEMORY ? NQ_OUT_OF_MEMORY(error) : NQSAT_OK;
}

void nq_recipe_reader_free(nq_recipe_reader *reader) {
    nqsat_problem_free(reader->problem);
    *reader = (nq_recipe_reader){0};
}
