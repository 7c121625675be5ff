# The man page and the completions: templates in packaging/, filled from the program's own tables.

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "No man page and no completions: they need CMAKE_CROSSCOMPILING_EMULATOR")
  return()
endif()

sources_of(describe_sources src/cli/describe)
add_executable(nq-describe ${describe_sources})
target_link_libraries(nq-describe PRIVATE nq_program)

set(descriptions)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/packaging)
foreach(name nq-sat.1 completion.bash completion.zsh)
  set(template ${PROJECT_SOURCE_DIR}/packaging/${name}.in)
  set(made ${PROJECT_BINARY_DIR}/packaging/${name})
  add_custom_command(OUTPUT ${made} COMMAND nq-describe ${template} ${made}
    DEPENDS nq-describe ${template} VERBATIM)
  list(APPEND descriptions ${made})
endforeach()
add_custom_target(descriptions ALL DEPENDS ${descriptions})
