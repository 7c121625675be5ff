#include "tools/validate/cases/variation.h"

#include "lib/base/random.h"
#include "lib/base/text.h"
#include "lib/base/value.h"
#include "process/command.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char placeholder[] = "{options}";
static const char blanks[] = " \t\r\n";

/* ---- Groups ---- */

/* One of the values between a pair of braces: a text, or a range of whole numbers. */
typedef struct {
    const char *text;
    size_t length;
    bool is_range, is_malformed;
    int64_t least, most;
} choice;

static bool take_integer(const char **at, int64_t *value) {
    const bool negative = **at == '-';
    uint64_t digits = 0;
    *at += negative;
    if (!nq_take_digits(at, &digits) || digits > INT64_MAX / 2) return false;
    *value = negative ? -(int64_t)digits : (int64_t)digits;
    return true;
}

static choice read_choice(const char *text) {
    choice read = {.text = text, .length = strcspn(text, ",{}")};
    const char *dots = memmem(text, read.length, "..", 2);
    read.is_range = dots && !memchr(text, '/', read.length);
    if (!read.is_range) return read;
    const char *first = text;
    const char *second = dots + 2;
    read.is_malformed = !take_integer(&first, &read.least) || first != dots ||
                        !take_integer(&second, &read.most) || second != text + read.length ||
                        read.least > read.most;
    return read;
}

/* NULL for a sound group. */
static const char *flaw_in(const char *group) {
    if (!group[strspn(group, blanks)]) return "it is empty";
    bool has_placeholder = strstr(group, placeholder);
    for (nq_placeholder file = 0; file < NQ_PLACEHOLDER_COUNT; file++)
        has_placeholder |= nq_command_uses((const char *const[]){group, NULL}, file);
    if (has_placeholder) return "a placeholder such as {cnf} belongs in the command after `--`";
    for (const char *at = group; (at = strpbrk(at, "{}")); at++) {
        if (*at == '}') return "a '}' has no '{'";
        if (at[1] == '}') return "a pair of braces is empty";
        do {
            const choice value = read_choice(at + 1);
            if (value.is_malformed) return "a range is two whole numbers that rise, as in {1..100}";
            at += 1 + value.length;
        } while (*at == ',');
        if (*at != '}') return *at ? "braces cannot be nested" : "a '{' has no '}'";
    }
    return NULL;
}

nqsat_status nq_check_option_groups(const char *const *groups, nqsat_error *error) {
    size_t bytes = 0;
    for (; *groups; groups++) {
        const char *flaw = flaw_in(*groups);
        if (flaw)
            return NQ_FAIL(error, NQSAT_BAD_INPUT, "--vary %s: %s", nq_quote(*groups).text, flaw);
        bytes += strlen(*groups) + 1;
    }
    if (bytes <= NQ_MOST_OPTION_BYTES) return NQSAT_OK;
    return NQ_FAIL(error, NQSAT_BAD_INPUT, "the groups of --vary may have %d bytes in all, not %zu",
                   NQ_MOST_OPTION_BYTES, bytes);
}

/* Half of the draws favour the low end, since small limits and intervals make things happen. */
static int64_t draw_from_range(nq_random *random, choice range) {
    uint64_t span = (uint64_t)(range.most - range.least);
    if (span > 1 && nq_one_in(random, 2))
        span >>= nq_between(random, 0, 63 - __builtin_clzll(span));
    return range.least + (int64_t)(nq_random_next(random) % (span + 1));
}

/* No value is longer than its braces, so `out` needs no more room than the group. */
static void expand(nq_random *random, const char *group, char *out) {
    for (; *group; group++) {
        if (*group != '{') {
            *out++ = *group;
            continue;
        }
        choice drawn = {.text = ""};
        for (int seen = 1; *group != '}'; seen++) {
            const choice value = read_choice(group + 1);
            if (nq_one_in(random, seen)) drawn = value;
            group += 1 + value.length;
        }
        if (drawn.is_range) {
            out += snprintf(out, drawn.length, "%" PRId64, draw_from_range(random, drawn));
        } else {
            out = mempcpy(out, drawn.text, drawn.length);
        }
    }
    *out = '\0';
}

bool nq_add_option_word(nq_solver_options *options, const char *word, size_t length) {
    size_t used = strlen(options->text);
    if (used + (used > 0) + length >= sizeof options->text) return false;
    if (used > 0) options->text[used++] = ' ';
    *(char *)mempcpy(options->text + used, word, length) = '\0';
    return true;
}

nq_solver_options nq_draw_options(const char *const *groups, uint64_t seed) {
    nq_solver_options options = {""};
    nq_random random = {seed};
    for (; groups && *groups; groups++) {
        if (nq_one_in(&random, 2)) continue;
        char words[NQ_MOST_OPTION_BYTES];
        expand(&random, *groups, words);
        for (const char *at = words; *(at += strspn(at, blanks)); at += strcspn(at, blanks))
            nq_add_option_word(&options, at, strcspn(at, blanks));
    }
    return options;
}

/* ---- Drawn options ---- */

static bool starts_option(const char *word) {
    return (*word == '-' && !nq_is_digit(word[1])) || word[strcspn(word, "= ")] == '=';
}

static char *next_option(char *at) {
    do {
        at += strcspn(at, " ");
        at += *at == ' ';
    } while (*at && !starts_option(at));
    return at;
}

bool nq_drop_option(nq_solver_options *options, size_t index) {
    char *option = options->text;
    for (; index > 0; index--) option = next_option(option);
    if (!*option) return false;
    const char *rest = next_option(option);
    memmove(option - (!*rest && option > options->text), rest, strlen(rest) + 1);
    return true;
}

/* ---- The command ---- */

typedef struct {
    const char **words;
    char *text;
} command_builder;

static void add_as_words(command_builder *self, const char *options) {
    while (*options) {
        const size_t length = strcspn(options, " ");
        *self->words++ = self->text;
        self->text = mempcpy(self->text, options, length);
        *self->text++ = '\0';
        options += length + (options[length] == ' ');
    }
}

/* Within a longer word, such as a script for `sh -c`, the options keep their blanks. */
static void add_within_word(command_builder *self, const char *word, const char *options) {
    *self->words++ = self->text;
    for (const char *at; (at = strstr(word, placeholder)); word = at + strlen(placeholder))
        self->text = stpcpy(mempcpy(self->text, word, (size_t)(at - word)), options);
    self->text = stpcpy(self->text, word) + 1;
}

const char **nq_command_with_options(const char *const *command, const nq_solver_options *options) {
    size_t count = 0;
    size_t bytes = 0;
    size_t places = 0;
    for (; command[count]; count++) {
        bytes += strlen(command[count]) + 1;
        for (const char *at = command[count]; count > 0 && (at = strstr(at, placeholder)); at++)
            places++;
    }
    const size_t added = (places + 1) * (strlen(options->text) + 1);
    const size_t slots = count + added + 1;
    const char **words = malloc(slots * sizeof *words + bytes + added);
    if (!words) return NULL;
    command_builder self = {words, (char *)(words + slots)};
    *self.words++ = command[0];
    if (places == 0) add_as_words(&self, options->text);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(command[i], placeholder) == 0) {
            add_as_words(&self, options->text);
        } else {
            add_within_word(&self, command[i], options->text);
        }
    }
    *self.words = NULL;
    return words;
}
