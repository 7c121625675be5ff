#include "io/boards/board_reader.h"

#include "io/boards/board_json.h"
#include "io/boards/chess.h"
#include "io/boards/drawing.h"
#include "io/boards/prose.h"
#include "io/boards/statements.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

typedef struct {
    nq_assembly assembly;
    nq_drawing drawing;
    nq_picture_row row;
    nq_numbers numbers;
    nq_statements statements;
    nq_notation notation; /* of the board whose queens come one to a line */

    /* "0 1 2 3" labels the columns if a grid stands next to it. */
    uint64_t header_line;
    int header_base;
    bool header_is_apart, follows_grid;

    /* The lines so far of a list whose bracket is still open. */
    nq_kept_text wrapped;
} reader;

static int size_of(const reader *self) {
    return self->assembly.listing->n;
}

/* ---- Boards of several lines ---- */

static nqsat_status end_squares(reader *self) {
    nq_assembly *assembly = &self->assembly;
    if (!assembly->board_line) return NQSAT_OK;
    const bool is_problem = nq_reads_problem(assembly);
    if (!size_of(self)) assembly->listing->n = assembly->request->size_for_squares;
    if (is_problem && !size_of(self)) {
        return NQ_STOP_READING(assembly, NQ_MISFIT, assembly->board_line,
                               "squares do not tell the board size; give it on the line before "
                               "them, or with -n");
    }
    if (!size_of(self)) NQ_TRY(nq_assembly_size(assembly, assembly->queen_count, "queen"));
    if (is_problem || assembly->queen_count > 1 || size_of(self) == 1)
        return nq_assembly_deliver(assembly, self->notation);
    return NQ_STOP_READING(assembly, NQ_UNREAD_LINE, assembly->board_line,
                           "%d and %d look like one square, but no board goes with it",
                           assembly->queens[0].row, assembly->queens[0].column);
}

/* Before a list or at the end, where no grid has claimed the header. */
static nqsat_status end_header(reader *self, bool at_end) {
    nq_assembly *assembly = &self->assembly;
    nq_boards_read *listing = assembly->listing;
    const uint64_t line = self->header_line;
    self->header_line = 0;
    if (!line) return NQSAT_OK;
    if (listing->boards == 0 ? !at_end : listing->notations == 1U << NQ_AS_GRID) {
        if (!listing->ambiguous_line) listing->ambiguous_line = line;
        return NQSAT_OK;
    }
    assembly->board_line = line;
    for (int row = 0; row < listing->n; row++)
        NQ_TRY(nq_assembly_add(assembly, row, row + self->header_base));
    return nq_assembly_deliver(assembly, NQ_AS_COLUMNS);
}

/* Called before a board that is no grid. */
static nqsat_status end_boards(reader *self, bool at_end) {
    self->follows_grid = false;
    NQ_TRY(end_squares(self));
    NQ_TRY(nq_drawing_end(&self->drawing, at_end));
    return end_header(self, at_end);
}

/* ---- Grids ---- */

static nqsat_status add_row(reader *self) {
    if (nq_reads_problem(&self->assembly) && self->row.meanings & NQ_OTHER_CELL &&
        !nq_may_be_rule(&self->row)) {
        return nq_assembly_unread(&self->assembly, "expected a square (Q or 1 for a queen, . or 0 "
                                                   "for a free one, x or # for a blocked one)");
    }
    if (!nq_may_be_rule(&self->row)) {
        NQ_TRY(end_squares(self));
        if (self->header_is_apart) NQ_TRY(end_header(self, false));
        self->header_line = 0;
        self->follows_grid = true;
    }
    return nq_drawing_add(&self->drawing, &self->row);
}

