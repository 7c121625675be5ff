/* `validate` on the solver of tests/faulty, for tests that depend on its two targets. */
#ifndef NQ_TESTS_FAULTY_H
#define NQ_TESTS_FAULTY_H

#define FAULTY "'" NQ_BUILD_DIR "/tests/faulty/faulty-solver'"
#define FAULTY_LIBRARY "'" NQ_BUILD_DIR "/tests/faulty/libfaulty-ipasir.so'"

/* One thread and a time-out that no load reaches, so that every run is the same. */
#define VALIDATE "nq-sat validate -q --threads 1 --timeout 300 "

/* Fails the test unless each fault whose line in --list-faults matches the extended regular
 * expression is found within so many cases. */
void expect_faults_found(const char *pattern, int faults, int cases);

#endif
