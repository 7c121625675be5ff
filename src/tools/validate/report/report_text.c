#include "tools/validate/cases/rewrites.h"
#include "tools/validate/cases/traits.h"
#include "tools/validate/report/report.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_SHOWN_LINES = 24, MOST_SHOWN_BYTES = 800 };

nq_campaign_verdict nq_verdict_on(const nq_campaign_plan *plan, const nq_campaign_result *result) {
    if (result->total.failures > 0) return NQ_CAMPAIGN_FAILED;
    const bool whole =
        result->decided > 0 && !*result->unread.text && !nq_deadline_passed(&plan->interrupt);
    return whole ? NQ_CAMPAIGN_PASSED : NQ_CAMPAIGN_UNDECIDED;
}

static void write_shell_word(const char *word, nq_writer *writer) {
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.:@%";
    const bool quoted = !*word || word[strspn(word, harmless)];
    if (quoted) nq_write_char(writer, '\'');
    for (; *word; word++) {
        if (*word == '\'') nq_write_text(writer, "'\\'");
        nq_write_char(writer, *word);
    }
    if (quoted) nq_write_char(writer, '\'');
}

void nq_write_solver_words(const nq_campaign_plan *plan, nq_writer *writer) {
    nq_write_text(writer, plan->library ? "--ipasir " : "--");
    if (plan->library) write_shell_word(plan->library, writer);
    for (const char *const *word = plan->command; !plan->library && *word; word++) {
        nq_write_char(writer, ' ');
        write_shell_word(*word, writer);
    }
}

void nq_write_reading_advice(const nq_campaign_plan *plan, nq_writer *writer) {
    static const struct {
        const char *forms, *script;
    } advice[] = {
        [NQ_MODE_SAT] = {"  v 1 -2 3 0                          the model\n"
                         "  or SAT, UNSAT, sat or unsat alone on a line, or exit code 10 or 20\n",
                         "s/^unsat.*/s UNSATISFIABLE/I; s/^sat.*/s SATISFIABLE/I"},
        [NQ_MODE_ALL] = {"  v 1 -2 3 0                          a line for each model\n",
                         "s/^model:\\(.*\\)/v\\1 0/I; s/^unsat.*/s UNSATISFIABLE/I"},
        [NQ_MODE_COUNT] = {"  s mc 92, or c s exact arb int 92    the count\n",
                           "s/^count:/s mc/I"}};
    nq_write_format(writer,
                    "These forms are read, on standard output or in {out}:\n"
                    "  s SATISFIABLE, s UNSATISFIABLE      the verdict\n%s"
                    "To translate, run a script like this in the program's place:\n"
                    "  #!/bin/sh\n  ",
                    advice[plan->question.mode].forms);
    write_shell_word(plan->command[0], writer);
    nq_write_format(writer, " \"$@\" | sed '%s'\n", advice[plan->question.mode].script);
}

nq_text nq_example_title(const nq_example *example) {
    nq_text title = nq_format_text("%s", nq_fact_name(example->outcome));
    if (example->number > 1) nq_text_append(&title, "-%d", example->number);
    return title;
}

static void write_names(unsigned bits, const char *(*name_at)(size_t), nq_writer *writer) {
    for (size_t i = 0; name_at(i); i++)
        if (bits >> i & 1) nq_write_format(writer, ", %s", name_at(i));
}

static void write_size(const nq_case_summary *summary, bool script, nq_writer *writer) {
    const nq_cnf_size size = summary->size;
    nq_write_format(writer, "%" PRIu64 " variable%s, %" PRIu64 " %s%s", size.variables,
                    nq_plural(size.variables), size.clauses, script ? "step" : "clause",
                    nq_plural(size.clauses));
    write_names(summary->layouts, nq_layout_name, writer);
    nq_write_char(writer, '\n');
}

static void write_file_if_short(const char *text, nq_writer *writer) {
    size_t lines = 0;
    for (const char *at = text; at && *at; at++) lines += *at == '\n';
    if (!text || lines > MOST_SHOWN_LINES || strlen(text) > MOST_SHOWN_BYTES) return;
    while (*text) {
        const size_t length = strcspn(text, "\n");
        nq_write_format(writer, "    %.*s\n", (int)strcspn(text, "\r\n"), text);
        text += length + (text[length] == '\n');
    }
}

