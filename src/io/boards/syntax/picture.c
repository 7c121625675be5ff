#include "io/boards/syntax/picture.h"

#include "lib/base/text.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

/* A queen, two colours of square, and marks for blocked and for attacked ones. */
enum { MOST_SYMBOLS = 5 };

/* What take_symbol gives beside symbols. */
enum { NO_SYMBOL = 0, SEPARATOR = 1, BAR = 2, MODIFIER = 3, RULE = 4 };

static const bool separates[UCHAR_MAX + 1] = {
    [' '] = true, ['\t'] = true, ['\f'] = true, ['\v'] = true, [','] = true, [';'] = true,
    ['|'] = true, ['/'] = true,  ['['] = true,  [']'] = true,  ['('] = true, [')'] = true,
    ['{'] = true, ['}'] = true,  ['"'] = true,  ['\''] = true};

static const uint8_t meanings[UCHAR_MAX + 1] = {
    ['.'] = NQ_FREE_CELL,    ['0'] = NQ_FREE_CELL,    ['-'] = NQ_FREE_CELL,   ['_'] = NQ_FREE_CELL,
    [' '] = NQ_BLANK_CELL,   ['Q'] = NQ_QUEEN_CELL,   ['q'] = NQ_QUEEN_CELL,  ['1'] = NQ_QUEEN_CELL,
    ['x'] = NQ_BLOCKED_CELL, ['X'] = NQ_BLOCKED_CELL, ['#'] = NQ_BLOCKED_CELL};

nq_cell nq_meaning(uint8_t symbol) {
    return meanings[symbol] ? (nq_cell)meanings[symbol] : NQ_OTHER_CELL;
}

static bool is_separator(char byte) {
    return separates[(unsigned char)byte];
}

const char *nq_after_separators(const char *at) {
    while (is_separator(*at)) at++;
    return at;
}

/* ---- Symbols ---- */

static uint8_t take_wide_symbol(const char **at) {
    uint32_t code = (unsigned char)*(*at)++;
    code &= code >= 0xF0 ? 0x07 : code >= 0xE0 ? 0x0F : 0x1F;
    while ((**at & 0xC0) == 0x80) code = code << 6 | (*(*at)++ & 0x3F);
    switch (code) {
    case U'♛':
    case U'♕':
    case U'👑':
    case U'👸': return 'Q';
    case U'·':
    case U'□':
    case U'⬜': return '.';
    case U'×': return 'x';
    case U'│':
    case U'┃':
    case U'║': return BAR;
    case 0xFE0E:
    case 0xFE0F: return MODIFIER;
    default: return code >= U'─' && code <= U'╿' ? RULE : (uint8_t)(128 + code % 127);
    }
}

/* From the point of "1.", "1.0", or "1.000e+00" as NumPy saves it. */
static const char *after_fraction(const char *point) {
    const char *at = point + 1 + strspn(point + 1, "0");
    return strncasecmp(at, "e+00", strlen("e+00")) == 0 ? at + strlen("e+00") : at;
}

static bool ends_word(const char *at) {
    return !*at || is_separator(*at);
}

/* A cell of several characters, such as "True", "1.0" or "Q3". */
static uint8_t take_long_symbol(const char **at, bool is_first) {
    const char *start = *at, *end = start;
    uint8_t symbol = (uint8_t)*start;
    if ((*start == '0' || *start == '1') && start[1] == '.') {
        end = after_fraction(start + 1);
    } else if ((*start == '0' || *start == '1') && strncmp(start + 1, "E+00", 4) == 0) {
        end += strlen("0E+00");
        is_first = false;
    } else if (*start == 'Q' && nq_is_digit(start[1])) {
        end += 2 + (start[1] != '0' && nq_is_digit(start[2]));
    } else if (nq_take_word(&end, "true")) {
        symbol = '1';
    } else if (nq_take_word(&end, "false") || nq_take_word(&end, "none")) {
        symbol = '0';
    }
    /* Alone, "Q000" and "1." are whole rows. */
    if (end == start || !ends_word(end) || (is_first && !*nq_after_separators(end)))
        return NO_SYMBOL;
    *at = end;
    return symbol;
}

static uint8_t take_symbol(const char **at) {
    const unsigned char byte = (unsigned char)**at;
    if (byte > SCHAR_MAX) return take_wide_symbol(at);
    ++*at;
    if (separates[byte]) return byte == '|' ? BAR : SEPARATOR;
    const bool is_number = byte >= '2' && byte <= '9';
    return is_number || byte < ' ' || byte == ':' || byte == '=' ? NO_SYMBOL : byte;
}

