cmake_minimum_required(VERSION 3.20)

file(STRINGS include/nqsat/nqsat.h version_line REGEX "define NQSAT_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(nq-sat VERSION ${version} DESCRIPTION "N-Queens through SAT" LANGUAGES C)

if(PROJECT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  option(BUILD_TESTING "Build the tests, which need cmocka" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(CompilerSettings)
find_package(PicoSAT REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(Jansson REQUIRED)

# The folders are the layers of docs/architecture.md; a new file in one needs no line here.
function(sources_of out)
  list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  set(${out} ${files} PARENT_SCOPE)
endfunction()

sources_of(library_sources
  encodings src/api src/base src/board src/cnf src/fast src/reference src/sat src/solve)
add_library(nqsat STATIC ${library_sources})
add_library(nqsat::nqsat ALIAS nqsat)
target_include_directories(nqsat PUBLIC include)
target_link_libraries(nqsat PRIVATE
  $<BUILD_INTERFACE:nq_settings> PicoSAT::PicoSAT Threads::Threads ZLIB::ZLIB LibLZMA::LibLZMA m)

# The program but for main, so that tests can call its parts.
sources_of(program_sources src/check src/cli src/external src/proof src/render src/validate)
list(FILTER program_sources EXCLUDE REGEX "/main\\.c$")
add_library(nq_program STATIC ${program_sources})
target_link_libraries(nq_program PUBLIC
  nqsat nq_settings Jansson::Jansson Threads::Threads m ${CMAKE_DL_LIBS})

include(EmbedText)
embed_text(nq_program nq_page_html src/render/page/trace.html)
embed_text(nq_program nq_page_css src/render/page/trace.css)
embed_text(nq_program nq_page_js src/render/page/trace.js)

add_executable(nq-sat src/cli/main.c)
target_link_libraries(nq-sat PRIVATE nq_program)

if(BUILD_TESTING AND PROJECT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  enable_testing()
  add_subdirectory(tests)
endif()
