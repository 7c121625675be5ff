# A script that CPack runs on the files of a package, to put them where Debian looks.

if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
file(RENAME "${share}/doc/nq-sat/LICENSE" "${share}/doc/nq-sat/copyright")
file(CREATE_LINK copyright "${share}/doc/nq-sat/LICENSE" SYMBOLIC) # the README links to it
if(EXISTS "${share}/man")
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
  execute_process(COMMAND gzip -9n "${share}/man/man1/nq-sat.1" COMMAND_ERROR_IS_FATAL ANY)
endif()
