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

# Each folder is compiled as one file, and main.cpp by itself.
set_target_properties(tutor PROPERTIES UNITY_BUILD_MODE GROUP)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
foreach(source IN LISTS sources)
  target_sources(tutor PRIVATE ${source})
  cmake_path(GET source PARENT_PATH folder)
  if(NOT source STREQUAL "main.cpp")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "in_${folder}")
  endif()
endforeach()
