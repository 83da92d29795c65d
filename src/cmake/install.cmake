# What `cmake --install` and `cpack` give. See notes/installing.md.

# A wheel holds only the Python package, and a project that fetches this one installs its own files.
include(CMakeDependentOption)
cmake_dependent_option(GRADUS_INSTALL "Install the library and the course" ${PROJECT_IS_TOP_LEVEL}
                       "NOT SKBUILD" OFF)
if(NOT GRADUS_INSTALL)
  return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

function(gradus_install_library)
  install(TARGETS gradus EXPORT gradus INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  set(headers "${PROJECT_BINARY_DIR}/src/gradus/include/gradus/gradus.hpp")
  get_property(chapters GLOBAL PROPERTY GRADUS_CHAPTERS)
  foreach(name support ${chapters})
    get_property(folder TARGET objects-${name} PROPERTY SOURCE_DIR)
    get_property(own TARGET gradus-${name} PROPERTY GRADUS_HEADERS)
    list(TRANSFORM own PREPEND "${folder}/")
    list(APPEND headers ${own})
  endforeach()
  install(FILES ${headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/gradus")
endfunction()

# The chapters' LIBRARIES that a program has to link as well: none if ours is a shared library, and
# never one that is only headers. Threads and Iconv look so where the C library has them, but it may
# not be so where the package is used.
function(gradus_private_libraries result)
  set(linked "")
  get_property(chapters GLOBAL PROPERTY GRADUS_CHAPTERS)
  foreach(name support ${chapters})
    get_property(libraries TARGET gradus-${name} PROPERTY GRADUS_LIBRARIES)
    foreach(library IN LISTS libraries)
      get_property(type TARGET ${library} PROPERTY TYPE)
      get_property(links TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
      if(NOT BUILD_SHARED_LIBS AND
         (links OR NOT type STREQUAL "INTERFACE_LIBRARY" OR library MATCHES "^(Threads|Iconv)::"))
        list(APPEND linked ${library})
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES linked)
  set(${result} "${linked}" PARENT_SCOPE)
endfunction()

function(gradus_install_package)
  gradus_private_libraries(private_libraries)
  string(REGEX MATCH "^[0-9]+" fmt_major "${fmt_VERSION}")
  set(fmt_target fmt::fmt)
  if(GRADUS_FMT_HEADER_ONLY)
    set(fmt_target fmt::fmt-header-only)
    set(fmt_major "")
  endif()

  set(config "${PROJECT_BINARY_DIR}/package-files/gradusConfig")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/install_config.cmake.in" "${config}.cmake" @ONLY)
  write_basic_package_version_file("${config}Version.cmake" COMPATIBILITY SameMinorVersion)
  set(destination "${CMAKE_INSTALL_LIBDIR}/cmake/gradus")
  file(GLOB finders "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/[Ff]ind*.cmake")
  install(FILES "${config}.cmake" "${config}Version.cmake" ${finders} DESTINATION "${destination}")
  install(EXPORT gradus NAMESPACE gradus:: FILE gradusTargets.cmake DESTINATION "${destination}")
endfunction()

# The command is a link to the course's own launcher. It is relative, so the prefix can move.
function(gradus_install_course)
  set(destination "${CMAKE_INSTALL_DATADIR}/gradus")
  set(script "${PROJECT_BINARY_DIR}/package-files/install_course.cmake")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/install_course.cmake.in" "${script}" @ONLY)
  install(SCRIPT "${script}")

  file(RELATIVE_PATH launcher "${CMAKE_INSTALL_FULL_BINDIR}"
       "${CMAKE_INSTALL_FULL_DATADIR}/gradus/gradus")
  # Made only when installing: in the build folder the link dangles, which upsets zip and its kin.
  set(link "${PROJECT_BINARY_DIR}/package-files/gradus")
  install(CODE "file(CREATE_LINK [==[${launcher}]==] [==[${link}]==] SYMBOLIC)")
  install(FILES "${link}" TYPE BIN)
endfunction()

gradus_install_library()
gradus_install_package()
gradus_install_course()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_PACKAGE_FILE_NAME
      "gradus-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  include(CPack)
endif()
