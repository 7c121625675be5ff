/* The reader of lists of boards. The input's length picks the size that the caller gives. */
#include "input.h"
#include "io/answers/answer.h"
#include "io/boards/board_reader.h"

static nqsat_status take_board(const nq_listed_board *board, void *boards, nqsat_error *error) {
    (void)error;
    PROMISE(board->line > 0 && board->n >= 1 && board->n <= NQSAT_MAX_LARGE_N);
    PROMISE(board->columns ? !board->fault : board->fault && *board->fault);
    for (int row = 0; board->columns && row < board->n; row++)
        PROMISE(board->columns[row] >= 0 && board->columns[row] < board->n);
    ++*(uint64_t *)boards;
    return NQSAT_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_input input;
    open_input(&input, data, size);
    const int n = size % 2 ? 0 : (int)(size / 2 % 5);
    nq_answer_kind kind;
    PROMISE(nq_find_answer_kind(input.scanner, n, &kind, NULL) == NQSAT_OK);
    uint64_t boards = 0;
    nq_boards_read listing;
    const nqsat_status status = nq_read_boards(input.scanner, n, &input.budget, take_board, &boards,
                                               &listing, &input.error);
    PROMISE(boards == listing.boards && (n == 0 || listing.n == n));
    close_input(&input, status);
    return 0;
}