/* ---- Cutting ---- */

typedef struct {
    nq_picture_row *row;
    uint64_t seen[4];
} cutter;

static cutter start_row(nq_picture_row *row) {
    row->width = 0;
    row->symbols = 0;
    row->meanings = 0;
    row->only_bits = row->is_spaced = true;
    return (cutter){.row = row};
}

static inline void add_cell(cutter *self, uint8_t symbol) {
    nq_picture_row *row = self->row;
    if (row->width < NQ_WIDEST_PICTURE) row->cells[row->width] = symbol;
    row->width++;
    if (self->seen[symbol / 64] >> symbol % 64 & 1) return;
    self->seen[symbol / 64] |= UINT64_C(1) << symbol % 64;
    row->symbols++;
    row->meanings |= nq_meaning(symbol);
    row->only_bits &= symbol == '0' || symbol == '1';
}

static bool spell_a_word(uint8_t first, uint8_t second) {
    return first != second && nq_is_letter(first) && nq_is_letter(second) && !meanings[first] &&
           !meanings[second];
}

/* Each character is a cell. */
static bool cut_characters(const char *at, const char *end, nq_picture_row *row) {
    cutter self = start_row(row);
    size_t words = 0;
    bool has_word = false, has_long_symbol = false;
    for (uint8_t last = SEPARATOR; at < end;) {
        uint8_t symbol = NO_SYMBOL;
        if (last <= BAR && !is_separator(*at) && !ends_word(at + 1))
            symbol = take_long_symbol(&at, words == 0);
        has_long_symbol |= symbol == 'Q';
        if (!symbol) symbol = take_symbol(&at);
        if (symbol == NO_SYMBOL || symbol == RULE || row->symbols > MOST_SYMBOLS) return false;
        if (symbol == MODIFIER) continue;
        if (symbol > BAR) {
            words += last <= BAR;
            has_word |= last > BAR && spell_a_word(last, symbol);
            add_cell(&self, symbol);
        }
        last = symbol;
        if (*at != ' ') continue;
        at++;
        last = SEPARATOR;
    }
    row->is_spaced = words == row->width;
    if (has_word && (row->symbols != 2 || row->width < 4)) return false;
    if (has_long_symbol && row->symbols == 1) return false; /* the names of a table's columns */
    const bool starts_number = row->width > 1 && row->cells[1] == '1' &&
                               (row->cells[0] == '-' || spell_a_word(row->cells[0], 'z'));
    if (words == 1 && row->width < 4 && starts_number) return false; /* "-1" or "a1" */
    /* "10 11" is two numbers, and "--- 1 ---" a heading. */
    const bool has_digit = self.seen[0] >> '0' & 3;
    return row->width > 0 && (words == 1 || row->is_spaced || !has_digit);
}

bool nq_cut_plain_row(const char *text, int n, nq_picture_row *row) {
    if (n < 4 || !text[0]) return false;
    cutter self = start_row(row);
    row->is_spaced = text[1] == ' ';
    row->label = NQ_NO_LABEL;
    for (const char *at = text; *at; at += row->is_spaced && *at) {
        const uint8_t symbol = (uint8_t)*at++;
        if (!meanings[symbol] || symbol == ' ' || symbol == '#' ||
            (row->is_spaced && *at && *at != ' '))
            return false;
        add_cell(&self, symbol);
    }
    return row->width == (size_t)n && row->symbols > 1 && row->symbols <= MOST_SYMBOLS &&
           row->meanings & NQ_QUEEN_CELL;
}

/* The byte between cells that may be empty, with '|' for any bar and ']' for "[ ][Q]"; or 0. */
static char delimiter_of(const char *text, const char *end) {
    char best = 0;
    for (const char *at = text; (at += strcspn(at, "|\xE2],;\t")) < end && *at;) {
        const char byte = *at;
        if (take_symbol(&at) == BAR) return '|';
        if (byte == ']' && *nq_after_blanks(at) == '[' && at < end) return ']';
        if (byte == ',' || byte == ';') return byte;
        if (byte == '\t') best = byte;
    }
    return best;
}

