cmake_minimum_required(VERSION 3.22...3.31)
project(gradus VERSION 0.1.0 LANGUAGES CXX)

option(GRADUS_COURSE "Build the tests, the demos and the tutor too" ${PROJECT_IS_TOP_LEVEL})
option(GRADUS_PYTHON "Build the Python module, with nanobind" OFF)
option(GRADUS_WERROR "Treat warnings as errors" OFF)
option(GRADUS_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(GRADUS_UNITY "Compile each chapter as one file, which is four times as quick" ON)
option(GRADUS_FMT_HEADER_ONLY "Compile fmt from its headers instead of linking it" OFF)
set(GRADUS_FETCH "" CACHE STRING "Libraries to download if missing, such as fmt;GTest")

if(NOT EXISTS "${PROJECT_SOURCE_DIR}/src/tutor/grading")  # a student's copy has nothing of a teacher's
  set(GRADUS_HANDOUT ON)
endif()

if(GRADUS_PYTHON)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # the module is a shared library
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)  # whose calls to itself are then direct
  set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
endif()

include(src/cmake/compiler.cmake)
include(src/cmake/dependencies.cmake)
include(src/cmake/programs.cmake)
include(src/cmake/chapter.cmake)
include(src/cmake/course.cmake)

if(GRADUS_COURSE)
  enable_testing()
endif()

add_subdirectory(src/support)

# The glob is sorted, so a chapter is read after every chapter that it may require.
file(GLOB declarations CONFIGURE_DEPENDS chapters/*/CMakeLists.txt)
foreach(declaration IN LISTS declarations)
  cmake_path(GET declaration PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

add_subdirectory(src/gradus)
include(src/cmake/install.cmake)
if(GRADUS_PYTHON)
  add_subdirectory(src/python)
endif()

if(GRADUS_COURSE)
  if(TARGET demo-20-gpt AND EXISTS "${PROJECT_SOURCE_DIR}/src/lm")
    add_subdirectory(src/lm)
  endif()
  gradus_write_course("${PROJECT_BINARY_DIR}/course.json")
  add_subdirectory(src/tutor)
  if(TARGET tutor AND TARGET GTest::gtest)
    include(src/cmake/workbench.cmake)
    include(src/cmake/stages.cmake)
  endif()
  if(EXISTS "${PROJECT_SOURCE_DIR}/src/book")  # a handout's copy of the course has none
    add_subdirectory(src/book)
  endif()
  if(EXISTS "${PROJECT_SOURCE_DIR}/tests/bench/CMakeLists.txt")
    add_subdirectory(tests/bench EXCLUDE_FROM_ALL)
  endif()
  if(TARGET test-objects-01-ndarray AND TARGET gradus-16-lazy
     AND EXISTS "${PROJECT_SOURCE_DIR}/tests/kernels/CMakeLists.txt")
    add_subdirectory(tests/kernels EXCLUDE_FROM_ALL)
  endif()
  if(TARGET gradus-12-files AND EXISTS "${PROJECT_SOURCE_DIR}/tests/formats/CMakeLists.txt")
    add_subdirectory(tests/formats EXCLUDE_FROM_ALL)
  endif()
endif()
