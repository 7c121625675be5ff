/* The reader of lists of boards. The input's length picks the size that the caller gives. */
#include "input.h"
#include "io/answers/answer.h"
#include "io/boards/board_reader.h"

static nqsat_status take_board(const nq_listed_board *board, void *boards, nqsat_error *error) {
    (void)error;
    PROMISE(board->line > 0 && board->n >= 1 && board->n <= NQSAT_MAX_LARGE_N);
    PROMISE(board->columns && (!board->fault || *board->fault));
    for (int row = 0; row < board->n; row++)
        PROMISE(board->columns[row] >= (board->fault ? -1 : 0) && board->columns[row] < board->n);
    ++*(uint64_t *)boards;
    return NQSAT_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_input input;
    open_input(&input, data, size);
    const int n = size % 2 ? 0 : (int)(size / 2 % 5);
    const nq_reading purpose = (nq_reading)(size % 3);
    nq_answer_kind kind;
    PROMISE(nq_find_answer_kind(input.scanner, n, purpose, &kind, NULL) == NQSAT_OK);
    uint64_t boards = 0;
    nq_boards_read listing;
    nq_lines lines = {
        .scanner = input.scanner, .budget = &input.budget, .limit = NQ_MAX_BOARD_LINE};
    const nq_board_request request = {
        .n = n, .purpose = purpose, .on_board = take_board, .user = &boards};
    const nqsat_status status = nq_read_boards(&lines, &request, &listing, &input.error);
    nq_lines_free(&lines);
    PROMISE(boards == listing.boards && (n == 0 || listing.n == n));
    close_input(&input, status);
    return 0;
}