/* The one symbol up to the next delimiter, which may be padded as in "_Q_". */
static uint8_t take_field(const char **at, const char *end, char delimiter, bool *is_last) {
    uint8_t found = ' ';
    for (*is_last = true; *at < end;) {
        const char byte = **at;
        uint8_t symbol = found == ' ' ? take_long_symbol(at, false) : NO_SYMBOL;
        if (!symbol) symbol = take_symbol(at);
        if (delimiter == '|' ? symbol == BAR : byte == delimiter) {
            *is_last = false;
            break;
        }
        if (symbol == NO_SYMBOL || symbol == RULE) return NO_SYMBOL;
        if (symbol <= MODIFIER || (symbol == '_' && found != ' ' && delimiter == '|')) continue;
        if (found != ' ' && found != '_') return NO_SYMBOL;
        found = symbol;
    }
    return found;
}

/* Each field is a cell. An empty one at either end may lie outside the frame. */
static bool cut_fields(const char *text, const char *end, char delimiter, int n,
                       nq_picture_row *row) {
    size_t fields = 0, blanks = 0;
    uint8_t first = 0, last = 0;
    bool is_last = false;
    for (const char *at = text; !is_last; fields++) {
        if (!(last = take_field(&at, end, delimiter, &is_last))) return false;
        if (fields == 0) first = last;
        blanks += last == ' ';
    }
    const bool has_bars = delimiter == '|', is_framed = has_bars && first == ' ' && last == ' ';
    const size_t spare = n ? fields - (size_t)n : is_framed ? 2 : delimiter == ']';
    const bool skips_first =
        has_bars && first == ' ' && (spare == 2 || (spare == 1 && !nq_is_blank(*text)));
    if (spare > (size_t)skips_first + (last == ' ') || spare >= fields) return false;
    if (!n && !has_bars && delimiter != ']' && blanks < 2 && (last == ' ' || delimiter == '\t'))
        return false;
    cutter self = start_row(row);
    if (skips_first) take_field(&text, end, delimiter, &is_last);
    while (row->width < fields - spare)
        add_cell(&self, take_field(&text, end, delimiter, &is_last));
    /* Where free squares have a symbol, an empty field is padding. */
    return row->symbols <= MOST_SYMBOLS &&
           !(row->meanings & NQ_BLANK_CELL && row->meanings & NQ_FREE_CELL);
}

/* Spaces are the empty squares, as in "| Q  |". Each square may be two characters wide. */
static bool cut_spaces(const char *at, const char *end, int n, nq_picture_row *row) {
    const char *inside = at;
    const bool is_framed = take_symbol(&inside) == BAR;
    cutter self = start_row(row);
    for (at = is_framed ? inside : at; at < end;) {
        const uint8_t symbol = *at == ' ' ? (uint8_t)*at++ : take_symbol(&at);
        if (symbol == BAR && is_framed && at >= end) break;
        if (symbol <= RULE || row->width == NQ_WIDEST_PICTURE) return false;
        add_cell(&self, symbol);
    }
    if (!n || row->width == (size_t)n) return row->width > 3 && (n || is_framed);
    const size_t first = row->width == 2 * (size_t)n + 1;
    if (n < 4 || (row->width + 1 - first) / 2 != (size_t)n) return false;
    for (size_t i = 0; i < row->width; i++)
        if (i % 2 != first && row->cells[i] != ' ') return false;
    for (size_t i = 0; i < (size_t)n; i++) row->cells[i] = row->cells[2 * i + first];
    row->width = (size_t)n;
    return true;
}

static bool cut_cells(const char *text, const char *end, int n, nq_picture_row *row) {
    const bool by_characters = cut_characters(text, end, row);
    if (by_characters && row->width == (size_t)n) return true;
    if (by_characters && n > 3 && row->width == (size_t)n + 2 && row->width <= NQ_WIDEST_PICTURE &&
        row->symbols > 2 && strchr("#*", row->cells[0]) && row->cells[n + 1] == row->cells[0]) {
        memmove(row->cells, row->cells + 1, row->width -= 2); /* a frame */
        return true;
    }
    const bool is_alone = by_characters && row->width == 1 && !row->only_bits;
    const char delimiter = delimiter_of(text, end);
    if (!delimiter && !is_alone) return by_characters;
    return (delimiter && cut_fields(text, end, delimiter, n, row) && row->width > 1) ||
           (is_alone && cut_spaces(text, end, n, row)) || cut_characters(text, end, row);
}

/* ---- Labels ---- */