/* Short rows of digits are numbers, and short rows of other things are punctuation. */
static bool is_meant_as_row(const reader *self, const char *text, bool after_words) {
    const nq_picture_row *row = &self->row;
    const size_t n = (size_t)size_of(self);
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

/* Whether all of the text is rows. If it is one, that is left in `row`. */
static bool is_rows(reader *self, const char *text, const char *end, bool after_words) {
    int n = size_of(self);
    for (const char *at = text, *row_end = NULL; row_end != end; at = row_end) {
        row_end = nq_end_of_row(at, end, n);
        if (!nq_cut_row(at, row_end, n, &self->row) || !is_meant_as_row(self, at, after_words))
            return false;
        if (!n && self->row.width <= NQ_WIDEST_PICTURE) n = (int)self->row.width;
        if (row_end < end) row_end += strspn(row_end, ", ");
    }
    return true;
}

static nqsat_status read_rows(reader *self, const char *text, const char *end) {
    for (const char *at = text, *row_end = NULL; row_end != end; at = row_end) {
        row_end = nq_end_of_row(at, end, size_of(self));
        if ((at > text || row_end < end) && !nq_cut_row(at, row_end, size_of(self), &self->row))
            return nq_assembly_unread(&self->assembly, "cannot cut this line into rows");
        NQ_TRY(add_row(self));
        if (row_end < end) row_end += strspn(row_end, ", ");
    }
    return NQSAT_OK;
}

/* Where rows start after a prompt or a label, or NULL. */
static const char *find_rows_after_words(reader *self, const char *text, const char *end) {
    const char *sign = end, *bracket = strchr(text, '[');
    while (sign > text && !strchr(":=?>", sign[-1])) sign--;
    const char *word = end;
    while (word - text > 1 && !(nq_is_letter(word[-1]) && nq_is_letter(word[-2]))) word--;
    const char *starts[] = {sign, bracket, word - text > 1 && word > sign ? word : NULL};
    for (size_t i = 0; i < NQ_LENGTH(starts); i++)
        if (starts[i] && starts[i] > text && starts[i] < end && is_rows(self, starts[i], end, true))
            return starts[i];
    return NULL;
}

/* ---- Numbers ---- */

static nqsat_status take_number(reader *self, size_t index, int *value) {
    nq_number *number = &self->numbers.items[index];
    if (number->size > INT_MAX)
        return nq_assembly_unread(&self->assembly, "a number is too large for any board");
    number->is_taken = true;
    *value = number->is_negative ? -(int)number->size : (int)number->size;
    return NQSAT_OK;
}

/* A row of a matrix whose queens are numbered, such as "0 0 3 0". */
static bool is_numbered_row(reader *self, const nq_number *items, size_t length, int *number) {
    size_t zeros = 0;
    for (size_t i = 0; i < length; i++) zeros += items[i].size == 0;
    if (zeros + 1 != length || length > NQ_WIDEST_PICTURE || length < 3) return false;
    nq_picture_row *row = &self->row;
    for (size_t i = 0; i < length; i++) {
        if (items[i].is_negative || items[i].size > length) return false;
        if (items[i].size) *number = (int)items[i].size;
        row->cells[i] = items[i].size ? '1' : '0';
    }
    row->width = length;
    row->symbols = 2;
    row->meanings = NQ_FREE_CELL | NQ_QUEEN_CELL;
    row->only_bits = row->is_spaced = true;
    row->label = NQ_NO_LABEL;
    return true;
}

/* The queens of a list have been added. */
static nqsat_status end_list(reader *self, bool is_bare, bool follows_grid) {
    nq_assembly *assembly = &self->assembly;
    const int n = size_of(self), base = assembly->queens[0].column;
    int counting = 0, zeros = 0;
    for (int row = 0; row < n; row++) {
        counting += assembly->queens[row].column == (int64_t)base + row;
        zeros += assembly->queens[row].column == 0;
    }
    if (zeros > 1 && nq_reads_problem(assembly))
        return nq_assembly_unread(assembly, "several queens in column 0; an open row is -1");
    if (!is_bare || n < 2 || counting < n || base < 0 || base > 1)
        return nq_assembly_deliver(assembly, NQ_AS_COLUMNS);
    assembly->board_line = 0;
    assembly->queen_count = 0;
    self->header_line = follows_grid ? 0 : assembly->lines->number;
    self->header_base = base;
    self->header_is_apart = false;
    return NQSAT_OK;
}

static bool is_bare(const nq_numbers *numbers, size_t length) {
    return length == numbers->count && numbers->words == 0 && !numbers->items[0].gap_holds;
}

static nqsat_status read_list(reader *self, size_t first, size_t length) {
    nq_number *items = self->numbers.items + first;
    int value = 0;
    if (is_numbered_row(self, items, length, &value)) {
        for (size_t i = 0; i < length; i++) items[i].is_taken = true;
        NQ_TRY(add_row(self));
        self->drawing.first_number = value;
        return NQSAT_OK;
    }
    const bool follows_grid = self->follows_grid && self->drawing.rows == 0;
    NQ_TRY(end_boards(self, false));
    NQ_TRY(nq_assembly_size(&self->assembly, length, "column"));
    for (size_t row = 0; row < length; row++) {
        NQ_TRY(take_number(self, first + row, &value));
        NQ_TRY(nq_assembly_add(&self->assembly, (int)row, value));
    }
    return end_list(self, is_bare(&self->numbers, length), follows_grid);
}

/* Whether a number such as 2413 is a list without spaces. */
static bool is_digit_list(const reader *self, const nq_number *number) {
    const char *text = self->numbers.text, *digits = text + number->start;
    const size_t length = strspn(digits, "0123456789"), n = (size_t)size_of(self);
    if (length < 2 || length > 10 || number->is_negative || (n && length != n) ||
        self->assembly.request->purpose == NQ_COUNT_WANTED)
        return false;
    const char *label = number == self->numbers.items ? text : text + number[-1].end;
    if (self->numbers.words > 0 &&
        (length < 4 || nq_is_letter(*nq_after_blanks(digits + length)) ||
         !nq_has_word(text, digits, " solution board queens enter answer ") ||
         nq_has_word(label, digits, " solutions time nodes steps calls count total ") ||
         !(number->gap_holds & NQ_GAP_SIGN)))
        return false;
    unsigned seen = 0;
    for (size_t i = 0; i < length; i++) seen |= 1U << (digits[i] - '0');
    const unsigned all = (1U << length) - 1;
    return n || (length > 3 && (seen == all || seen == all << 1));
}

static nqsat_status read_digit_list(reader *self, nq_number *number) {
    const char *digits = self->numbers.text + number->start;
    const size_t length = strspn(digits, "0123456789");
    const bool follows_grid = self->follows_grid && self->drawing.rows == 0;
    number->is_taken = true;
    NQ_TRY(end_boards(self, false));
    NQ_TRY(nq_assembly_size(&self->assembly, length, "column"));
    for (size_t row = 0; row < length; row++)
        NQ_TRY(nq_assembly_add(&self->assembly, (int)row, digits[row] - '0'));
    return end_list(self, is_bare(&self->numbers, 1), follows_grid);
}

/* Whether the words before a pair name its column first. */
static bool starts_with_column(const nq_numbers *numbers, size_t first) {
    const nq_number *items = numbers->items + first;
    return numbers->words > 0 &&
           nq_has_word(numbers->text + items[0].end, numbers->text + items[1].start, " row ");
}

static nqsat_status add_pair(reader *self, size_t first) {
    int row = 0, column = 0;
    const bool swaps = starts_with_column(&self->numbers, first);
    NQ_TRY(take_number(self, first + swaps, &row));
    NQ_TRY(take_number(self, first + !swaps, &column));
    return nq_assembly_add(&self->assembly, row, column);
}

/* A line of several squares is a board, but lines of one square each add up to one. So do all the
 * squares of a problem. */
static nqsat_status begin_squares(reader *self, nq_notation notation, bool is_single) {
    const char *text = self->numbers.text, *end = text + strlen(text);
    const bool is_problem = nq_reads_problem(&self->assembly);
    if (self->numbers.words > 0 &&
        nq_has_word(text, end, " block blocks blocked try trying removing removed backtrack "))
        return nq_assembly_unread(&self->assembly, "these squares may not be those of queens");
    if (!self->assembly.board_line || notation != self->notation || !(is_single || is_problem))
        NQ_TRY(end_boards(self, false));
    self->notation = notation;
    return NQSAT_OK;
}

static nqsat_status finish_squares(reader *self, bool is_single) {
    const bool is_full = self->assembly.queen_count == (size_t)size_of(self);
    return nq_reads_problem(&self->assembly) || (is_single && !is_full) ? NQSAT_OK
                                                                        : end_squares(self);
}

static nqsat_status read_pairs(reader *self, size_t first, size_t length) {
    NQ_TRY(begin_squares(self, NQ_AS_PAIRS, length == 2));
    for (size_t i = 0; i < length; i += 2) NQ_TRY(add_pair(self, first + i));
    return finish_squares(self, length == 2);
}

/* Whether the line's last two numbers are one square, as in "0,3", "Queen 1 at (0, 3)", "q[0] = 3"
 * or "row 0, column 3". */
static bool ends_in_pair(const nq_numbers *numbers) {
    if (numbers->count < 2 || numbers->count > 3 || numbers->measures > 0) return false;
    const nq_number *pair = numbers->items + numbers->count - 2;
    const char *text = numbers->text, *second = text + pair[1].start;
    const bool is_apart = pair[1].gap_holds & NQ_GAP_OPEN && pair[1].gap_holds & NQ_GAP_CLOSE;
    if (pair[0].is_taken || pair[1].is_taken || is_apart) return false;
    if (!pair[1].gap_holds && pair[0].gap_holds & NQ_GAP_OPEN) return true;
    if (numbers->words == 0)
        return numbers->count == 2 || (pair[0].gap_holds && !pair[1].gap_holds);
    if (nq_has_word(text, second, " row ") && nq_has_word(text, second, " col column "))
        return true;
    const char *start = nq_after_separators(text);
    const bool names_row = nq_take_word(&start, "queen") || nq_take_word(&start, "row") ||
                           nq_take_word(&start, "column") ||
                           (strchr("qQxX", *start) && !nq_is_letter(start[1]) && start++);
    return names_row && (numbers->count == 2 || !pair[1].gap_holds) &&
           start + strspn(start, " \t_[(#") == text + numbers->items[0].start;
}

static nqsat_status read_chess_squares(reader *self) {
    const nq_numbers *numbers = &self->numbers;
    const int n = nq_reads_problem(&self->assembly) ? NQ_MOST_FILES : size_of(self);
    size_t squares = 0;
    for (size_t i = 0; i < numbers->count; i++) squares += nq_file_before(numbers, i, n) >= 0;
    if (squares == 0) return NQSAT_OK;
    NQ_TRY(begin_squares(self, NQ_AS_CHESS, squares == 1));
    for (size_t i = 0; i < numbers->count; i++) {
        const int file = nq_file_before(numbers, i, squares > 1 ? NQ_MOST_FILES : n);
        int rank = 0;
        if (file < 0) continue;
        if (squares > 1 && numbers->items[i].gap_holds & NQ_GAP_CLOSE &&
            self->assembly.queen_count > 1)
            NQ_TRY(finish_squares(self, false));
        NQ_TRY(take_number(self, i, &rank));
        NQ_TRY(nq_assembly_add(&self->assembly, rank, file));
    }
    return finish_squares(self, squares == 1);
}

/* As in "Solution 2 - 1 3 0 2". */
static bool starts_with_label(const reader *self, size_t first, size_t length) {
    const nq_number *items = self->numbers.items + first;
    const size_t n = (size_t)size_of(self);
    if (length < 4 || (n && length != n + 1)) return false;
    const bool is_next = items[0].size - self->assembly.listing->boards <= 1;
    return is_next && (items[1].gap != items[2].gap ? items[2].gap == items[3].gap
                                                    : n && items[0].gap_holds & NQ_GAP_WORD);
}

/* Reads the board that starts at this number, if there is one, and moves past it. */
static nqsat_status read_run(reader *self, size_t *at) {
    const nq_numbers *numbers = &self->numbers;
    const size_t first = *at, n = (size_t)size_of(self);
    *at = first + 1;
    if (numbers->items[first].is_taken) return NQSAT_OK;
    if (is_digit_list(self, &numbers->items[first]))
        return read_digit_list(self, &numbers->items[first]);
    const size_t list = nq_list_length(numbers, first), pairs = nq_pairs_length(numbers, first);
    if (pairs > 0 && pairs >= list && list != n) {
        /* An odd one out is a label, or else is left over and so is not passed. */
        if (pairs % 2 && nq_pairs_length(numbers, first + 1)) return NQSAT_OK;
        *at = first + pairs / 2 * 2;
        return read_pairs(self, first, pairs / 2 * 2);
    }
    if (pairs > 0 && n == 2 && list == 2 && strchr(numbers->text, '(')) {
        *at = first + pairs / 2 * 2;
        return read_pairs(self, first, pairs / 2 * 2);
    }
    const nq_number *number = &numbers->items[first];
    const bool is_enclosed = number->gap_holds & NQ_GAP_OPEN &&
                             strchr("])},", *nq_after_blanks(numbers->text + number->end));
    const bool is_small = list == n && (n == 1 ? is_enclosed : !strchr(numbers->text, '('));
    if ((list < 3 && !is_small) || starts_with_label(self, first, list)) return NQSAT_OK;
    *at = first + list;
    return read_list(self, first, list);
}

/* "q1,q2,q3,q4" names the columns of a table. */
static bool names_columns(const nq_numbers *numbers) {
    const nq_number *items = numbers->items;
    if (numbers->count < 3 || numbers->words < numbers->count || items[0].size > 1) return false;
    for (size_t i = 1; i < numbers->count; i++) {
        if (items[i].size != items[0].size + i || items[i].gap != items[1].gap) return false;
    }
    return items[1].gap_holds == NQ_GAP_WORD &&
           (items[0].size == 0 || nq_file_before(numbers, 1, (int)numbers->count) < 0);
}

/* ---- Lines ---- */

/* Numbers that no board took need words to explain them. */
static bool leaves_data(const reader *self, size_t left) {
    const nq_numbers *numbers = &self->numbers;
    const size_t n = size_of(self) > 4 ? (size_t)size_of(self) : 4;
    size_t small = 0;
    for (size_t i = 0; i < numbers->count; i++) {
        const nq_number *number = &numbers->items[i];
        if (number->is_taken) continue;
        /* Beside its queens, clingo may show atoms such as row(1). */
        const char *start = numbers->text + number->start;
        if (left < numbers->count && number->start > 1 && start[-1] == '(' &&
            nq_is_letter(start[-2]) && numbers->text[number->end] == ')')
            continue;
        small += number->size <= n;
        const bool is_in_data = i > 0 && !(number->gap_holds & NQ_GAP_WORD) &&
                                (number[-1].is_taken || !number->gap_holds) &&
                                !nq_is_letter(*nq_after_blanks(numbers->text + number->end));
        if (is_in_data) return true;
    }
    if (numbers->words == 0) return left + numbers->measures > 1;
    return small >= n || (left > numbers->words + 1);
}

static nqsat_status read_words(reader *self, size_t left) {
    nq_assembly *assembly = &self->assembly;
    const bool has_board = left < self->numbers.count;
    if (!names_columns(&self->numbers) && leaves_data(self, left))
        return nq_assembly_unread(assembly, "this looks like data, but is no board");
    if (nq_holds_drawing(self->numbers.text))
        return nq_assembly_unread(assembly, "this looks like a picture, but is no row of one");
    if (has_board && self->numbers.words == 0) return NQSAT_OK;
    if (!has_board) {
        if (!nq_reads_problem(assembly)) NQ_TRY(end_squares(self));
        NQ_TRY(nq_drawing_end(&self->drawing, false));
        self->header_is_apart = true;
        self->follows_grid = false;
    }
    return nq_statements_add(&self->statements, &self->numbers, has_board);
}

static nqsat_status read_numbers(reader *self, const char *text) {
    nq_numbers *numbers = &self->numbers;
    if (!nq_find_numbers(numbers, text)) return NQ_OUT_OF_MEMORY(self->assembly.error);
    if (numbers->words == 0 || !names_columns(numbers)) {
        if (numbers->words > 0) NQ_TRY(read_chess_squares(self));
        for (size_t at = 0; at < numbers->count;) NQ_TRY(read_run(self, &at));
        if (ends_in_pair(numbers)) NQ_TRY(read_pairs(self, numbers->count - 2, 2));
    }
    size_t left = 0;
    for (size_t i = 0; i < numbers->count; i++) left += !numbers->items[i].is_taken;
    return left == 0 && numbers->count > 0 && numbers->words + numbers->measures == 0 &&
                   !strchr(text, 'Q')
               ? NQSAT_OK
               : read_words(self, left);
}

/* Reads what stands before a board on its line. A label of one row does not end its grid. */
static nqsat_status read_label(reader *self, char *text, const char *end) {
    char *last = text + (end - text);
    const char kept = *last;
    *last = '\0';
    const nqsat_status status =
        self->drawing.rows > 0 && !strpbrk(text, "[,") &&
                (nq_has_word(text, end, " row rank ") || !nq_has_word(text, end, " solution "))
            ? NQSAT_OK
            : read_numbers(self, text);
    *last = kept;
    return status;
}

static nqsat_status read_text(reader *self, char *text) {
    for (const char *fen = NULL; (fen = nq_find_fen(text)); text += fen - text) {
        if (nq_after_separators(text) < fen) NQ_TRY(read_label(self, text, fen));
        NQ_TRY(end_boards(self, false));
        NQ_TRY(nq_read_fen(&self->assembly, &fen));
    }
    if (nq_is_frame(text)) {
        nq_statements_add_rule(&self->statements, text);
        return NQSAT_OK;
    }
    const char *end = text + strlen(text);
    if (is_rows(self, text, end, false)) return read_rows(self, text, end);
    if (!*nq_after_separators(text) && !strstr(text, "[]")) {
        self->follows_grid = false;
        return size_of(self) || nq_reads_problem(&self->assembly) ? NQSAT_OK : end_squares(self);
    }
    const char *rows =
        text[strspn(text, "0123456789 ,[]()")] ? find_rows_after_words(self, text, end) : NULL;
    if (!rows) return read_numbers(self, text);
    NQ_TRY(read_label(self, text, rows));
    return is_rows(self, rows, end, true) ? read_rows(self, rows, end) : read_numbers(self, rows);
}

static nqsat_status end_wrapped(reader *self) {
    const bool has_text = self->wrapped.size > 0;
    self->wrapped.size = 0;
    return has_text ? read_text(self, self->wrapped.text) : NQSAT_OK;
}

static nqsat_status add_to_wrapped(reader *self, const char *text) {
    const nq_lines *lines = self->assembly.lines;
    if (self->wrapped.size > lines->limit)
        return nq_assembly_unread(&self->assembly, "the list is longer than any board");
    return nq_keep_text(&self->wrapped, lines->budget, text, ' ')
               ? NQSAT_OK
               : NQ_OUT_OF_MEMORY(self->assembly.error);
}

static nqsat_status read_line(reader *self) {
    static const char in_list[] = "0123456789-., \t";
    char *text = self->assembly.lines->text;
    if (self->wrapped.size > 0) {
        const char *rest = text + strspn(text, in_list);
        if (!*rest || *rest == ']') NQ_TRY(add_to_wrapped(self, text));
        if (!*rest) return NQSAT_OK;
        NQ_TRY(end_wrapped(self));
        if (*rest == ']') return NQSAT_OK;
    }
    if (nq_starts_json_object(text)) {
        NQ_TRY(end_boards(self, false));
        return nq_read_json_objects(&self->assembly);
    }
    if (nq_reads_problem(&self->assembly)) text[strcspn(text, "$")] = '\0';
    const bool was_empty = !*text;
    nq_cut_comment(text);
    if (!*text && !was_empty) return NQSAT_OK;
    const char *open = strrchr(text, '[');
    const bool wraps = open && !open[1 + strspn(open + 1, in_list)] && !strstr(open, "..");
    return wraps ? add_to_wrapped(self, text) : read_text(self, text);
}

static nqsat_status read_lines(reader *self) {
    nq_lines *lines = self->assembly.lines;
    char *earlier = self->assembly.request->earlier;
    const uint64_t current = lines->number;
    for (const char *at = earlier; at && (at = strchr(at, '\n')); at++) lines->number--;
    for (strsep(&earlier, "\n"); earlier; lines->number++)
        NQ_TRY(read_text(self, strsep(&earlier, "\n")));
    lines->number = current;
    if (!lines->text) NQ_TRY(nq_lines_next(lines, self->assembly.error));
    while (!lines->at_end) {
        NQ_TRY(read_line(self));
        NQ_TRY(nq_lines_next(lines, self->assembly.error));
    }
    NQ_TRY(end_wrapped(self));
    NQ_TRY(end_boards(self, true));
    return nq_statements_conclude(&self->statements);
}

nqsat_status nq_read_boards(nq_lines *lines, const nq_board_request *request,
                            nq_boards_read *listing, nqsat_error *error) {
    *listing = (nq_boards_read){.n = request->n};
    reader *self = nq_allocate(lines->budget, 1, sizeof *self);
    if (!self) return NQ_OUT_OF_MEMORY(error);
    memset(self, 0, sizeof *self);
    self->assembly = (nq_assembly){lines, request, listing, .error = error};
    self->drawing.assembly = self->statements.assembly = &self->assembly;
    self->numbers.budget = lines->budget;
    const nqsat_status status = read_lines(self);
    nq_drawing_free(&self->drawing);
    nq_numbers_free(&self->numbers);
    nq_assembly_free(&self->assembly);
    nq_release(lines->budget, self->wrapped.text);
    nq_release(lines->budget, self);
    return status;
}

bool nq_shows_board(const char *text) {
    if (nq_holds_drawing(text) || nq_find_fen(text)) return true;
    for (const char *open = strchr(text, '('); open; open = strchr(open + 1, '(')) {
        const char *comma = open + 1 + strspn(open + 1, "0123456789");
        if (comma == open + 1 || *comma != ',') continue;
        const char *second = nq_after_blanks(comma + 1);
        if (nq_is_digit(*second) && second[strspn(second, "0123456789")] == ')') return true;
    }
    return false;
}
