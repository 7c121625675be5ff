# shellcheck shell=bash
# The steps of test_package.c, as functions. CHECKOUT is the checkout.

clients=$CHECKOUT/tests/compat/0.1
CMAKE_BUILD_PARALLEL_LEVEL=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL
if command -v ccache >/dev/null; then
    export CMAKE_C_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$PWD
fi

# Usage: build SOURCE_FOLDER BUILD_FOLDER CMAKE_ARGUMENT...
build() {
    cmake -S "$1" -B "$2" "${@:3}" >&2 && cmake --build "$2" >&2
}

# Runs the sh blocks of README.md in this folder, but for the lines that need sudo.
follow_readme() {
    local passed_over='\bsudo\b'
    [[ ${NQSAT_PASS_OVER_TESTS:-} ]] && passed_over+='|^scripts/test\b'
    awk -v fence='```' '$0 ~ "^" fence { inside = $0 == fence "sh"; next } inside' README.md |
        grep -vE "$passed_over" >../readme.sh &&
        DESTDIR=$PWD/../readme-root bash -ex ../readme.sh
}

# Usage: solves PROGRAM. Prints its board's queens, and how many solutions the checkout sees there.
solves() {
    "$1" -n 30 >board.txt && grep -c Q board.txt && nq-sat count --engine reference -f board.txt
}

# Usage: cmake_client (C | CXX) CMAKE_ARGUMENT...
cmake_client() {
    local source=$clients/client.c
    [[ $1 == CXX ]] && source=$clients/client.cpp
    rm -rf client &&
        build "$CHECKOUT/tests/slow/package" client -DLANGUAGE="$1" -DCLIENT="$source" "${@:2}" &&
        client/client
}

# Usage: pkg_config_client PREFIX (c | cpp) [--static]
pkg_config_client() {
    local compiler=cc folder flags
    [[ $2 == cpp ]] && compiler=c++
    folder=$(dirname "$(find "$PWD/$1" -name nqsat.pc)")
    read -ra flags < <(PKG_CONFIG_PATH=$folder pkg-config --cflags --libs "${@:3}" nqsat) &&
        $compiler -Wall -Wextra -Wpedantic -Werror ${3:+-static} "$clients/client.$2" \
            "${flags[@]}" -o pc-client &&
        LD_LIBRARY_PATH=$folder/.. ./pc-client
}

# Usage: exports_only_the_header NM_ARGUMENT...
exports_only_the_header() {
    diff <(nm --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort) \
        <(grep -v ^typedef clone/include/nqsat/nqsat.h | grep -oP '\bnqsat_\w+(?=\()' | sort -u)
}
