/* What a terminal can show, going by the environment. */
#ifndef NQ_CLI_TERMINAL_H
#define NQ_CLI_TERMINAL_H

#include <stdbool.h>

bool nq_terminal_has_colour(void);
bool nq_terminal_has_unicode(void);

#endif
