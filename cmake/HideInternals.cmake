# hide_internals(TARGET) rewrites a static library as one object whose nq_* symbols are local, so
# that they cannot clash with a client's. Where the tools cannot do that, the archive is left
# alone. The build runs this same file as a script.

function(hide_internals target)
  get_target_property(type ${target} TYPE)
  get_target_property(link_time_optimised ${target} INTERPROCEDURAL_OPTIMIZATION)
  if(type STREQUAL STATIC_LIBRARY AND NOT link_time_optimised AND NOT CMAKE_C_FLAGS MATCHES -flto)
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND ${CMAKE_COMMAND} -DARCHIVE=$<TARGET_FILE:${target}> -DLINKER=${CMAKE_LINKER}
        -DOBJCOPY=${CMAKE_OBJCOPY} -DAR=${CMAKE_AR} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
  endif()
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE)
  return()
endif()

set(work "${ARCHIVE}.work")
file(REMOVE_RECURSE "${work}")
file(MAKE_DIRECTORY "${work}")

macro(step)
  if(NOT failed)
    execute_process(COMMAND ${ARGV} WORKING_DIRECTORY "${work}" RESULT_VARIABLE failed
      OUTPUT_QUIET ERROR_QUIET)
  endif()
endmacro()

step("${LINKER}" -r --whole-archive "${ARCHIVE}" -o nqsat.o)
step("${OBJCOPY}" --wildcard --localize-symbol=nq_* nqsat.o)
step("${AR}" rcs nqsat.a nqsat.o)
if(failed)
  message(STATUS "The internal nq_* symbols stay visible in ${ARCHIVE}")
else()
  file(RENAME "${work}/nqsat.a" "${ARCHIVE}")
endif()
file(REMOVE_RECURSE "${work}")
