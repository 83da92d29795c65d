# The C++ side of ./gradus bench. See notes/performance.md.
if(NOT TARGET gradus-12-files OR NOT TARGET gradus-16-lazy)
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.cpp rows/*.cpp)
add_executable(bench ${sources})
gradus_compile_options(bench)
target_include_directories(bench PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(bench PRIVATE gradus::gradus fmt::fmt ${CMAKE_DL_LIBS})
if(TARGET lm)
  add_dependencies(bench lm)  # which makes the files for the rows of SmolLM2
endif()
