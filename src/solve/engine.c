#include "solve/engine.h"

const nq_engine *nq_engine_at(size_t index) {
    static const nq_engine *const engines[] = {&nq_sat_engine, &nq_reference_engine};
    return index < NQ_LENGTH(engines) ? engines[index] : NULL;
}
