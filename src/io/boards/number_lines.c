/* Lines that hold lists, pairs, chess squares or only words. */
#include "io/boards/chess.h"
#include "io/boards/reader_state.h"
#include "io/boards/syntax/prose.h"
#include "lib/board/problem.h"

#include <limits.h>
#include <string.h>

/* ---- Lists ---- */

static int value_of(const nq_number *number) {
    return number->is_negative ? -(int)number->size : (int)number->size;
}

static nqsat_status take_number(nq_board_reader *self, size_t index, int *value) {
    nq_number *number = &self->numbers.items[index];
    if (number->size > INT_MAX)
        return nq_assembly_unread(&self->assembly, "a number is too large for any board");
    number->is_taken = true;
    *value = value_of(number);
    return NQSAT_OK;
}

/* Where the queen is in a row of a matrix such as "0 0 3 0" or "-1 1 -1 -1"; else `length`. */
static size_t odd_one_out(const nq_number *items, size_t length) {
    if (length < 3 || length > NQ_WIDEST_PICTURE) return length;
    for (size_t i = 0; i < length; i++)
        if (items[i].size > INT_MAX) return length;
    const int empty = value_of(&items[value_of(&items[0]) == value_of(&items[1]) ? 0 : 2]);
    if (empty != 0 && empty != -1) return length;
    size_t odd = length;
    for (size_t i = 0; i < length; i++) {
        if (value_of(&items[i]) == empty) continue;
        if (odd < length) return length;
        odd = i;
    }
    return odd;
}

static nqsat_status read_numbered_row(nq_board_reader *self, nq_number *items, size_t length,
                                      size_t queen) {
    nq_picture_row *row = &self->row;
    for (size_t i = 0; i < length; i++) {
        row->cells[i] = i == queen ? '1' : '0';
        items[i].is_taken = true;
    }
    row->width = length;
    row->symbols = 2;
    row->meanings = NQ_FREE_CELL | NQ_QUEEN_CELL;
    row->only_bits = row->is_spaced = true;
    row->label = NQ_NO_LABEL;
    NQ_TRY(nq_add_row(self));
    self->drawing.first_number = value_of(&items[queen]);
    self->drawing.first_filling = value_of(&items[queen == 0]);
    return NQSAT_OK;
}

/* The queens of a list have been added. */
static nqsat_status end_list(nq_board_reader *self, bool is_bare, nq_axis axis, bool follows_grid) {
    nq_assembly *assembly = &self->assembly;
    const int n = nq_reader_size(self), base = assembly->queens[0].column;
    int counting = 0, zeros = 0;
    for (int row = 0; row < n; row++) {
        counting += assembly->queens[row].column == (int64_t)base + row;
        zeros += assembly->queens[row].column == 0;
    }
    if (zeros > 1 && nq_reads_problem(assembly))
        return nq_assembly_unread(assembly, "several queens in column 0; an open row is -1");
    if (!(is_bare || axis) || n < 2 || counting < n || base < 0 || base > 1) {
        self->list_axis = axis;
        return nq_assembly_deliver(assembly, NQ_AS_COLUMNS);
    }
    assembly->board_line = 0;
    assembly->queen_count = 0;
    self->header_line = follows_grid ? 0 : assembly->lines->number;
    self->header_base = base;
    self->header_axis = axis;
    self->has_index |= *self->numbers.text == ','; /* as pandas writes it */
    self->header_is_apart = false;
    return NQSAT_OK;
}

static bool is_bare(const nq_numbers *numbers, size_t length) {
    return length == numbers->count && numbers->words == 0 && !numbers->items[0].gap_holds;
}

/* What the label names, where the line is that and one list. */
static nq_axis axis_of_list(const nq_numbers *numbers, size_t length) {
    if (numbers->words == 0 || length != numbers->count) return NQ_NO_AXIS;
    const nq_axis axis = nq_axis_named(numbers->text, numbers->text + numbers->items[0].start);
    return axis == NQ_ROW_AXIS || axis == NQ_COLUMN_AXIS ? axis : NQ_NO_AXIS;
}

