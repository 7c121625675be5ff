#include <nqsat/nqsat.h>

const char *nqsat_version(void) {
    return NQSAT_VERSION;
}
