/* An enumerator lists either every model, or one model for each board or projection. A list that
 * has none of those twice is judged as the second kind, and any other as the first. */
#include "judge/findings.h"
#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    nq_inquiry *inquiry;
    bool by_boards; /* models are told apart by their squares */
    nq_scope key;   /* or else by this */
    nq_repeat same_model, same_key;
} listing;

static bool count_equals_length(const nq_submission *answer) {
    nq_text length = {""};
    nq_text_append(&length, "%" PRIu64, answer->listed);
    return strcmp(answer->said.count, length.text) == 0;
}

static bool lower_bound_is_shown(const nq_submission *answer) {
    return strtoull(answer->said.count, NULL, 10) <= answer->listed;
}

/* A counter may print one model beside its count. What lists them all may not stop at one. */
static bool is_only_a_sample(const nq_submission *answer) {
    const nq_answer *said = &answer->said;
    const bool lists_all = answer->of_boards || (said->enumerated && !said->skips_models);
    return nq_gives_count(said) && !lists_all && answer->listed == 1 &&
           !count_equals_length(answer);
}

static bool has_auxiliaries(const nq_inquiry *inquiry) {
    return inquiry->cnf && inquiry->problem &&
           nq_all_variables(inquiry->cnf).size > nq_squares(inquiry).size;
}

/* Where the formula declares no projection, a count is of all its models. */
static bool counts_every_model(const nq_inquiry *inquiry) {
    const nq_cnf_file *cnf = inquiry->cnf;
    return cnf && !cnf->projection.given && !inquiry->answer.of_boards &&
           inquiry->answer.said.count_kind == NQ_COUNT_EXACT && has_auxiliaries(inquiry);
}

/* ---- Repeats ---- */

static nqsat_status find_repeats(listing *self) {
    nq_inquiry *inquiry = self->inquiry;
    const nq_cnf_file *cnf = inquiry->cnf;
    const nq_model_table *models = &inquiry->answer.models;
    const bool projects = cnf && cnf->projection.given && !inquiry->answer.of_boards;
    self->key = projects || !inquiry->problem ? nq_shown_variables(cnf) : nq_squares(inquiry);
    self->by_boards = nq_scope_is_squares(inquiry, self->key);
    if (self->by_boards) self->same_key = inquiry->repeat;
    if (inquiry->answer.of_boards) return NQSAT_OK;
    if (!nq_find_repeated_model(models, NQ_EVERY_VARIABLE, &self->same_model))
        return NQSAT_NO_MEMORY;
    if (self->by_boards || !projects) return NQSAT_OK;
    return nq_find_repeated_model(models, self->key, &self->same_key) ? NQSAT_OK : NQSAT_NO_MEMORY;
}

static nq_text repeat_text(const listing *self) {
    const nq_inquiry *inquiry = self->inquiry;
    const bool identical = self->same_model.again && self->same_model.again == self->same_key.again;
    nq_text text = {""};
    if (self->by_boards) {
        nq_text_append(&text, "the board %.300s ", inquiry->repeated_board.text);
    } else {
        nq_text_append(&text, "this model's projection ");
    }
    nq_text_append(&text, "repeats line %" PRIu64, self->same_key.first);
    if (inquiry->unique) {
        nq_text_append(&text, ", up to symmetry");
    } else if (!identical && !inquiry->answer.of_boards) {
        nq_text_append(&text, ", with other auxiliary variables");
    }
    return text;
}

static void name_repeated_key(const listing *self) {
    NQ_FIND_AT(self->inquiry, NQ_WRONG, self->same_key.again, "%s", repeat_text(self).text);
}

/* Returns whether a board or projection comes again as it may in a list of every model. */
static bool judge_repeats(const listing *self, bool must_be_all) {
    nq_inquiry *inquiry = self->inquiry;
    const nq_submission *answer = &inquiry->answer;
    const nq_repeat model = self->same_model, key = self->same_key;
    if (model.again && (model.again != key.again || !self->by_boards)) {
        NQ_FIND_AT(inquiry, NQ_WRONG, model.again, "this model repeats line %" PRIu64, model.first);
        return inquiry->cnf && key.again && key.again < model.again;
    }
    if (model.again || (key.again && answer->of_boards && must_be_all)) {
        name_repeated_key(self);
    } else if (key.again && answer->of_boards) {
        nq_report_note(inquiry->report, "%s:%" PRIu64 ": %s", answer->name.text, key.again,
                       repeat_text(self).text);
    } else if (key.again && !inquiry->cnf) {
        name_repeated_key(self);
        nq_report_note(inquiry->report, "to judge these as models and not as boards, add --cnf");
    } else {
        return key.again;
    }
    return false;
}

