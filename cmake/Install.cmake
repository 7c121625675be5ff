# What `cmake --install` installs. No file names the prefix, so the whole tree can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
get_target_property(library_type nqsat TYPE)

install(TARGETS nqsat EXPORT nqsat-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

function(install_cmake_package)
  set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/nqsat)
  set(config ${PROJECT_BINARY_DIR}/packaging/nqsat-config)
  configure_file(packaging/nqsat-config.cmake.in ${config}.cmake @ONLY)
  write_basic_package_version_file(${config}-version.cmake COMPATIBILITY SameMajorVersion)
  install(EXPORT nqsat-targets NAMESPACE nqsat:: DESTINATION ${folder})
  install(FILES ${config}.cmake ${config}-version.cmake cmake/FindPicoSAT.cmake
    DESTINATION ${folder})
endfunction()

function(install_pkg_config_file)
  set(prefix "${CMAKE_INSTALL_PREFIX}")
  cmake_path(RELATIVE_PATH prefix BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
    OUTPUT_VARIABLE pc_to_prefix)
  file(RELATIVE_PATH prefix_to_lib "${prefix}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  file(RELATIVE_PATH prefix_to_include "${prefix}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")

  set(libs "-lpicosat -lm -pthread")
  cmake_path(GET PicoSAT_LIBRARY PARENT_PATH picosat_folder)
  if(NOT picosat_folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    string(PREPEND libs "-L${picosat_folder} ")
  endif()
  # With no shared library installed, a plain `pkg-config --libs` must name them too.
  if(library_type STREQUAL STATIC_LIBRARY)
    set(public_libs "${libs}")
    set(private_libs "")
  else()
    set(public_libs "")
    set(private_libs "${libs}")
  endif()
  configure_file(packaging/nqsat.pc.in packaging/nqsat.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/packaging/nqsat.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install_cmake_package()
install_pkg_config_file()

if(TARGET nq-sat)
  install(TARGETS nq-sat)
endif()
if(TARGET descriptions)
  set(made ${PROJECT_BINARY_DIR}/packaging)
  install(FILES ${made}/nq-sat.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${made}/completion.bash RENAME nq-sat
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${made}/completion.zsh RENAME _nq-sat
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()
