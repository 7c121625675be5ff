# Defines PicoSAT::PicoSAT. PicoSAT ships no CMake or pkg-config file.

find_path(PicoSAT_INCLUDE_DIR picosat.h PATH_SUFFIXES picosat)
find_library(PicoSAT_LIBRARY picosat)
mark_as_advanced(PicoSAT_INCLUDE_DIR PicoSAT_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(PicoSAT
  REQUIRED_VARS PicoSAT_LIBRARY PicoSAT_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install the package picosat, or name its prefix in CMAKE_PREFIX_PATH.")

if(PicoSAT_FOUND AND NOT TARGET PicoSAT::PicoSAT)
  add_library(PicoSAT::PicoSAT UNKNOWN IMPORTED)
  set_target_properties(PicoSAT::PicoSAT PROPERTIES
    IMPORTED_LOCATION ${PicoSAT_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${PicoSAT_INCLUDE_DIR})
endif()
