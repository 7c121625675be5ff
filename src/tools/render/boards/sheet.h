/* The `svg` format of solve: a board, a sheet of boards, or a picture that says there is none. */
#ifndef NQ_RENDER_BOARDS_SHEET_H
#define NQ_RENDER_BOARDS_SHEET_H

#include "tools/render/boards/formats.h"

/* Sets `page->full` when another board would not fit. */
void nq_add_to_sheet(nq_page *page, const int *columns);

void nq_write_sheet(nq_page *page, const nq_summary *summary);

#endif