/* The label that fills the text, or NQ_NO_LABEL. */
static int label_of(const char *text, const char *end) {
    if (end == text + 1 && nq_is_letter(*text) && !meanings[(unsigned char)*text]) return *text;
    int number = 0;
    if (end == text || end - text > 5) return NQ_NO_LABEL;
    for (; text < end; text++) {
        if (!nq_is_digit(*text)) return NQ_NO_LABEL;
        number = number * 10 + (*text - '0');
    }
    return number;
}

static bool is_alphanumeric(char byte) {
    return nq_is_letter(byte) || nq_is_digit(byte);
}

static int take_left_label(const char **text) {
    const char *start = nq_after_blanks(*text);
    if (*start == '|') start = nq_after_blanks(start + 1);
    const char *end = start;
    while (is_alphanumeric(*end)) end++;
    const int label = label_of(start, end);
    if (label == NQ_NO_LABEL || (!is_separator(*end) && *end != ':' && *end != '\xE2'))
        return NQ_NO_LABEL;
    *text = end + (strchr(",;\t:", *end) != NULL);
    return label;
}

static int take_right_label(const char *text, const char **end) {
    const char *last = *end;
    while (last > text && nq_is_blank(last[-1])) last--;
    const char *start = last;
    while (start > text && is_alphanumeric(start[-1])) start--;
    const int label = label_of(start, last);
    if (label == NQ_NO_LABEL || start == text || !strchr(" \t|\x82\x91", start[-1]))
        return NQ_NO_LABEL;
    *end = start;
    return label;
}

static bool cut_labelled(const char *text, const char *end, int n, nq_picture_row *row) {
    const int left = take_left_label(&text);
    if (text >= end) return false;
    const char *inner_end = end;
    const int right = take_right_label(text, &inner_end);
    row->label = left == NQ_NO_LABEL ? right : left;
    if (row->label == NQ_NO_LABEL) return false;
    if (right == row->label && cut_cells(text, inner_end, n, row) &&
        (n ? row->width == (size_t)n : !row->only_bits))
        return true;
    return left != NQ_NO_LABEL && cut_cells(text, end, n, row) &&
           (n ? row->width == (size_t)n : !row->only_bits);
}

/* Without the size, "1 . Q ." has a label, but "1 . . ." and "o Q o o" have none. */
static bool starts_with_label(const nq_picture_row *row) {
    if (row->width < 3 || row->width > NQ_WIDEST_PICTURE || row->symbols < 3) return false;
    const uint8_t first = row->cells[0];
    if (!strchr("01aA", first) || memchr(row->cells + 1, '0', row->width - 1) ||
        memchr(row->cells + 1, '1', row->width - 1))
        return false;
    return first != '1' || row->meanings & NQ_OTHER_CELL || memchr(row->cells, 'Q', row->width);
}

bool nq_cut_row(const char *text, const char *end, int n, nq_picture_row *row) {
    row->label = NQ_NO_LABEL;
    const bool is_row = cut_cells(text, end, n, row);
    if (is_row && (!n || row->width == (size_t)n) && !starts_with_label(row)) return true;
    if (cut_labelled(text, end, n, row)) return true;
    row->label = NQ_NO_LABEL;
    return is_row && cut_cells(text, end, n, row);
}

/* ---- Several rows on a line ---- */

static size_t characters_in_word(const char **at) {
    size_t count = 0;
    while (!ends_word(*at)) count += take_symbol(at) != MODIFIER;
    return count;
}

const char *nq_end_of_row(const char *text, const char *end, int n) {
    const char *word = nq_after_separators(text), *word_end = word;
    if (word >= end) return end;
    if (!take_long_symbol(&word_end, true) && (word == text || word[-1] != '|')) {
        const size_t length = characters_in_word(&word_end);
        const char *next = nq_after_separators(word_end);
        if (next >= end) return end;
        if (length > 1 && (n ? length == (size_t)n : length == characters_in_word(&next)))
            return word_end;
    }
    /* Brackets around each cell do not end a row. */
    const char *close = word + strcspn(word, "])}");
    const char *second = nq_after_separators(word_end);
    const bool has_cells = second < close || memchr(text, ',', (size_t)(close - text));
    return has_cells && nq_after_separators(close) < end ? close + 1 : end;
}

/* ---- What stands around rows ---- */

