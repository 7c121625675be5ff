/* One verdict, with its model. */
#include "answers.h"

enum { LINE_WIDTH = 78, MAX_COMPLETE_MODEL = 100000 };

static void print_literal(int named, int *column) {
    char text[16];
    const int width = 1 + snprintf(text, sizeof text, "%d", named);
    if (faulty(WIDE_LITERAL_CUT)) text[6] = '\0';
    if (*column + width > LINE_WIDTH) {
        fputs("\nv", stdout);
        *column = 1;
        if (faulty(WRAP_LOSES_LITERAL) && named != 0) return;
    }
    putchar(' ');
    fputs(text, stdout);
    *column += width;
}

void print_model(const solver *s, const int_list *names) {
    int column = 1;
    fputs("s SATISFIABLE\nv", stdout);
    for (int i = 0; i < names->size - faulty(MODEL_LACKS_LAST); i++) {
        const int name = names->items[i], literal = find_literal(s, name);
        print_literal(literal != NONE && model_holds(s, literal) ? name : -name, &column);
    }
    print_literal(0, &column);
    putchar('\n');
}

/* Past MAX_COMPLETE_MODEL, unused variables are left out, as the competition allows. */
static int_list names_to_print(const solver *s, const scope *variables) {
    int_list names = {0};
    if (variables->declared <= MAX_COMPLETE_MODEL) {
        for (int name = 1; name <= variables->declared; name++) push(&names, name);
    } else {
        for (int i = 0; i < s->variables.size; i++) push(&names, s->variables.items[i].name);
        sort_without_repeats(&names);
    }
    return names;
}

int answer_verdict(solver *s, const scope *variables) {
    subsume_clauses(s);
    eliminate_variables(s);
    const verdict result = solve(s);
    if (result == SATISFIABLE) {
        const int_list names = names_to_print(s, variables);
        print_model(s, &names);
        free(names.items);
    } else {
        puts("s UNSATISFIABLE");
    }
    if (faulty(EXIT_SWAPPED)) return result == SATISFIABLE ? UNSATISFIABLE : SATISFIABLE;
    if (faulty(EXIT_TRIVIAL_UNSAT) && s->conflicts == 0) return SATISFIABLE;
    return (int)result;
}