/* The second line of "Row: 0 1 2 3" and "Column: 1 3 0 2", or of the same with the words swapped.
 */
static nqsat_status read_list_under_header(nq_board_reader *self, nq_axis axis) {
    nq_assembly *assembly = &self->assembly;
    const bool has_rows = axis == NQ_ROW_AXIS;
    self->header_line = 0;
    NQ_TRY(nq_end_boards(self, false));
    NQ_TRY(nq_assembly_size(assembly, self->numbers.count, "column"));
    for (int i = 0, value = 0; i < nq_reader_size(self); i++) {
        NQ_TRY(take_number(self, (size_t)i, &value));
        if (!has_rows) NQ_TRY(nq_assembly_add(assembly, i, value));
        if (has_rows && value != NQ_NO_QUEEN)
            NQ_TRY(nq_assembly_add(assembly, value, i + self->header_base));
    }
    assembly->board_line = assembly->lines->number;
    return nq_assembly_deliver(assembly, has_rows ? NQ_AS_PAIRS : NQ_AS_COLUMNS);
}

static nqsat_status read_list(nq_board_reader *self, size_t first, size_t length) {
    nq_number *items = self->numbers.items + first;
    int value = 0;
    const nq_axis axis = axis_of_list(&self->numbers, length);
    if (axis && self->header_line && !self->header_is_apart && self->header_axis &&
        axis != self->header_axis)
        return read_list_under_header(self, axis);
    self->names_line = 0;
    if (self->has_index && first == 1 && self->assembly.listing->boards == 0) self->header_line = 0;
    const size_t queen = nq_reads_problem(&self->assembly) ? length : odd_one_out(items, length);
    if (queen < length) return read_numbered_row(self, items, length, queen);
    const bool follows_grid = self->follows_grid && self->drawing.rows == 0;
    NQ_TRY(nq_end_boards(self, false));
    NQ_TRY(nq_assembly_size(&self->assembly, length, "column"));
    for (size_t row = 0; row < length; row++) {
        NQ_TRY(take_number(self, first + row, &value));
        NQ_TRY(nq_assembly_add(&self->assembly, (int)row, value));
    }
    return end_list(self, is_bare(&self->numbers, length), axis, follows_grid);
}

/* Whether a number such as 2413 is a list without spaces. */
static bool is_digit_list(const nq_board_reader *self, const nq_number *number) {
    enum { MOST_ON_A_LINE = 1000 }; /* more are one list, whose columns have four digits */
    const char *text = self->numbers.text, *digits = text + number->start;
    const size_t length = strspn(digits, "0123456789"), n = (size_t)nq_reader_size(self);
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
    if (!n && (self->assembly.board_line || self->numbers.count > MOST_ON_A_LINE)) return false;
    unsigned seen = 0;
    for (size_t i = 0; i < length; i++) seen |= 1U << (digits[i] - '0');
    const unsigned all = (1U << length) - 1;
    return n || (length > 3 && (seen == all || seen == all << 1));
}

static nqsat_status read_digit_list(nq_board_reader *self, nq_number *number) {
    const char *digits = self->numbers.text + number->start;
    const size_t length = strspn(digits, "0123456789");
    const bool follows_grid = self->follows_grid && self->drawing.rows == 0;
    number->is_taken = true;
    NQ_TRY(nq_end_boards(self, false));
    NQ_TRY(nq_assembly_size(&self->assembly, length, "column"));
    for (size_t row = 0; row < length; row++)
        NQ_TRY(nq_assembly_add(&self->assembly, (int)row, digits[row] - '0'));
    return end_list(self, is_bare(&self->numbers, 1), NQ_NO_AXIS, follows_grid);
}

/* ---- Squares ---- */

/* Whether the words before a pair name its column first. */
static bool starts_with_column(const nq_numbers *numbers, size_t first) {
    const nq_number *items = numbers->items + first;
    return nq_has_word(numbers->text + items[0].end, numbers->text + items[1].start, " row ");
}