bool nq_may_be_rule(const nq_picture_row *row) {
    return row->symbols == 1 && row->label == NQ_NO_LABEL &&
           (strchr(" -_#*~+<>", row->cells[0]) || row->cells[0] > SCHAR_MAX);
}

static bool labels_columns(const char *at) {
    int letters = 0;
    while (*at) {
        const uint8_t symbol = take_symbol(&at);
        if (symbol == NO_SYMBOL || (symbol > RULE && (symbol | ('a' - 'A')) != 'a' + letters++))
            return false;
    }
    return letters > 1;
}

bool nq_is_frame(const char *text) {
    size_t joints = 0, dashes = 0;
    bool is_wide = false;
    for (const char *at = text; *at;) {
        const char byte = *at;
        const uint8_t symbol = take_symbol(&at);
        is_wide |= byte == '=' || symbol == RULE;
        joints += byte == '+' || byte == ':' || symbol == BAR;
        dashes += byte == '-' && *at == '-';
        if (!strchr("+-=:", byte) && !nq_is_blank(byte) && symbol != BAR && symbol != RULE)
            return strncmp(text, "```", 3) == 0 || labels_columns(text);
    }
    return is_wide || (joints > 0 && dashes > 0) || (joints > 1 && strchr(text, '+'));
}

bool nq_has_loose_cells(const char *text) {
    size_t cells = 0;
    for (const char *at = text; *at; at++) {
        if (nq_is_letter(*at) && nq_is_letter(at[1])) return false;
        cells += at > text && at[-1] != *at && at[1] != *at && !nq_is_digit(at[-1]) &&
                 strchr("._*XQ|", *at);
    }
    return cells > 1 && strchr(text, ' ');
}

bool nq_holds_drawing(const char *text) {
    if (!strpbrk(text, "Q\xE2\xF0")) return false; /* how a queen starts */
    size_t queens = 0, others = 0;
    for (const char *at = text; *at;) {
        const uint8_t symbol = *at == '=' ? (uint8_t)*at++ : take_symbol(&at);
        if (symbol == 'Q' && !nq_is_letter(*at)) {
            queens++;
        } else if (symbol == BAR || (symbol > RULE && strchr(".-_*#xX+0=", symbol))) {
            others++;
        } else if (symbol != SEPARATOR && symbol != MODIFIER) {
            queens = others = 0;
        }
        if (queens > 0 && queens + others > 3) return true;
    }
    return false;
}

/* A failed cell such as "#DIV/0!" starts no comment: that would hide a board. */
static bool is_spreadsheet_error(const char *at) {
    const size_t length = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return strncmp(at, "#N/A", 4) == 0 || (length > 0 && strspn(at + 1 + length, "!?") == 1);
}

/* As in "Solution #1" and "#1:". */
static bool is_number_sign(const char *text, const char *sign) {
    const char *digits = nq_after_blanks(sign + 1), *before = sign;
    while (before > text && nq_is_blank(before[-1])) before--;
    const size_t length = strspn(digits, "0123456789");
    const char next = *nq_after_blanks(digits + length);
    if (before == text) return length > 0 && digits == sign + 1 && next && strchr(":[(", next);
    return length > 0 && before - text > 1 && nq_is_letter(before[-1]) && nq_is_letter(before[-2]);
}

/* The first byte that no row has, or the start of a word. */
static const char *end_of_cells(const char *at) {
    for (uint8_t last = SEPARATOR; *at;) {
        const char *start = at;
        const uint8_t symbol = take_symbol(&at);
        if (symbol == NO_SYMBOL || spell_a_word(last, symbol)) return start;
        last = symbol;
    }
    return at;
}

void nq_cut_comment(char *text) {
    char *sign = strchr(text, '#');
    while (sign && is_number_sign(text, sign)) sign = strchr(sign + 1, '#');
    if (!sign || is_spreadsheet_error(sign) || (sign > text && strchr("([", sign[-1]))) return;
    const char *cells = sign;
    while (cells > text && !strchr(":=?", cells[-1])) cells--;
    take_left_label(&cells);
    const char *words = end_of_cells(cells);
    if (!*words || (words > sign && nq_is_digit(*words) && cells > text && ends_word(words + 1) &&
                    !*nq_after_blanks(words + 1)))
        return;
    /* After cells, the comment starts at the last sign before its words. */
    if (words > text + strspn(text, "# \t") + 1) {
        for (char *at = sign; at < words; at++)
            if (*at == '#') sign = at;
    }
    *sign = '\0';
}
