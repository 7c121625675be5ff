#include "io/boards/statements.h"

#include "io/boards/syntax/prose.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

static void note_first(uint64_t *first, uint64_t line) {
    if (!*first) *first = line;
}

static void note_possible(nq_possible_count *count, uint64_t value, uint64_t line) {
    if (count->line) note_first(&count->other_line, line);
    if (!count->line) *count = (nq_possible_count){.line = line, .value = value};
}

static nqsat_status claim_count(nq_statements *self, uint64_t count, nq_statement_kind kind,
                                uint64_t line) {
    nq_boards_read *listing = self->assembly->listing;
    if (listing->summary.has_count && listing->summary.count != count) {
        return NQ_STOP_READING(self->assembly, NQ_UNREAD_LINE, line,
                               "this line counts %" PRIu64 " and line %" PRIu64 " counts %" PRIu64
                               ", and either may be the number of solutions",
                               count, listing->summary.line, listing->summary.count);
    }
    note_first(&listing->summary.line, line);
    listing->summary.has_count = listing->count_is_in_words = true;
    listing->summary.count = count;
    listing->summary.complete |= kind != NQ_SAYS_AT_LEAST;
    self->count_is_total |= kind == NQ_SAYS_COUNT;
    if (kind == NQ_SAYS_FOUND) self->found_line = line;
    return NQSAT_OK;
}

static void close_list(nq_statements *self) {
    self->assembly->listing->closing_line = self->assembly->lines->number;
    self->boards_at_closing = self->assembly->listing->boards;
}

/* The board of size 1 is "0" or "1", and its count is 1. */
static bool is_smallest_board(const nq_assembly *assembly, const nq_number *number) {
    const nq_reading purpose = assembly->request->purpose;
    return assembly->listing->n == 1 && assembly->listing->boards == 0 && !number->is_negative &&
           (number->size == 0 ? purpose != NQ_COUNT_WANTED
                              : number->size == 1 && purpose == NQ_BOARDS_WANTED);
}

static nqsat_status add_number(nq_statements *self, const nq_statement *said) {
    nq_assembly *assembly = self->assembly;
    const nq_number *number = said->number;
    const uint64_t line = assembly->lines->number, n = (uint64_t)assembly->listing->n;
    const bool is_unnamed = said->kind == NQ_SAYS_NOTHING || said->kind == NQ_SAYS_AFTER_PROMPT;
    if (number->is_negative && number->size == 1) {
        note_first(&assembly->listing->no_solution_line, line);
    } else if (number->is_negative || number->size == UINT64_MAX) {
        return nq_assembly_unread(assembly, "this number is no count of boards");
    } else if (is_unnamed && is_smallest_board(assembly, number)) {
        NQ_TRY(nq_assembly_add(assembly, 0, (int)number->size));
        return nq_assembly_deliver(assembly, NQ_AS_COLUMNS);
    } else if (is_unnamed) {
        nq_push(&self->lone_numbers, number->size < INT_MAX ? (int)number->size : INT_MAX);
        const bool is_first = assembly->listing->boards == 0 && !self->echo.line &&
                              !self->lone.line && !assembly->listing->summary.line;
        note_possible(is_first && (!n || number->size == n) ? &self->echo : &self->lone,
                      number->size, line);
    } else if (said->kind == NQ_SAYS_RESULT) {
        note_possible(&self->result, number->size, line);
    } else {
        assembly->listing->counts_classes |= said->of_classes;
        return claim_count(self, number->size, said->kind, line);
    }
    return NQSAT_OK;
}

/* Whether "Solution 1: 0" ends in the board of size 1. */
static bool ends_in_smallest_board(const nq_assembly *assembly, const nq_numbers *numbers) {
    if (assembly->listing->n != 1 || assembly->listing->boards > 0 || numbers->count == 0)
        return false;
    const nq_number *last = &numbers->items[numbers->count - 1];
    return last->gap_holds & NQ_GAP_SIGN && last->size <= 1 && !last->is_negative &&
           !*nq_after_blanks(numbers->text + last->end) &&
           nq_has_word(numbers->text, numbers->text + last->start, " solution board ");
}

