/* The text format: medians by size, or for a suite the runs solved and PAR-2. */
#include "tools/compare/report.h"

#include <math.h>

enum { LEAST_WIDTH = 7 };

typedef struct {
    const nq_results *results;
    const nq_experiment *experiment;
    nq_writer *writer;
    nq_score scores[NQ_MOST_COMPARED * NQ_MOST_COMPARED]; /* by pair */
    bool has_best, has_unsolved, has_skipped;             /* what the notes must explain */
} table;

static void write_blanks(const table *self, const char *text, size_t width) {
    for (size_t i = nq_character_count(text); i < width; i++) nq_write_char(self->writer, ' ');
}

static bool is_ranked(const table *self, nq_pair pair) {
    return self->scores[nq_pair_index(self->experiment, pair)].wrong == 0;
}

/* ---- By size ---- */

static bool is_fastest(const table *self, nq_pair pair, size_t instance) {
    const double seconds = nq_median_of(self->results, pair, instance).seconds;
    if (nq_pair_count(self->experiment) == 1 || !is_ranked(self, pair) || isinf(seconds))
        return false;
    for (size_t i = 0; i < nq_pair_count(self->experiment); i++) {
        const nq_pair other = nq_pair_at(self->experiment, i);
        if (is_ranked(self, other) &&
            nq_median_of(self->results, other, instance).seconds < seconds)
            return false;
    }
    return true;
}

static nq_text cell_text(table *self, nq_pair pair, size_t instance) {
    const nq_median median = nq_median_of(self->results, pair, instance);
    self->has_skipped |= median.gravest == NQ_RESULT_SKIPPED;
    nq_text text = isinf(median.seconds) ? nq_format_text("%s", nq_result_name(median.gravest))
                                         : nq_format_text("%.3f", median.seconds);
    if (median.solved == 0 || median.solved == median.runs) return text;
    self->has_unsolved = true;
    nq_text_append(&text, " (%zu/%zu)", median.solved, median.runs);
    return text;
}

static size_t column_width(table *self, size_t group, size_t member) {
    const nq_pair pair = nq_pair_in(self->experiment, group, member);
    size_t width = nq_character_count(nq_member_name(self->experiment, member));
    for (size_t i = 0; i < self->experiment->instance_count; i++) {
        const size_t length = strlen(cell_text(self, pair, i).text);
        if (length > width) width = length;
    }
    return width > LEAST_WIDTH ? width : LEAST_WIDTH;
}

/* The mark of the best stands in the gap after its cell. */
static void write_row(table *self, size_t group, size_t instance, const size_t *widths) {
    nq_write_format(self->writer, "%5d", self->experiment->instances[instance].n);
    bool best = false;
    for (size_t member = 0; member < nq_member_count(self->experiment); member++) {
        const nq_pair pair = nq_pair_in(self->experiment, group, member);
        const nq_text text = cell_text(self, pair, instance);
        write_blanks(self, text.text, widths[member] + (best ? 1 : 2));
        best = is_fastest(self, pair, instance);
        self->has_best |= best;
        nq_write_format(self->writer, "%s%s", text.text, best ? "*" : "");
    }
    nq_write_char(self->writer, '\n');
}

static void write_group(table *self, size_t group) {
    const nq_experiment *experiment = self->experiment;
    size_t widths[NQ_MOST_COMPARED] = {0};
    nq_write_char(self->writer, '\n');
    nq_write_text(self->writer, nq_group_name(experiment, group));
    nq_write_text(self->writer, "\n    n");
    for (size_t member = 0; member < nq_member_count(experiment); member++) {
        widths[member] = column_width(self, group, member);
        write_blanks(self, nq_member_name(experiment, member), widths[member] + 2);
        nq_write_text(self->writer, nq_member_name(experiment, member));
    }
    nq_write_char(self->writer, '\n');
    for (size_t i = 0; i < experiment->instance_count; i++) write_row(self, group, i, widths);
}

static void write_medians(table *self) {
    const nq_experiment *experiment = self->experiment;
    nq_write_format(self->writer, "Median CPU seconds of %zu run%s, with a limit of %g s.\n",
                    experiment->repeats, nq_plural(experiment->repeats), experiment->timeout);
    for (size_t group = 0; group < nq_group_count(experiment); group++) write_group(self, group);
}

/* ---- A suite ---- */

static void write_scores(table *self) {
    const nq_experiment *experiment = self->experiment;
    size_t width = strlen("solver");
    double best = INFINITY;
    for (size_t i = 0; i < experiment->solver_count; i++) {
        const size_t length = nq_character_count(experiment->solvers[i].name);
        if (length > width) width = length;
        const nq_score *score = &self->scores[i];
        if (score->wrong == 0 && score->solved > 0) best = fmin(best, score->par2);
    }
    nq_write_format(
        self->writer,
        "%zu case%s, %zu run%s each, with a limit of %g CPU seconds.\nPAR-2 is the mean "
        "time, with twice the limit for a run that is not solved.\n\nsolver",
        experiment->instance_count, nq_plural(experiment->instance_count), experiment->repeats,
        nq_plural(experiment->repeats), experiment->timeout);
    write_blanks(self, "solver", width);
    nq_write_format(self->writer, " %11s %10s\n", "solved", "PAR-2");
    for (size_t i = 0; i < experiment->solver_count; i++) {
        const nq_score *score = &self->scores[i];
        const nq_text par2 = score->wrong > 0   ? (nq_text){"wrong"}
                             : score->runs == 0 ? (nq_text){"not-run"}
                                                : nq_format_text("%.3f", score->par2);
        const bool is_best = experiment->solver_count > 1 && score->wrong == 0 &&
                             score->solved > 0 && score->par2 <= best;
        self->has_best |= is_best;
        nq_write_text(self->writer, experiment->solvers[i].name);
        write_blanks(self, experiment->solvers[i].name, width);
        nq_write_format(self->writer, " %11s %10s%s\n",
                        nq_format_text("%zu/%zu", score->solved, score->runs).text, par2.text,
                        is_best ? "*" : "");
    }
}

/* ---- Both ---- */

static void write_notes(const table *self) {
    const nq_results *results = self->results;
    const struct {
        bool applies;
        const char *text;
    } notes[] = {
        {self->has_best, self->experiment->suite ? "* the best" : "* the fastest at this size"},
        {self->has_unsolved, "(a/b): only a of b runs were solved"},
        {self->has_skipped, "skipped: a smaller size timed out or was too large"},
        {results->wrong > 0, "wrong: the solver gave a wrong answer, so this pair is not ranked"},
        {results->ended < results->planned, "The experiment was stopped before its end."}};
    const char *gap = "\n";
    for (size_t i = 0; i < NQ_LENGTH(notes); i++) {
        if (!notes[i].applies) continue;
        nq_write_format(self->writer, "%s%s\n", gap, notes[i].text);
        gap = "";
    }
}

static void write_table(const nq_results *results, nq_writer *writer) {
    const nq_experiment *experiment = results->experiment;
    table self = {.results = results, .experiment = experiment, .writer = writer};
    for (size_t i = 0; i < nq_pair_count(experiment); i++)
        self.scores[i] = nq_score_of(results, nq_pair_at(experiment, i));
    (experiment->suite ? write_scores : write_medians)(&self);
    write_notes(&self);
}

const nq_comparison_format nq_comparison_table = {"text", NULL, NULL, write_table};