/* ---- Completeness ---- */

static nqsat_status name_missing_models(nq_inquiry *inquiry, nq_model_search *search, void *user) {
    const listing *self = user;
    const bool on_key = search->scope.size != NQ_EVERY_VARIABLE.size;
    const char *what = on_key && inquiry->cnf->projection.given ? "projected model" : "model";
    for (size_t i = 0; i < inquiry->answer.models.count; i++) nq_model_search_exclude(search, i);
    for (size_t named = 0; named <= NQ_MOST_NAMED; named++) {
        bool found = false;
        NQ_TRY(nq_model_search_next(search, &found));
        if (!found) return NQSAT_OK;
        if (named == NQ_MOST_NAMED) break;
        NQ_FIND(inquiry, NQ_WRONG, "the %s %s is missing", what, nq_model_search_text(search).text);
        if (!on_key || !self->by_boards) continue;
        NQ_FIND(inquiry, NQ_WRONG, "its board is no solution, so the encoding is at fault");
        return NQSAT_OK;
    }
    NQ_FIND(inquiry, NQ_WRONG, "more are missing");
    return NQSAT_OK;
}

static nq_scope telling_scope(const listing *self, bool of_every_model) {
    return of_every_model ? nq_all_variables(self->inquiry->cnf) : self->key;
}

/* A partial model stands for several. */
static bool all_are_total(const nq_model_table *models, nq_scope scope) {
    for (size_t i = 0; i < models->count; i++)
        if (nq_model_size(models, i, scope) != (size_t)scope.size) return false;
    return true;
}

static nqsat_status judge_completeness(listing *self, bool of_every_model) {
    nq_inquiry *inquiry = self->inquiry;
    const nq_model_table *models = &inquiry->answer.models;
    if (self->by_boards) {
        NQ_TRY(nq_name_missing_boards(inquiry, "is missing"));
        const bool boards_tell_all = !of_every_model && !nq_has_foreign_formula(inquiry);
        if (nq_is_refuted(inquiry) || boards_tell_all) return NQSAT_OK;
    }
    const nq_scope scope = telling_scope(self, of_every_model);
    const bool all_differ = !nq_is_refuted(inquiry) && all_are_total(models, scope);
    if (!all_differ || !nq_counter_confirms_length(inquiry, scope)) {
        NQ_TRY(nq_with_search(inquiry, of_every_model ? NQ_EVERY_VARIABLE : scope, models,
                              name_missing_models, self));
    }
    const bool boards_unseen = inquiry->problem && !inquiry->cnf->is_dump &&
                               !(self->by_boards && all_are_total(models, self->key));
    return boards_unseen && !nq_is_refuted(inquiry) ? nq_judge_encoding(inquiry) : NQSAT_OK;
}

static bool length_is_the_count(const listing *self, bool of_every_model) {
    return (self->by_boards && !of_every_model) ||
           all_are_total(&self->inquiry->answer.models, telling_scope(self, of_every_model));
}

static nqsat_status judge_closing_count(const listing *self, bool of_every_model) {
    nq_inquiry *inquiry = self->inquiry;
    const nq_submission *answer = &inquiry->answer;
    if (!nq_gives_count(&answer->said)) return NQSAT_OK;
    if (answer->said.count_kind != NQ_COUNT_EXACT || !length_is_the_count(self, of_every_model))
        return nq_is_refuted(inquiry) ? NQSAT_OK : nq_judge_count(inquiry);
    if (!count_equals_length(answer)) {
        NQ_FIND_AT(inquiry, NQ_WRONG, answer->said.count_line,
                   "the count is %.100s, but the list has %" PRIu64, answer->said.count,
                   answer->listed);
    }
    return NQSAT_OK;
}