nqsat_status nq_statements_add(nq_statements *self, const nq_numbers *numbers, bool has_board) {
    nq_assembly *assembly = self->assembly;
    nq_boards_read *listing = assembly->listing;
    const uint64_t line = assembly->lines->number;
    nq_statement said =
        numbers->words > 0 ? nq_read_statement(numbers, listing->n) : (nq_statement){0};
    const bool is_lone =
        numbers->words == 0 && numbers->count == 1 && !numbers->items[0].gap &&
        !numbers
             ->text[numbers->items[0].end + strspn(numbers->text + numbers->items[0].end, " \t,;")];
    if (is_lone) said.number = numbers->items;
    listing->shows_samples |= said.of_samples;
    if (nq_reads_problem(assembly) && is_lone)
        return nq_assembly_unread(assembly, "expected a square or a list, and not one number");
    if (nq_reads_problem(assembly)) said = (nq_statement){0};
    if (said.kind == NQ_SAYS_TWO_COUNTS)
        return nq_assembly_unread(assembly, "either of two counts may be that of the solutions");
    if (said.kind != NQ_SAYS_NOTHING && said.size && listing->n &&
        said.size != (uint64_t)listing->n)
        return nq_assembly_unread(assembly, "this speaks of a board of another size");
    listing->count_is_bare =
        said.number ? is_lone && !listing->summary.line && !self->result.line && !self->echo.line
                    : listing->count_is_bare;
    if (said.number) return add_number(self, &said);
    if (!nq_reads_problem(assembly) && ends_in_smallest_board(assembly, numbers)) {
        NQ_TRY(nq_assembly_add(assembly, 0, (int)numbers->items[numbers->count - 1].size));
        return nq_assembly_deliver(assembly, NQ_AS_COLUMNS);
    }
    if (said.kind == NQ_SAYS_NO_SOLUTION) {
        note_first(&listing->no_solution_line, line);
    } else if (said.kind == NQ_SAYS_NO_MORE && listing->boards > 0) {
        close_list(self);
    } else if (said.kind != NQ_SAYS_NOTHING ||
               (!has_board && strstr(numbers->text, "[]") && !strstr(numbers->text, "[[]"))) {
        note_first(&self->no_line, line);
    } else if (!has_board) {
        note_first(&listing->first_title_line, line);
        listing->last_title_line = line;
        listing->titles++;
    }
    return NQSAT_OK;
}

/* MiniZinc ends a finished search with ten of "=". A program that rules off its output has more
 * such lines, or has boards after them. */
void nq_statements_add_rule(nq_statements *self, const char *text) {
    text = nq_after_blanks(text);
    const size_t length = strspn(text, "=");
    if (length == 0 || *nq_after_blanks(text + length)) return;
    if (self->double_rules++ == 0 && length == 10 && self->assembly->listing->boards > 0)
        close_list(self);
}

static nqsat_status claim_possible(nq_statements *self, const nq_possible_count *count) {
    if (count->other_line) {
        return NQ_STOP_READING(self->assembly, NQ_UNREAD_LINE, count->other_line,
                               "a number stands alone here and on line %" PRIu64
                               ", so neither is taken for the count",
                               count->line);
    }
    return count->line ? claim_count(self, count->value, NQ_SAYS_COUNT, count->line) : NQSAT_OK;
}

/* With nothing else, n numbers on lines of their own are one board. */
static nqsat_status deliver_lone_numbers(nq_statements *self) {
    nq_assembly *assembly = self->assembly;
    const nq_ints *numbers = &self->lone_numbers;
    if (numbers->failed) return NQ_OUT_OF_MEMORY(assembly->error);
    const size_t n = (size_t)assembly->listing->n;
    if (assembly->listing->boards > 0 || numbers->size < 4 || numbers->size != n) return NQSAT_OK;
    assembly->board_line = self->echo.line ? self->echo.line : self->lone.line;
    self->echo = self->lone = (nq_possible_count){0};
    for (size_t row = 0; row < n; row++)
        NQ_TRY(nq_assembly_add(assembly, (int)row, numbers->items[row]));
    return nq_assembly_deliver(assembly, NQ_AS_COLUMNS);
}

nqsat_status nq_statements_conclude(nq_statements *self) {
    nq_boards_read *listing = self->assembly->listing;
    NQ_TRY(deliver_lone_numbers(self));
    if (listing->boards > self->boards_at_closing) listing->closing_line = 0;
    NQ_TRY(claim_possible(self, &self->lone));
    if (listing->boards == 0) NQ_TRY(claim_possible(self, &self->result));
    const bool says_nothing =
        listing->boards == 0 && !listing->summary.line && !listing->no_solution_line;
    if (says_nothing) listing->no_solution_line = self->no_line;
    const bool is_size =
        self->echo.value == (uint64_t)listing->n && listing->boards != self->echo.value;
    if (!is_size || (says_nothing && !self->no_line)) NQ_TRY(claim_possible(self, &self->echo));
    const bool found_one = listing->summary.count == 1 && listing->boards == 1 &&
                           listing->summary.status == NQSAT_UNKNOWN && !self->count_is_total &&
                           self->found_line;
    if (found_one) listing->summary.complete = false;
    /* One board beside a total is an example. */
    listing->shows_samples |= listing->boards == 1 && (self->count_is_total || self->found_line);
    listing->shows_samples &= listing->summary.count > listing->boards;
    return NQSAT_OK;
}
