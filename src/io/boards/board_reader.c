#include "io/boards/board_reader.h"

#include "io/boards/board_json.h"
#include "io/boards/chess.h"
#include "io/boards/reader_state.h"
#include "io/boards/syntax/prose.h"

#include <string.h>

/* ---- Boards of several lines ---- */

nqsat_status nq_end_squares(nq_board_reader *self) {
    nq_assembly *assembly = &self->assembly;
    if (!assembly->board_line) return NQSAT_OK;
    const bool is_problem = nq_reads_problem(assembly);
    if (!nq_reader_size(self)) assembly->listing->n = assembly->request->size_for_squares;
    if (is_problem && !nq_reader_size(self)) {
        return NQ_STOP_READING(assembly, NQ_MISFIT, assembly->board_line,
                               "squares do not tell the board size; give it on the line before "
                               "them, or with -n");
    }
    const nq_square first = assembly->queens[0];
    if (!nq_reader_size(self) && (assembly->queen_count > 1 || (first.row < 2 && first.column < 2)))
        NQ_TRY(nq_assembly_size(assembly, assembly->queen_count, "queen"));
    if (is_problem || assembly->queen_count > 1 || nq_reader_size(self) == 1)
        return nq_assembly_deliver(assembly, self->notation);
    return NQ_STOP_READING(assembly, NQ_UNREAD_LINE, assembly->board_line,
                           "this looks like one square, but no board goes with it");
}

/* No table has followed the names. */
static nqsat_status deliver_names(nq_board_reader *self) {
    nq_assembly *assembly = &self->assembly;
    assembly->board_line = self->names_line;
    self->names_line = 0;
    self->notation = NQ_AS_CHESS;
    for (int rank = 1; rank <= self->names_count; rank++)
        NQ_TRY(nq_assembly_add(assembly, rank, self->names_file));
    return nq_end_squares(self);
}

nqsat_status nq_end_header(nq_board_reader *self, bool at_end) {
    if (self->names_line) NQ_TRY(deliver_names(self));
    nq_assembly *assembly = &self->assembly;
    nq_boards_read *listing = assembly->listing;
    const uint64_t line = self->header_line;
    self->header_line = 0;
    if (!line) return NQSAT_OK;
    const bool has_other_label = self->header_axis && self->header_axis != self->list_axis;
    if (listing->boards == 0 ? !at_end
                             : listing->notations == 1U << NQ_AS_GRID || has_other_label) {
        if (!listing->ambiguous_line) listing->ambiguous_line = line;
        return NQSAT_OK;
    }
    assembly->board_line = line;
    for (int row = 0; row < listing->n; row++)
        NQ_TRY(nq_assembly_add(assembly, row, row + self->header_base));
    return nq_assembly_deliver(assembly, NQ_AS_COLUMNS);
}

nqsat_status nq_end_boards(nq_board_reader *self, bool at_end) {
    self->follows_grid = false;
    NQ_TRY(nq_end_squares(self));
    NQ_TRY(nq_drawing_end(&self->drawing, at_end));
    return nq_end_header(self, at_end);
}

/* ---- Lines ---- */

/* Whether the squares so far need no more rows than they are, so that a blank line ends them. */
static bool gives_size(const nq_assembly *assembly) {
    if (assembly->listing->n || nq_reads_problem(assembly)) return false;
    for (size_t i = assembly->queen_count; i-- > 0;) {
        const nq_square queen = assembly->queens[i];
        if (queen.row > (int)assembly->queen_count || queen.column > (int)assembly->queen_count)
            return false;
    }
    return assembly->queen_count > 3;
}

/* Reads what stands before a board on its line. A label of one row does not end its grid. */
static nqsat_status read_label(nq_board_reader *self, char *text, const char *end) {
    char *last = text + (end - text);
    const char kept = *last;
    *last = '\0';
    const bool names_row = nq_has_word(text, end, " row rank ");
    const bool is_in_grid = self->drawing.rows > 0
                                ? names_row || !nq_has_word(text, end, " solution ")
                                : names_row && self->header_line;
    const nqsat_status status =
        is_in_grid && !strpbrk(text, "[,") ? NQSAT_OK : nq_read_numbers(self, text);
    *last = kept;
    return status;
}

