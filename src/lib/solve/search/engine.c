#include "lib/solve/search/engine.h"

const nq_engine *nq_chosen_engine(const nqsat_problem *problem, const nqsat_options *options,
                                  bool counting) {
    if (options->engine) return options->engine;
    if (options->amo || options->preserve_count) return &nq_sat_engine;
    if (counting) return &nq_fast_engine;
    if (nq_is_large(problem) || options->shard.count > 0) return &nq_sat_engine;
    switch (problem->rules) {
    case NQSAT_RULES_CLASSIC:
        return problem->queens.count + problem->blocks.count == 0 ? &nq_sat_engine
                                                                  : &nq_auto_engine;
    case NQSAT_RULES_TORUS:
    case NQSAT_RULES_SUPER: break;
    }
    return &nq_auto_engine;
}

const nq_engine *nq_engine_at(size_t index) {
    static const nq_engine *const engines[] = {&nq_sat_engine, &nq_reference_engine,
                                               &nq_fast_engine};
    return index < NQ_LENGTH(engines) ? engines[index] : NULL;
}
