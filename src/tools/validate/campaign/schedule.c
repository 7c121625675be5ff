#include "tools/validate/campaign/schedule.h"

enum { FIXED_GROWTH = 3, LIKELY_GROWTH = 2, MOST_UNMADE = 100 };
enum { MOST_FIXED_WEIGHT = 3, MOST_VARIED_WEIGHT = 20 };

/* Reserved for a case of unknown cost, so that other threads turn to other families. */
static const double token_seconds = 1e-4;

static bool is_beyond_solver(const nq_level_record *level) {
    return level->limited > level->decided;
}

static double mean_seconds(const nq_level_record *level) {
    return level->seconds / (double)level->finished;
}

/* Negative for a level that is not open. */
static double fixed_cost(const nq_level_record *levels, int level) {
    double cost = 1;
    for (int below = 0; below < level; below++) {
        if (is_beyond_solver(&levels[below])) return -1;
        cost *= FIXED_GROWTH;
    }
    return is_beyond_solver(&levels[level]) && levels[level].limited > 1 ? -1 : cost;
}

static double timed_cost(const nq_schedule *schedule, const nq_level_record *levels, int level) {
    const nq_level_record *here = &levels[level];
    if (level == 0) return here->finished ? mean_seconds(here) : 0;
    const nq_level_record *below = here - 1;
    if (!below->finished || is_beyond_solver(below)) return -1;
    const double cost = here->finished ? mean_seconds(here) : LIKELY_GROWTH * mean_seconds(below);
    /* The solver's start-up time, as seen on the first level, does not make a case hard. */
    return cost - LIKELY_GROWTH * mean_seconds(levels) > schedule->most_seconds ? -1 : cost;
}

/* Hard cases must not weigh much under a fixed schedule, which takes them to be far cheaper than
 * they are. They matter less if options can make inprocessing start early. */
static int weight_of(const nq_schedule *schedule, size_t family, int level) {
    const int weight = nq_case_weight(family, level, schedule->question);
    int most = weight;
    if (schedule->varies_options) most = MOST_VARIED_WEIGHT;
    if (schedule->fixed) most = MOST_FIXED_WEIGHT;
    return weight < most ? weight : most;
}

bool nq_schedule_case(nq_schedule *schedule, nq_scheduled_case *scheduled) {
    double least = -1;
    for (int level = 0; level < NQ_LEVELS; level++) {
        for (size_t family = 0; family < NQ_CASE_FAMILIES; family++) {
            const nq_level_record *levels = schedule->levels[family];
            const int weight = weight_of(schedule, family, level);
            /* Every case of a level may have an oddity that is to be skipped. */
            if (weight == 0 || levels[level].unmade >= MOST_UNMADE) continue;
            const double cost =
                schedule->fixed ? fixed_cost(levels, level) : timed_cost(schedule, levels, level);
            const double spent =
                levels[level].reserved + (schedule->fixed ? 0 : levels[level].seconds);
            const double turn = (spent + cost) / weight;
            if (cost < 0 || (least >= 0 && turn >= least)) continue;
            least = turn;
            *scheduled = (nq_scheduled_case){{family, level, levels[level].started}, cost};
        }
    }
    if (least < 0) return false;
    nq_level_record *record = &schedule->levels[scheduled->id.family][scheduled->id.level];
    record->started++;
    record->reserved += scheduled->likely_cost + (schedule->fixed ? 0 : token_seconds);
    return true;
}

void nq_record_outcome(nq_schedule *schedule, const nq_scheduled_case *scheduled, nq_fact outcome,
                       double seconds) {
    nq_level_record *record = &schedule->levels[scheduled->id.family][scheduled->id.level];
    if (!schedule->fixed) record->reserved -= scheduled->likely_cost;
    record->finished++;
    record->seconds += seconds;
    record->decided += nq_is_decided_rightly(outcome);
    record->limited += nq_hit_a_limit(outcome);
    record->unmade = outcome == NQ_FACT_ABANDONED ? record->unmade + 1 : 0;
}
