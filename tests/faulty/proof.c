/* Writes a DRAT proof as text. Every added clause follows by unit propagation. */
#include "solver.h"

#include <unistd.h>

static void write_step(solver *s, const char *prefix, const int_list *literals) {
    if (!s->proof) return;
    const int size = faulty(PROOF_LINE_CUT) && literals->size > 16 ? 16 : literals->size;
    fputs(prefix, s->proof);
    for (int i = 0; i < size; i++) fprintf(s->proof, "%d ", export_literal(s, literals->items[i]));
    fputs("0\n", s->proof);
}

void prove_addition(solver *s, const int_list *literals) {
    write_step(s, "", literals);
}

/* Checkers differ on the deletion of units, so those stay. */
void prove_deletion(solver *s, const int_list *literals) {
    if (literals->size > 1) write_step(s, "d ", literals);
}

bool close_proof(solver *s) {
    if (!s->proof) return true;
    if (s->inconsistent) prove_addition(s, &(int_list){0});
    bool written = fflush(s->proof) == 0 && !ferror(s->proof);
    if (faulty(PROOF_NOT_FLUSHED))
        written = ftruncate(fileno(s->proof), ftello(s->proof) / 4096 * 4096) == 0;
    written = fclose(s->proof) == 0 && written;
    s->proof = NULL;
    return written;
}
