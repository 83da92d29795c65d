# gradus::gradus, the union of the chapters, and <gradus/gradus.hpp>, the union of their headers.
get_property(chapters GLOBAL PROPERTY GRADUS_CHAPTERS)

add_library(gradus)
add_library(gradus::gradus ALIAS gradus)
gradus_compile_options(gradus)
gradus_install_kernels(gradus ${chapters})
target_compile_features(gradus PUBLIC cxx_std_20)
set_target_properties(gradus PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(includes "")
foreach(name support ${chapters})
  # Once installed, the library holds these objects, and there are no chapters to link.
  target_link_libraries(gradus PUBLIC $<BUILD_INTERFACE:objects-${name}>)
  if(BUILD_SHARED_LIBS)
    set_property(TARGET objects-${name} PROPERTY POSITION_INDEPENDENT_CODE ON)
  endif()
  get_property(headers TARGET gradus-${name} PROPERTY GRADUS_HEADERS)
  string(APPEND includes "\n// ${name}\n")
  list(TRANSFORM headers REPLACE "^extras/" "")
  foreach(header IN LISTS headers)
    string(APPEND includes "#include <${header}>\n")
  endforeach()
endforeach()
configure_file(gradus.hpp.in include/gradus/gradus.hpp @ONLY)
target_include_directories(gradus PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>")