static nqsat_status add_pair(nq_board_reader *self, size_t first) {
    int row = 0, column = 0;
    const bool swaps =
        self->numbers.words > 0 ? starts_with_column(&self->numbers, first) : self->columns_first;
    NQ_TRY(take_number(self, first + swaps, &row));
    NQ_TRY(take_number(self, first + !swaps, &column));
    return nq_assembly_add(&self->assembly, row, column);
}

/* A line of several squares is a board, but lines of one square each add up to one. So do all the
 * squares of a problem. */
static nqsat_status begin_squares(nq_board_reader *self, nq_notation notation, bool is_single) {
    enum { LONGEST_LABEL = 200 };
    const char *text = self->numbers.text, *end = text + strnlen(text, LONGEST_LABEL);
    const bool is_problem = nq_reads_problem(&self->assembly);
    if (self->blocks_line) {
        return NQ_STOP_READING(
            &self->assembly, NQ_UNREAD_LINE, self->blocks_line,
            "these squares may not be those of queens, since this line speaks of blocked ones; "
            "draw such squares as x in a picture, or give them with --block");
    }
    if (self->numbers.words > 0 &&
        nq_has_word(text, end, " block blocks blocked try trying removing removed backtrack "))
        return nq_assembly_unread(&self->assembly, "these squares may not be those of queens");
    if (!self->assembly.board_line || notation != self->notation || !(is_single || is_problem))
        NQ_TRY(nq_end_boards(self, false));
    self->notation = notation;
    return NQSAT_OK;
}

static nqsat_status finish_squares(nq_board_reader *self, bool is_single) {
    const bool is_full = self->assembly.queen_count == (size_t)nq_reader_size(self);
    return nq_reads_problem(&self->assembly) || (is_single && !is_full) ? NQSAT_OK
                                                                        : nq_end_squares(self);
}