static nqsat_status read_text(nq_board_reader *self, char *text) {
    for (const char *fen = NULL; (fen = nq_find_fen(text)); text += fen - text) {
        if (nq_after_separators(text) < fen) NQ_TRY(read_label(self, text, fen));
        NQ_TRY(nq_end_boards(self, false));
        NQ_TRY(nq_read_fen(&self->assembly, &fen));
    }
    if (nq_is_frame(text)) {
        nq_statements_add_rule(&self->statements, text);
        return NQSAT_OK;
    }
    const char *end = text + strlen(text);
    if (nq_is_rows(self, text, end, false)) return nq_read_rows(self, text, end);
    if (!*nq_after_separators(text) && !strstr(text, "[]")) {
        self->follows_grid = false;
        return gives_size(&self->assembly) ? nq_end_squares(self) : NQSAT_OK;
    }
    const char *rows =
        text[strspn(text, "0123456789 ,[]()")] ? nq_find_rows_after_words(self, text, end) : NULL;
    if (!rows) return nq_read_numbers(self, text);
    NQ_TRY(read_label(self, text, rows));
    return nq_is_rows(self, rows, end, true) ? nq_read_rows(self, rows, end)
                                             : nq_read_numbers(self, rows);
}

static nqsat_status end_wrapped(nq_board_reader *self) {
    const bool has_text = self->wrapped.size > 0;
    self->wrapped.size = 0;
    return has_text ? read_text(self, self->wrapped.text) : NQSAT_OK;
}

static nqsat_status add_to_wrapped(nq_board_reader *self, const char *text) {
    const nq_lines *lines = self->assembly.lines;
    if (self->wrapped.size > lines->limit)
        return nq_assembly_unread(&self->assembly, "the list is longer than any board");
    return nq_keep_text(&self->wrapped, lines->budget, text, ' ')
               ? NQSAT_OK
               : NQ_OUT_OF_MEMORY(self->assembly.error);
}

static nqsat_status read_line(nq_board_reader *self) {
    static const char in_list[] = "0123456789-., \t";
    char *text = self->assembly.lines->text;
    if (self->wrapped.size > 0) {
        const char *rest = text + strspn(text, in_list);
        if (!*rest || *rest == ']') NQ_TRY(add_to_wrapped(self, text));
        if (!*rest) return NQSAT_OK;
        NQ_TRY(end_wrapped(self));
        if (*rest == ']') return NQSAT_OK;
    }
    if (nq_cut_plain_row(text, nq_reader_size(self), &self->row)) return nq_add_row(self);
    if (nq_starts_json_object(text)) {
        NQ_TRY(nq_end_boards(self, false));
        return nq_read_json_objects(&self->assembly);
    }
    nq_blank_prompt(text);
    if (nq_reads_problem(&self->assembly)) {
        if (nq_speaks_of_blocks(text)) self->blocks_line = self->assembly.lines->number;
        text[strcspn(text, "$")] = '\0';
    } else {
        nq_blank_count_sign(text);
    }
    const bool was_empty = !*text;
    nq_cut_comment(text);
    if (!*text && !was_empty) return NQSAT_OK;
    const char *open = strrchr(text, '[');
    const bool wraps = open && !open[1 + strspn(open + 1, in_list)] && !strstr(open, "..");
    return wraps ? add_to_wrapped(self, text) : read_text(self, text);
}

static nqsat_status read_lines(nq_board_reader *self) {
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
    NQ_TRY(nq_end_boards(self, true));
    return nq_statements_conclude(&self->statements);
}

nqsat_status nq_read_boards(nq_lines *lines, const nq_board_request *request,
                            nq_boards_read *listing, nqsat_error *error) {
    *listing = (nq_boards_read){.n = request->n};
    nq_board_reader *self = nq_allocate(lines->budget, 1, sizeof *self);
    if (!self) return NQ_OUT_OF_MEMORY(error);
    memset(self, 0, sizeof *self);
    self->assembly = (nq_assembly){lines, request, listing, .error = error};
    self->drawing.assembly = self->statements.assembly = &self->assembly;
    self->blocks_line = request->blocks_line;
    self->numbers.budget = self->statements.lone_numbers.budget = lines->budget;
    const nqsat_status status = read_lines(self);
    nq_drawing_free(&self->drawing);
    nq_numbers_free(&self->numbers);
    nq_ints_free(&self->statements.lone_numbers);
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
