/* nq-sat away from the checkout: a clone of the last commit, its packages, and clients. Each test
 * uses what those before it made. Nothing is installed outside the temporary folder, but for
 * missing Debian packages. NQSAT_PASS_OVER_TESTS=1 leaves out the README's `scripts/test`. */
#include "support/shell.h"
#include "support/test.h"

#include <unistd.h>

#define STEP(command, out)                                                                         \
    { ". \"$CHECKOUT/tests/slow/package/steps.sh\" && " command, 0, out, NULL }
#define SOLVED "30\n1\n"
#define ARCHIVE "nq-sat-" NQSAT_VERSION
#define FETCH " -DARCHIVE=$PWD/" ARCHIVE ".tar.gz -DCMAKE_DISABLE_FIND_PACKAGE_Jansson=ON"

static void the_readme_works_in_a_clone(void **state) {
    (void)state;
    static const shell_case steps[] = {
        STEP("\"$CHECKOUT/scripts/install-packages\" build git g++ pkg-config dpkg-dev file man-db",
             ""),
        STEP("git clone -q \"file://$CHECKOUT\" clone && cd clone && follow_readme >&2", ""),
        STEP("solves clone/build/nq-sat", SOLVED),
    };
    RUN_CASES(steps);
}

static void the_deb_runs(void **state) {
    (void)state;
    static const shell_case steps[] = {
        STEP("build clone clone/build -DBUILD_TESTING=OFF && "
             "cmake --build clone/build --target package >&2 && mv clone/build/*.deb nq-sat.deb && "
             "dpkg -x nq-sat.deb deb",
             ""),
        STEP("dpkg -f nq-sat.deb Depends | grep -oP '(^|, )\\K[^ ,]+' | sort | xargs",
             "libc6 libgmp10 libjansson4 liblzma5 picosat zlib1g\n"),
        STEP("solves deb/usr/bin/nq-sat", SOLVED),
        STEP("cd deb/usr/share && ls doc/nq-sat/copyright zsh/vendor-completions/_nq-sat "
             "bash-completion/completions/nq-sat >&2",
             ""),
        STEP("man --warnings -M deb/usr/share/man nq-sat 2>&1 >page && grep -c '^EXAMPLES' page",
             "1\n"),
    };
    RUN_CASES(steps);
}

static void clients_link_the_static_library(void **state) {
    (void)state;
    static const shell_case steps[] = {
        STEP("exports_only_the_header -g $(find deb -name libnqsat.a)", ""),
        STEP("cmake_client C -DCMAKE_PREFIX_PATH=$PWD/deb/usr", ""),
        STEP("cmake_client CXX -DCMAKE_PREFIX_PATH=$PWD/deb/usr", ""),
        STEP("pkg_config_client deb c && pkg_config_client deb cpp", ""),
        STEP("pkg_config_client deb c --static && file pc-client | grep -c statically", "1\n"),
    };
    RUN_CASES(steps);
}

static void the_source_archive_installs_anywhere(void **state) {
    (void)state;
    static const shell_case steps[] = {
        STEP("cmake --build clone/build --target package_source >&2 && mv clone/build/*.tar.gz .",
             ""),
        STEP("diff <(tar tf " ARCHIVE ".tar.gz | grep -v '/$' | cut -d/ -f2- | sort) "
             "<(git -C clone ls-files | sort)",
             ""),
        STEP("tar xf " ARCHIVE ".tar.gz && cd " ARCHIVE " && "
             "build . build -DBUILD_TESTING=OFF -DBUILD_SHARED_LIBS=ON && "
             "cmake --install build --prefix ../first >&2",
             ""),
        STEP("mv first moved && rm -r " ARCHIVE " && solves moved/bin/nq-sat", SOLVED),
    };
    RUN_CASES(steps);
}

static void clients_link_the_shared_library(void **state) {
    (void)state;
    static const shell_case steps[] = {
        STEP("exports_only_the_header -D moved/lib/libnqsat.so", ""),
        STEP("cmake_client C -DCMAKE_PREFIX_PATH=$PWD/moved", ""),
        STEP("cmake_client CXX -DCMAKE_PREFIX_PATH=$PWD/moved", ""),
        STEP("pkg_config_client moved c && pkg_config_client moved cpp", ""),
        STEP("readelf -d pc-client | grep -o 'libnqsat[^]]*'", "libnqsat.so.0\n"),
    };
    RUN_CASES(steps);
}

static void fetch_content_gives_the_library_alone(void **state) {
    (void)state;
    static const shell_case steps[] = {
        STEP("cmake_client C -DBUILD_SHARED_LIBS=ON" FETCH, ""),
        STEP("cmake_client CXX" FETCH, ""),
        STEP("! grep -iE '^(cmocka|jansson|cpack)' client/CMakeCache.txt", ""),
        STEP("ctest --test-dir client -N | grep Total", "Total Tests: 0\n"),
        STEP("cmake --install client --prefix $PWD/nothing >&2 && test ! -e nothing", ""),
    };
    RUN_CASES(steps);
}

int main(void) {
    if (access(NQ_SOURCE_DIR "/.git", F_OK) != 0) return TEST_SKIPPED;
    if (setenv("CHECKOUT", NQ_SOURCE_DIR, 1) != 0) return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readme_works_in_a_clone),
        cmocka_unit_test(the_deb_runs),
        cmocka_unit_test(clients_link_the_static_library),
        cmocka_unit_test(the_source_archive_installs_anywhere),
        cmocka_unit_test(clients_link_the_shared_library),
        cmocka_unit_test(fetch_content_gives_the_library_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
