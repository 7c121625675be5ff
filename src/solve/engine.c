#include "solve/engine.h"

const nq_engine *nq_chosen_engine(const nqsat_options *options, bool counting) {
    if (options->engine) return options->engine;
    const bool speaks_of_clauses = options->amo || options->preserve_count;
    return counting && !speaks_of_clauses ? &nq_fast_engine : &nq_sat_engine;
}

const nq_engine *nq_engine_at(size_t index) {
    static const nq_engine *const engines[] = {&nq_sat_engine, &nq_reference_engine,
                                               &nq_fast_engine};
    return index < NQ_LENGTH(engines) ? engines[index] : NULL;
}
