#include "io/boards/chess.h"

#include "lib/base/value.h"

#include <string.h>

#define FEN_BYTES "0123456789Qq/"

const char *nq_find_fen(const char *text) {
    for (const char *slash = strchr(text, '/'); slash;) {
        const char *start = slash;
        while (start > text && strchr(FEN_BYTES, start[-1])) start--;
        const char *end = start + strspn(start, FEN_BYTES);
        const size_t size = (size_t)(end - start);
        const bool stands_apart = !nq_is_letter(*end) && *end != '.' &&
                                  (start == text || strchr(" \t\"'[(:=,", start[-1]));
        /* Without a queen, "8/8/8/8" is still no list, and "1/2" is a pair. */
        const bool has_queen = memchr(start, 'Q', size) || memchr(start, 'q', size);
        const bool is_empty = size > 4 && !memchr(start, '0', 1) &&
                              memcmp(start, slash + 1, (size_t)(end - slash - 1)) == 0;
        if (stands_apart && slash > start && (has_queen || is_empty)) return start;
        slash = strchr(end, '/');
    }
    return NULL;
}

/* Whose move it is, castling, en passant and the two clocks. */
static const char *after_other_fields(const char *at) {
    if (!nq_take_word(&at, "w") && !nq_take_word(&at, "b")) return at;
    for (int field = 0; field < 4; field++) {
        at = nq_after_blanks(at);
        at += strspn(at, field < 2 ? "-KQkq" : "0123456789");
    }
    return at;
}

nqsat_status nq_read_fen(nq_assembly *assembly, const char **at) {
    assembly->board_line = assembly->lines->number;
    int rows = 0;
    do {
        uint64_t width = 0;
        while (nq_is_digit(**at) || **at == 'Q' || **at == 'q') {
            uint64_t squares = 1;
            if (nq_is_digit(**at)) {
                nq_take_digits(at, &squares);
            } else {
                NQ_TRY(nq_assembly_add(assembly, rows, (int)width));
                ++*at;
            }
            if (squares > NQSAT_MAX_LARGE_N || (width += squares) > NQSAT_MAX_LARGE_N)
                return nq_assembly_unread(assembly, "a rank is wider than any board");
        }
        NQ_TRY(nq_assembly_size(assembly, (size_t)width, "square"));
        rows++;
    } while (**at == '/' && *++*at && strchr(FEN_BYTES, **at));
    NQ_TRY(nq_assembly_size(assembly, (size_t)rows, "rank"));
    *at = after_other_fields(*at);
    return nq_assembly_deliver(assembly, NQ_AS_FEN);
}

int nq_file_before(const nq_numbers *numbers, size_t index, int n) {
    enum { USUAL_FILES = 8 };
    const nq_number *rank = &numbers->items[index];
    const char *text = numbers->text, *after = text + rank->end;
    if (rank->start == 0 || !nq_is_letter(text[rank->start - 1]) || nq_is_letter(*after)) return -1;
    const char *start = text + rank->start - 1;
    const int file = (*start | ('a' - 'A')) - 'a';
    if (start > text && start[-1] == 'Q') start--;
    if (start > text && (nq_is_letter(start[-1]) || start[-1] == '_')) return -1;
    /* "x1 = 2" and "Q3" are names. One file too many is a square off the board. */
    const size_t files = n ? (size_t)n : numbers->count;
    const bool is_name = *nq_after_blanks(after) == '=' || *after == ':';
    return is_name || ((size_t)file > files && file >= USUAL_FILES) ? -1 : file;
}
