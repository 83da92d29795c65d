# The empty-file track, whose stages are the folders chapters/*/stage. The tutor compiles a learner's
# library by itself, so this builds only what it links with that, and everything once on our answer.

add_library(stage-support OBJECT EXCLUDE_FROM_ALL
            src/support/stage/checks.cpp src/support/stage/memory.cpp)
gradus_compile_options(stage-support -O1)
target_include_directories(stage-support PUBLIC src/support)
target_link_libraries(stage-support PUBLIC GTest::gtest)

set(manifest "")
add_custom_target(workbench-stages)
gradus_manifest_compiler(stage-support)
gradus_manifest_links(gtest GTest::gtest)
gradus_manifest_objects(tests workbench-stages stage-support gradus-exercise-main)
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/workbench/stages.txt" CONTENT "${manifest}")

# Our answer as a learner's tests see it: one <mine.hpp>.
file(GLOB answers CONFIGURE_DEPENDS chapters/*/stage/answer/*.hpp)
if(NOT answers OR GRADUS_HANDOUT)
  return()
endif()
add_library(stage-answer INTERFACE)
set(includes "")
foreach(answer IN LISTS answers)
  cmake_path(GET answer PARENT_PATH folder)
  cmake_path(GET answer FILENAME file)
  target_include_directories(stage-answer INTERFACE "${folder}")
  string(APPEND includes "#include \"${file}\"\n")
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/stage/mine.hpp" CONTENT "${includes}")
target_include_directories(stage-answer INTERFACE "${PROJECT_BINARY_DIR}/stage")

file(GLOB tests CONFIGURE_DEPENDS chapters/*/stage/tests/*.cpp)
add_executable(test-stages EXCLUDE_FROM_ALL ${tests})
gradus_compile_options(test-stages -O0)
target_link_libraries(test-stages PRIVATE stage-support stage-answer GTest::gtest_main)

file(GLOB programs CONFIGURE_DEPENDS chapters/*/stage/train.cpp)
foreach(program IN LISTS programs)
  string(REGEX REPLACE ".*/([0-9][0-9])-[^/]*/stage/train.cpp" "stage-\\1" target "${program}")
  add_executable(${target} EXCLUDE_FROM_ALL "${program}")
  gradus_compile_options(${target})
  gradus_link_chapters(${target})
  target_link_libraries(${target} PRIVATE stage-answer gradus-demo-support)
endforeach()
