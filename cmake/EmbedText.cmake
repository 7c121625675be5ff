# embed_text(TARGET NAME FILE) gives TARGET a `const char NAME[]` that holds FILE and a final zero.
# The build runs this same file as a script to write the array.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} digits HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${digits}")
  string(REPLACE "'\\x0a'," "'\\n',\n" characters "${characters}")
  file(WRITE ${OUTPUT} "const char ${NAME}[] = {\n${characters}0};\n")
  return()
endif()

function(embed_text target name file)
  set(input ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.c)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${input} -DOUTPUT=${output} -P ${script}
    DEPENDS ${input} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
