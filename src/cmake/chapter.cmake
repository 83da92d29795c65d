# The tech tree is the link graph: a chapter sees the headers and objects of what it requires.

include("${CMAKE_CURRENT_LIST_DIR}/lesson.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/shaders.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/simd.cmake")

# gradus_chapter(PART <numeral> ADDS <one line> [REQUIRES <chapter>...]
#                [KERNELS <function>] [FASTER_WITH <chapter>...] [LIBRARIES <target>...]
#                [DEMO_LIBRARIES <target>...])
#
# The whole of a chapter's CMakeLists.txt. For chapters/02-broadcasting it makes
#   gradus-02-broadcasting  the library, from gradus/, extras/gradus/ and gradus/simd/table.cpp
#   test-02-broadcasting    the tests, from tests/*.cpp
#   demo-02-broadcasting    the demo, from demo.cpp
#   quiz-02-broadcasting    the questions of ./gradus quiz, from quiz.cpp
#   lesson-02-broadcasting  the lesson's examples and figures, from lesson/*.cpp
# KERNELS names a `void gradus::function()` that offers replacements for earlier chapters' slots.
# FASTER_WITH chapters are linked into the demo and the lesson only.
# LIBRARIES are other people's, for the library alone. Without one, the chapter is skipped.
# DEMO_LIBRARIES are the same for the sources in demo/, and matter only where demos are built.
function(gradus_chapter)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "PART;ADDS;KERNELS"
                        "REQUIRES;FASTER_WITH;LIBRARIES;DEMO_LIBRARIES")
  if(NOT GRADUS_COURSE)
    set(arg_DEMO_LIBRARIES "")
  endif()
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  if(NOT name MATCHES "^[0-9][0-9]-[a-z0-9-]+$")
    message(FATAL_ERROR "A chapter's folder is named like 02-broadcasting, not like '${name}'.")
  endif()
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${name}: gradus_chapter does not understand '${arg_UNPARSED_ARGUMENTS}'.")
  endif()
  if(NOT DEFINED arg_PART OR NOT DEFINED arg_ADDS)
    message(FATAL_ERROR "${name}: gradus_chapter needs PART and ADDS.")
  endif()
  get_property(earlier GLOBAL PROPERTY GRADUS_CHAPTERS)
  get_property(skipped GLOBAL PROPERTY GRADUS_SKIPPED)
  foreach(other IN LISTS arg_REQUIRES arg_FASTER_WITH)
    if(NOT other IN_LIST earlier AND NOT other IN_LIST skipped)
      message(FATAL_ERROR "${name} builds on ${other}, which is not an earlier chapter.")
    endif()
  endforeach()

  foreach(needed IN LISTS arg_REQUIRES arg_LIBRARIES arg_DEMO_LIBRARIES)
    if(NOT needed IN_LIST earlier AND NOT TARGET ${needed})
      string(REGEX REPLACE "::.*" "" needed ${needed})
      message(STATUS "Skipping ${name}: it needs ${needed}")
      set_property(GLOBAL APPEND PROPERTY GRADUS_SKIPPED ${name})
      return()
    endif()
  endforeach()
  list(REMOVE_ITEM arg_FASTER_WITH ${skipped})

  gradus_add_library(${name} ${arg_REQUIRES})
  gradus_add_simd(objects-${name} ${name} table)
  gradus_add_shaders(${name})
  target_link_libraries(objects-${name} PRIVATE ${arg_LIBRARIES})
  gradus_closure(prerequisites ${arg_REQUIRES})
  set_target_properties(gradus-${name} PROPERTIES
    GRADUS_PART "${arg_PART}"
    GRADUS_ADDS "${arg_ADDS}"
    GRADUS_KERNELS "${arg_KERNELS}"
    GRADUS_REQUIRES "${arg_REQUIRES}"
    GRADUS_FASTER_WITH "${arg_FASTER_WITH}"
    GRADUS_LIBRARIES "${arg_LIBRARIES}"
    GRADUS_DEMO_LIBRARIES "${arg_DEMO_LIBRARIES}"
    GRADUS_PREREQUISITES "${prerequisites}")
  set_property(GLOBAL APPEND PROPERTY GRADUS_CHAPTERS ${name})

  gradus_add_tests(${name} ${name})
  gradus_add_quiz(${name})
  gradus_add_demo(${name} ${name} ${arg_FASTER_WITH})
  gradus_add_lesson(${name} ${name} ${arg_FASTER_WITH})
endfunction()

# gradus_add_library(<name> [<required chapter>...])
#
# CMake passes an OBJECT library's include paths on to whatever links it indirectly, but not its
# objects. So objects-<name> compiles the sources, and gradus-<name> hands the objects on.
function(gradus_add_library name)
  file(GLOB sources CONFIGURE_DEPENDS gradus/*.cpp extras/gradus/*.cpp)
  if(NOT sources)
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
    file(CONFIGURE OUTPUT "${sources}" CONTENT "// An OBJECT library needs a source.\n")
  endif()
  add_library(objects-${name} OBJECT ${sources})
  gradus_compile_options(objects-${name})
  target_compile_features(objects-${name} PUBLIC cxx_std_20)
  target_include_directories(objects-${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  file(GLOB nested CONFIGURE_DEPENDS extras/gradus gradus/simd)  # <gradus/...> and <simd/...>
  foreach(folder IN LISTS nested)
    cmake_path(GET folder PARENT_PATH root)
    target_include_directories(objects-${name} PUBLIC "${root}")
  endforeach()

  add_library(gradus-${name} INTERFACE)
  target_sources(gradus-${name} INTERFACE $<TARGET_OBJECTS:objects-${name}>)
  target_link_libraries(gradus-${name} INTERFACE objects-${name})

  foreach(required support ${ARGN})
    if(NOT required STREQUAL name)
      target_link_libraries(objects-${name} PUBLIC objects-${required})
      target_link_libraries(gradus-${name} INTERFACE gradus-${required})
    endif()
  endforeach()
  gradus_claim_headers(${name})
endfunction()

# All chapters share the prefixes gradus/ and tests/, so a repeated name would hide a header.
function(gradus_claim_headers name)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
       gradus/*.hpp extras/gradus/*.hpp tests/*.hpp)
  list(TRANSFORM files REPLACE "^extras/" "" OUTPUT_VARIABLE headers)
  foreach(header IN LISTS headers)
    get_property(owner GLOBAL PROPERTY "GRADUS_OWNER_${header}")
    if(owner)
      message(FATAL_ERROR "${owner} and ${name} both have ${header}. Rename one.")
    endif()
    set_property(GLOBAL PROPERTY "GRADUS_OWNER_${header}" ${name})
  endforeach()
  list(FILTER files EXCLUDE REGEX "^tests/")
  set_property(TARGET gradus-${name} PROPERTY GRADUS_HEADERS ${files})
endfunction()
