if(TARGET yaml-cpp::yaml-cpp)
  set(yaml yaml-cpp::yaml-cpp)
else()
  set(yaml yaml-cpp)  # its name before version 0.8
endif()
if(NOT TARGET CLI11::CLI11 OR NOT TARGET nlohmann_json::nlohmann_json OR NOT TARGET ${yaml}
   OR NOT TARGET libcsv::libcsv)
  message(STATUS "Skipping the tutor: it needs CLI11, nlohmann-json, yaml-cpp and libcsv")
  return()
endif()

find_package(Threads REQUIRED)
add_executable(tutor)
gradus_compile_options(tutor -O0)
gradus_link_chapters(tutor)
target_include_directories(tutor PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(tutor PRIVATE
  CLI11::CLI11 nlohmann_json::nlohmann_json ${yaml} Threads::Threads)

if(LibArchive_FOUND AND NOT GRADUS_HANDOUT)
  add_executable(unpack EXCLUDE_FROM_ALL unpack/unpack.cpp strings.cpp)
  gradus_compile_options(unpack -O0)
  gradus_link_chapters(unpack)
  target_include_directories(unpack PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(unpack PRIVATE LibArchive::LibArchive)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(FILTER sources EXCLUDE REGEX "^unpack/")
target_sources(tutor PRIVATE ${sources})
if(GRADUS_HANDOUT)  # where nobody edits it, and so it is all one file
  target_compile_definitions(tutor PRIVATE GRADUS_HANDOUT)
  return()
endif()

# Each folder is compiled as one file, and main.cpp by itself.
set_target_properties(tutor PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  if(NOT source STREQUAL "main.cpp")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "in_${folder}")
  endif()
endforeach()
