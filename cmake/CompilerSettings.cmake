# nq_settings: how all of the project's own C is compiled. Clients of the library do not get it.

option(NQSAT_WERROR "Treat compiler warnings as errors" OFF)
set(NQSAT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

add_library(nq_settings INTERFACE)
target_include_directories(nq_settings INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
# POSIX, and the Linux calls of src/process and src/lib/base/machine.c.
target_compile_definitions(nq_settings INTERFACE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_compile_options(nq_settings INTERFACE
  -Wall -Wextra -Wconversion -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
  -Werror=switch # a rule set that some code forgets
  -Werror=int-conversion # a string in place of an option's enum
  $<$<BOOL:${NQSAT_WERROR}>:-Werror>)

if(NQSAT_SANITIZE)
  # Assertions are live whatever the build type.
  target_compile_options(nq_settings INTERFACE -UNDEBUG
    -fsanitize=${NQSAT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(nq_settings INTERFACE -fsanitize=${NQSAT_SANITIZE})
endif()
