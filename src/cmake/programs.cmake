# Programs made from chapters: test suites, demos and anything else that links them.

include(GoogleTest)
include("${CMAKE_CURRENT_LIST_DIR}/embed.cmake")

# gradus_closure(<result> <chapter>...): the chapters and all that they require, in course order.
function(gradus_closure result)
  set(chapters ${ARGN})
  foreach(chapter IN LISTS ARGN)
    if(NOT TARGET gradus-${chapter})
      message(FATAL_ERROR "There is no chapter called ${chapter}.")
    endif()
    get_property(prerequisites TARGET gradus-${chapter} PROPERTY GRADUS_PREREQUISITES)
    list(APPEND chapters ${prerequisites})
  endforeach()
  list(REMOVE_DUPLICATES chapters)
  list(SORT chapters)
  set(${result} "${chapters}" PARENT_SCOPE)
endfunction()

# gradus_install_kernels(<target> <chapter>...)
#
# Writes the target's own install_kernels(). Were chapters to register their kernels from static
# constructors instead, a linker could drop them without a word.
function(gradus_install_kernels target)
  gradus_closure(chapters ${ARGN})
  set(declarations "")
  set(calls "")
  foreach(chapter IN LISTS chapters)
    get_property(kernels TARGET gradus-${chapter} PROPERTY GRADUS_KERNELS)
    if(kernels)
      string(APPEND declarations "void ${kernels}();  // ${chapter}\n")
      string(APPEND calls "  ${kernels}();\n")
    endif()
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}-kernels.cpp")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/install_kernels.cpp.in" "${source}" @ONLY)
  target_sources(${target} PRIVATE "${source}")
  set_property(SOURCE "${source}" PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # tests/kernels drops it
endfunction()

# gradus_link_chapters(<program> [<chapter>...])
#
# Gives a program src/support, the chapters and their prerequisites, and nothing else.
function(gradus_link_chapters program)
  gradus_install_kernels(${program} ${ARGN})
  list(TRANSFORM ARGN PREPEND gradus- OUTPUT_VARIABLE libraries)
  target_link_libraries(${program} PRIVATE gradus-support ${libraries})
endfunction()

# gradus_add_program(<kind> <name> <optimisation flag> <sources> <chapters>)
#
# Makes <kind>-<name> from <kind>-objects-<name>, which the tutor links with a learner's code too.
function(gradus_add_program kind name optimisation sources chapters)
  add_library(${kind}-objects-${name} OBJECT ${sources})
  gradus_compile_options(${kind}-objects-${name} ${optimisation})
  gradus_install_kernels(${kind}-objects-${name} ${chapters})
  add_executable(${kind}-${name})
  target_link_libraries(${kind}-${name} PRIVATE ${kind}-objects-${name})
  foreach(chapter support ${chapters})
    target_link_libraries(${kind}-objects-${name} PUBLIC objects-${chapter})
    target_link_libraries(${kind}-${name} PRIVATE gradus-${chapter})
  endforeach()
endfunction()

# gradus_add_tests(<name> [<chapter>...]): tests/*.cpp become test-<name>, with the label <name>.
function(gradus_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS tests/*.cpp)
  if(NOT GRADUS_COURSE OR NOT TARGET GTest::gtest_main OR NOT sources)
    return()
  endif()
  gradus_add_program(test ${name} -O0 "${sources}" "${ARGN}")
  target_link_libraries(test-objects-${name} PUBLIC GTest::gtest_main)
  file(GLOB hidden tests/hidden_*.cpp)  # a teacher's, which the tutor can then link or leave out
  set_property(SOURCE ${hidden} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  file(GLOB practice CONFIGURE_DEPENDS practice/*.cpp)
  target_sources(test-${name} PRIVATE ${practice})
  gradus_compile_options(test-${name} -O0)
  gtest_discover_tests(test-${name}
    TEST_PREFIX "${name}/" NO_PRETTY_VALUES
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

# gradus_link_demo_parts(<program> <chapter>...): gives it their demo/*.cpp, without their main().
function(gradus_link_demo_parts program)
  foreach(chapter IN LISTS ARGN)
    if(TARGET demo-parts-${chapter})
      target_link_libraries(${program} PRIVATE demo-parts-${chapter})
    endif()
  endforeach()
endfunction()

# gradus_add_demo(<name> <chapter>...): demo.cpp becomes demo-<name>, and a test that it runs.
#
# A large demo may also have
#   demo/*.cpp           more sources, which the demos of the chapters that require it get too
#   demo/NAME.txt        a text that gradus::demo::NAME_text() returns
#   demo/short_run.args  the arguments for that test, if a run without any takes too long
function(gradus_add_demo name)
  file(GLOB source CONFIGURE_DEPENDS demo.cpp)
  if(NOT GRADUS_COURSE OR NOT source)
    return()
  endif()
  set_property(SOURCE ${source} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # a learner may replace it
  gradus_add_program(demo ${name} -O1 "${source}" "${ARGN}")
  file(GLOB parts CONFIGURE_DEPENDS demo/*.cpp)
  set(holder demo-objects-${name})
  if(parts)
    set(holder demo-parts-${name})
    add_library(${holder} OBJECT ${parts})
    gradus_compile_options(${holder} -O1)
    get_property(libraries TARGET gradus-${name} PROPERTY GRADUS_DEMO_LIBRARIES)
    target_link_libraries(${holder} PRIVATE objects-${name} ${libraries})
  endif()
  gradus_closure(required ${name})
  gradus_link_demo_parts(demo-${name} ${required})
  file(GLOB texts CONFIGURE_DEPENDS demo/*.txt)
  foreach(text IN LISTS texts)
    cmake_path(GET text STEM stem)
    gradus_embed(${holder} "${text}" gradus::demo ${stem}_text)
  endforeach()
  gradus_add_simd(demo-objects-${name} ${name} rungs)
  target_link_libraries(demo-${name} PRIVATE gradus-demo-support)
  set(arguments "")
  file(GLOB short_run CONFIGURE_DEPENDS demo/short_run.args)
  if(short_run)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${short_run}")
    file(READ "${short_run}" arguments)
    separate_arguments(arguments UNIX_COMMAND "${arguments}")
  endif()
  add_test(NAME ${name}/demo COMMAND demo-${name} ${arguments})
  set_tests_properties(${name}/demo PROPERTIES LABELS "${name};demo" TIMEOUT 600
                       SKIP_REGULAR_EXPRESSION "error: (the data set is not installed|there is no GPU)")
endfunction()

# gradus_add_quiz(<chapter>): quiz.cpp becomes quiz-<chapter>, built only on request.
function(gradus_add_quiz name)
  file(GLOB source CONFIGURE_DEPENDS quiz.cpp)
  if(GRADUS_COURSE AND source)
    add_executable(quiz-${name} EXCLUDE_FROM_ALL ${source})
    gradus_compile_options(quiz-${name} -O0)
    gradus_link_chapters(quiz-${name} ${name})
  endif()
endfunction()
