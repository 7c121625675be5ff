/* The formats of a recorded search, a file each. */
#ifndef NQ_RENDER_TRACE_FORMATS_H
#define NQ_RENDER_TRACE_FORMATS_H

#include "render/trace.h"

/* They fail only when memory runs out, and have then written nothing. */
typedef bool nq_trace_writer(const nq_trace *trace, nq_writer *writer);

nq_trace_writer nq_write_trace_text;
nq_trace_writer nq_write_trace_dot;
nq_trace_writer nq_write_trace_svg;
nq_trace_writer nq_write_trace_html;

#endif