void nq_write_failure(const nq_campaign_plan *plan, const nq_example *example, nq_writer *writer) {
    const bool script = plan->question.mode == NQ_MODE_IPASIR;
    nq_write_format(writer, "  case:      %s (%s", example->name.text, example->origin.text);
    write_names(example->rewrites, nq_rewrite_name, writer);
    nq_write_text(writer, ")\n  original:  ");
    write_size(&example->original, script, writer);
    nq_write_text(writer, "  shrunk to: ");
    write_size(&example->small, script, writer);
    write_file_if_short(example->small_text, writer);
    if (*example->original.options.text) {
        const char *options = example->small.options.text;
        nq_write_format(writer, "  options:   %s\n", *options ? options : "none is needed");
    }
    if (nq_has_traits(example->cause)) {
        nq_write_text(writer, "  cause:     ");
        for (nq_traits one = {0}; nq_next_trait(example->cause, &one);) {
            nq_write_format(writer, "%s, ",
                            one.layouts ? nq_layout_name((size_t)__builtin_ctz(one.layouts))
                                        : nq_oddity_name((size_t)__builtin_ctz(one.oddities)));
        }
        nq_write_text(writer, "left out of later cases\n");
    }
    nq_write_format(writer, "  expected:  %s\n  actual:    %s\n", example->small.expected.text,
                    example->small.actual.text);
    if (!example->folder) return;
    nq_write_text(writer, "  replay:    nq-sat validate --replay ");
    write_shell_word(example->folder, writer);
    nq_write_char(writer, ' ');
    nq_write_solver_words(plan, writer);
    nq_write_char(writer, '\n');
}

static void write_row(const char *name, const nq_tally *tally, nq_writer *writer) {
    nq_write_format(writer, "%-11s%8" PRIu64 "%8" PRIu64 "%8" PRIu64 "%8" PRIu64 "%7d\n", name,
                    tally->cases, tally->passed, tally->notes, tally->failures, tally->top_level);
}

static void write_refused_layouts(const nq_campaign_result *result, nq_writer *writer) {
    for (size_t i = 0; i < NQ_LAYOUTS; i++) {
        if (result->layouts_refused[i] == 0) continue;
        nq_write_format(writer, "  %s: %" PRIu64 " of %" PRIu64 " refused\n", nq_layout_name(i),
                        result->layouts_refused[i], result->layouts_tried[i]);
    }
}

static void write_outcome(const nq_campaign_plan *plan, const nq_campaign_result *result,
                          const nq_example *example, nq_writer *writer) {
    const nq_fact outcome = example->outcome;
    const uint64_t count = example->cases;
    const bool failure = nq_is_failure(outcome, plan->strict);
    nq_write_format(writer, "\n%s: %s, in %" PRIu64 " case%s\n", failure ? "FAILURE" : "note",
                    nq_fact_name(outcome), count, nq_plural(count));
    if (failure) {
        nq_write_failure(plan, example, writer);
    } else {
        nq_write_format(writer, "  on %s: %s\n", example->name.text, example->original.actual.text);
    }
    if (outcome == NQ_FACT_REFUSED && !failure) write_refused_layouts(result, writer);
}

static void write_verdict(const nq_campaign_plan *plan, const nq_campaign_result *result,
                          nq_writer *writer) {
    const nq_tally *total = &result->total;
    const nq_campaign_verdict verdict = nq_verdict_on(plan, result);
    if (verdict == NQ_CAMPAIGN_FAILED) {
        nq_write_format(writer, "\nFAILED: %" PRIu64 " of %" PRIu64 " case%s%s\n", total->failures,
                        total->cases, nq_plural(total->cases),
                        plan->folder ? "" : "; -o DIR saves the files");
    } else {
        nq_write_format(writer, "\n%s: %" PRIu64 " of %" PRIu64 " case%s decided, none wrongly\n",
                        verdict == NQ_CAMPAIGN_PASSED ? "PASSED" : "UNDECIDED", result->decided,
                        total->cases, nq_plural(total->cases));
    }
}

void nq_write_text_report(const nq_campaign_plan *plan, const nq_campaign_result *result,
                          nq_writer *writer) {
    nq_write_text(writer, "family        cases  passed   notes  failed  level\n");
    for (size_t i = 0; i < NQ_CASE_FAMILIES; i++)
        if (result->families[i].cases)
            write_row(nq_case_family_name(i), &result->families[i], writer);
    write_row("total", &result->total, writer);
    if (result->spelling != NQ_SPELL_BOTH) {
        nq_write_format(writer,
                        "\nProjections are written as by `--projection %s`, since the solver fails "
                        "on both kinds of line together.\n",
                        nq_spelling_name(result->spelling));
    }
    for (size_t i = 0; i < result->example_count; i++)
        write_outcome(plan, result, &result->examples[i], writer);
    write_verdict(plan, result, writer);
}