static nqsat_status read_pairs(nq_board_reader *self, size_t first, size_t length) {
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

static nqsat_status read_chess_squares(nq_board_reader *self) {
    const nq_numbers *numbers = &self->numbers;
    const int n = nq_reads_problem(&self->assembly) ? NQ_MOST_FILES : nq_reader_size(self);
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

/* ---- The line ---- */

/* As in "Solution 2 - 1 3 0 2". */
static bool starts_with_label(const nq_board_reader *self, size_t first, size_t length) {
    const nq_number *items = self->numbers.items + first;
    const size_t n = (size_t)nq_reader_size(self);
    if (length < 4 || (n && length != n + 1)) return false;
    const bool is_next = items[0].size - self->assembly.listing->boards <= 1;
    return is_next && (items[1].gap != items[2].gap
                           ? items[2].gap == items[3].gap
                           : n && (self->has_index || items[0].gap_holds & NQ_GAP_WORD));
}

/* Reads the board that starts at this number, if there is one, and moves past it. */
static nqsat_status read_run(nq_board_reader *self, size_t *at) {
    const nq_numbers *numbers = &self->numbers;
    const size_t first = *at, n = (size_t)nq_reader_size(self);
    *at = first + 1;
    if (numbers->items[first].is_taken) return NQSAT_OK;
    if (is_digit_list(self, &numbers->items[first]))
        return read_digit_list(self, &numbers->items[first]);
    const size_t list = nq_list_length(numbers, first), pairs = nq_pairs_length(numbers, first);
    /* At size 2, parentheses tell a pair from a list. */
    const bool is_list = list == n && (n != 2 || !strchr(numbers->text, '('));
    if (pairs > 0 && pairs >= list && !is_list) {
        /* An odd one out is a label, or else is left over and so is not passed. */
        if (pairs % 2 && nq_pairs_length(numbers, first + 1)) return NQSAT_OK;
        *at = first + pairs / 2 * 2;
        return read_pairs(self, first, pairs / 2 * 2);
    }
    const nq_number *number = &numbers->items[first];
    const bool is_enclosed = number->gap_holds & NQ_GAP_OPEN &&
                             strchr("])},", *nq_after_blanks(numbers->text + number->end));
    const bool is_small = is_list && (n != 1 || is_enclosed);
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
    return items[1].gap_holds == NQ_GAP_WORD;
}

/* Numbers that no board took need words to explain them. */
static bool leaves_data(const nq_board_reader *self, size_t left) {
    const nq_numbers *numbers = &self->numbers;
    const size_t n = nq_reader_size(self) > 4 ? (size_t)nq_reader_size(self) : 4;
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
    /* ",3" and "(3," are what is left of a pair. */
    const bool is_damaged =
        left == numbers->count && left == 1 && numbers->items[0].gap && strchr(numbers->text, ',');
    if (numbers->words == 0) return left + numbers->measures > 1 || is_damaged;
    return small >= n || (left > numbers->words + 1);
}

static nqsat_status read_words(nq_board_reader *self, size_t left) {
    nq_assembly *assembly = &self->assembly;
    const char *text = self->numbers.text;
    const bool has_board = left < self->numbers.count;
    if (!names_columns(&self->numbers) && leaves_data(self, left))
        return nq_assembly_unread(assembly, "this looks like data, but is no board");
    if (nq_holds_drawing(text) || (!has_board && nq_has_loose_cells(text)))
        return nq_assembly_unread(assembly, "this looks like a picture, but is no row of one");
    /* A problem's squares are not delivered yet, but its list is. */
    if (has_board && nq_reads_problem(assembly) &&
        (assembly->board_line ? !nq_may_name_queens(text) : nq_speaks_of_blocks(text)))
        return nq_assembly_unread(assembly, "these squares may not be those of queens");
    if (has_board && self->numbers.words == 0) return NQSAT_OK;
    if (!has_board) {
        if (self->names_line) NQ_TRY(nq_end_header(self, false));
        if (self->numbers.count == 0)
            self->columns_first |= nq_axis_named(text, text + strlen(text)) == NQ_COLUMN_THEN_ROW;
        if (!nq_reads_problem(assembly)) NQ_TRY(nq_end_squares(self));
        NQ_TRY(nq_drawing_end(&self->drawing, false));
        self->header_is_apart = true;
        self->follows_grid = false;
    }
    return nq_statements_add(&self->statements, &self->numbers, has_board);
}

static nqsat_status read_names(nq_board_reader *self) {
    const nq_numbers *numbers = &self->numbers;
    const int file =
        numbers->items[0].size == 0 ? -1 : nq_file_before(numbers, 1, (int)numbers->count);
    const char *first = numbers->text + numbers->items[0].start;
    self->has_index = strpbrk(numbers->text, ",;\t") && strpbrk(numbers->text, ",;\t") < first;
    if (self->has_index) NQ_TRY(nq_assembly_size(&self->assembly, numbers->count, "column"));
    if (file < 0) return read_words(self, numbers->count);
    NQ_TRY(nq_end_boards(self, false));
    self->names_line = self->assembly.lines->number;
    self->names_file = file;
    self->names_count = (int)numbers->count;
    /* A table has its header before all boards. */
    return self->assembly.listing->boards > 0 ? nq_end_header(self, false) : NQSAT_OK;
}

nqsat_status nq_read_numbers(nq_board_reader *self, const char *text) {
    nq_numbers *numbers = &self->numbers;
    if (!nq_find_numbers(numbers, text)) return NQ_OUT_OF_MEMORY(self->assembly.error);
    if (numbers->words > 1 && !nq_reads_problem(&self->assembly) && nq_introduces_start(text))
        return nq_assembly_unread(
            &self->assembly,
            "this board may be where the search starts, and no answer; leave it out");
    if (names_columns(numbers)) return read_names(self);
    if (numbers->words > 0) NQ_TRY(read_chess_squares(self));
    for (size_t at = 0; at < numbers->count;) NQ_TRY(read_run(self, &at));
    if (ends_in_pair(numbers)) NQ_TRY(read_pairs(self, numbers->count - 2, 2));
    size_t left = 0;
    for (size_t i = 0; i < numbers->count; i++) left += !numbers->items[i].is_taken;
    return left == 0 && numbers->count > 0 && numbers->words + numbers->measures == 0 &&
                   !strchr(text, 'Q')
               ? NQSAT_OK
               : read_words(self, left);
}