/* ---- What holds ---- */

static void approve_each(nq_inquiry *inquiry) {
    const nq_submission *answer = &inquiry->answer;
    const bool one = answer->listed == 1;
    nq_text text = {"the"};
    if (!one) nq_text_append(&text, " %" PRIu64, answer->listed);
    nq_text_append(&text, " %s%s", answer->of_boards ? "board" : "model", one ? "" : "s");
    const bool by_clauses = inquiry->cnf && (!answer->of_boards || !inquiry->cnf->is_dump);
    if (by_clauses) nq_text_append(&text, one ? " satisfies the formula" : " satisfy the formula");
    if (inquiry->problem) {
        nq_text_append(&text, "%s solve%s the problem of size %d", by_clauses ? " and" : "",
                       one ? "s" : "", inquiry->problem->n);
    }
    NQ_FIND(inquiry, NQ_RIGHT, "%s", text.text);
}

static void approve_completeness(const listing *self, bool of_every_model) {
    nq_inquiry *inquiry = self->inquiry;
    const nq_text boards = nq_solutions_text(inquiry, inquiry->boards.boards.count);
    if (self->by_boards && of_every_model) {
        NQ_FIND(inquiry, NQ_RIGHT, "no model is missing; they stand for the %s", boards.text);
    } else if (self->by_boards) {
        NQ_FIND(inquiry, NQ_RIGHT, "no board is missing or repeated: the problem has %s",
                boards.text);
        if (has_auxiliaries(inquiry) && !inquiry->cnf->projection.given &&
            !inquiry->answer.of_boards)
            nq_report_note(inquiry->report, "models were told apart by their boards alone");
    } else {
        /* Partial models may overlap. */
        NQ_FIND(inquiry, NQ_RIGHT, "no %smodel is missing%s",
                inquiry->cnf->projection.given && !of_every_model ? "projected " : "",
                length_is_the_count(self, of_every_model) ? " or repeated" : "");
    }
}

/* clasp ends a plain answer with "1+", which is no complaint. */
static void judge_loose_ends(nq_inquiry *inquiry, bool must_be_all) {
    const nq_submission *answer = &inquiry->answer;
    const nq_answer *said = &answer->said;
    const bool bounded = said->count_kind == NQ_COUNT_AT_LEAST;
    if (said->cut_model_line) {
        NQ_FIND_AT(inquiry, NQ_UNSETTLED, said->cut_model_line, "%s",
                   "this model breaks off before its closing 0; the others are right");
    } else if (!must_be_all && (said->gave_up || said->interrupted)) {
        NQ_FIND(inquiry, NQ_UNSETTLED,
                "%s: what it lists is right, but the solver was stopped before the end",
                answer->name.text);
    } else if (bounded && !lower_bound_is_shown(answer)) {
        NQ_FIND_AT(inquiry, NQ_UNSETTLED, said->count_line,
                   "it claims at least %.100s, and shows only %" PRIu64, said->count,
                   answer->listed);
    }
}

nqsat_status nq_judge_list(nq_inquiry *inquiry) {
    const nq_submission *answer = &inquiry->answer;
    const nq_answer *said = &answer->said;
    const bool must_be_all =
        inquiry->request->all || (said->search == NQ_END_EXHAUSTED && !is_only_a_sample(answer));
    listing self = {.inquiry = inquiry};
    NQ_TRY(find_repeats(&self));
    const bool repeats_key = judge_repeats(&self, must_be_all);
    const bool of_every_model = repeats_key || counts_every_model(inquiry);
    approve_each(inquiry);
    judge_loose_ends(inquiry, must_be_all);
    if (!must_be_all)
        return nq_gives_count(said) && !nq_is_refuted(inquiry) ? nq_judge_count(inquiry) : NQSAT_OK;
    const nqsat_status status = judge_completeness(&self, of_every_model);
    if (repeats_key && !self.same_model.again && nq_is_refuted(inquiry)) name_repeated_key(&self);
    NQ_TRY(status);
    approve_completeness(&self, of_every_model);
    return judge_closing_count(&self, of_every_model);
}
