/* A problem as it stands, unsolved. `attacks` may be NULL. */
#ifndef NQ_RENDER_BOARDS_DRAWING_H
#define NQ_RENDER_BOARDS_DRAWING_H

#include "tools/render/boards/attacks.h"
#include "tools/render/boards/formats.h"

/* The text reads back as a problem file: `-` is a free square and `q` a queen there. */
void nq_draw_text(nq_page *page, const nq_attacks *attacks);

void nq_draw_svg(nq_page *page, const nq_attacks *attacks);

#endif
