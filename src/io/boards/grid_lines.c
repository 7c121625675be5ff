/* Lines that hold rows of a grid. */
#include "io/boards/reader_state.h"

#include <string.h>

nqsat_status nq_add_row(nq_board_reader *self) {
    if (nq_reads_problem(&self->assembly) && self->row.meanings & NQ_OTHER_CELL &&
        !nq_may_be_rule(&self->row)) {
        return nq_assembly_unread(&self->assembly, "expected a square (Q or 1 for a queen, . or 0 "
                                                   "for a free one, x or # for a blocked one)");
    }
    if (!nq_may_be_rule(&self->row)) {
        NQ_TRY(nq_end_squares(self));
        self->names_line = 0;
        if (self->header_is_apart) NQ_TRY(nq_end_header(self, false));
        self->header_line = 0;
        self->follows_grid = true;
    }
    return nq_drawing_add(&self->drawing, &self->row);
}

/* Short rows of digits are numbers, and short rows of other things are punctuation. */
static bool is_meant_as_row(const nq_board_reader *self, const char *text, bool after_words) {
    const nq_picture_row *row = &self->row;
    const size_t n = (size_t)nq_reader_size(self);
    const bool is_problem = nq_reads_problem(&self->assembly);
    if (row->only_bits) {
        const char *first = nq_after_separators(text);
        if (row->width == 1) return (is_problem && n < 2) || (n == 1 && nq_is_letter(*first));
        if (row->width == 2 && row->is_spaced)
            return n == 2 ? !strchr(text, '(') : is_problem && !n;
        if (row->is_spaced || row->width == n) return true;
        return !after_words && (self->drawing.rows > 0 || *first == '0' || !n) &&
               (is_problem || row->width > 2 || *first == '0');
    }
    const char *dash = text + strspn(text, "0123456789");
    const bool is_heading = dash > text && *dash == '-' && !*nq_after_blanks(dash + 1); /* "1-" */
    if (is_heading && n > 2 && row->width != n && self->drawing.rows == 0) return false;
    const bool has_queen = row->meanings & NQ_QUEEN_CELL;
    if (after_words) {
        if (row->width == 1) return n == 1 && has_queen;
        return (n ? row->width == n : row->width > 3) &&
               (row->symbols > 1 || (row->is_spaced && !nq_may_be_rule(row)));
    }
    if (row->width == n && n > 1) return true;
    if (row->width == 1 && n < 2 && !nq_may_be_rule(row)) return is_problem || n || has_queen;
    return has_queen || nq_may_be_rule(row) || row->width > 3 ||
           (row->width == 3 && row->symbols > 1) || self->drawing.rows > 0 ||
           (is_problem && !(row->meanings & NQ_OTHER_CELL));
}

bool nq_is_rows(nq_board_reader *self, const char *text, const char *end, bool after_words) {
    int n = nq_reader_size(self);
    for (const char *at = text, *row_end = NULL; row_end != end; at = row_end) {
        row_end = nq_end_of_row(at, end, n);
        if (!nq_cut_row(at, row_end, n, &self->row) || !is_meant_as_row(self, at, after_words))
            return false;
        if (!n && self->row.width <= NQ_WIDEST_PICTURE) n = (int)self->row.width;
        if (row_end < end) row_end += strspn(row_end, "])}, ");
    }
    return true;
}

nqsat_status nq_read_rows(nq_board_reader *self, const char *text, const char *end) {
    for (const char *at = text, *row_end = NULL; row_end != end; at = row_end) {
        row_end = nq_end_of_row(at, end, nq_reader_size(self));
        if ((at > text || row_end < end) &&
            !nq_cut_row(at, row_end, nq_reader_size(self), &self->row))
            return nq_assembly_unread(&self->assembly, "cannot cut this line into rows");
        NQ_TRY(nq_add_row(self));
        if (row_end < end) row_end += strspn(row_end, "])}, ");
    }
    return NQSAT_OK;
}

const char *nq_find_rows_after_words(nq_board_reader *self, const char *text, const char *end) {
    const char *sign = text, *bracket = strchr(text, '[');
    for (const char *at = text; (at = strpbrk(at, ":=?>"));) sign = ++at;
    if (strpbrk(sign, "23456789") && !sign[strspn(sign, "0123456789 ,;[]()")]) return NULL;
    const char *word = end;
    while (word - text > 1 && !(nq_is_letter(word[-1]) && nq_is_letter(word[-2]))) word--;
    const char *starts[] = {sign, bracket, word - text > 1 && word > sign ? word : NULL};
    for (size_t i = 0; i < NQ_LENGTH(starts); i++)
        if (starts[i] && starts[i] > text && starts[i] < end &&
            nq_is_rows(self, starts[i], end, true))
            return starts[i];
    return NULL;
}
