# How everything is compiled.

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11
   OR CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14)
  message(FATAL_ERROR "Gradus needs GCC 11, Clang 14 or newer, but ${CMAKE_CXX_COMPILER} is "
                      "version ${CMAKE_CXX_COMPILER_VERSION}. Name another compiler in CXX.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Our files are short, so nearly all of the compiler's time would go on their standard headers.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()

  find_program(GRADUS_CCACHE ccache)
  if(GRADUS_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${GRADUS_CCACHE}")
    # With paths made relative to the checkout, every copy of the course shares one cache. But
    # ccache misses a path that has to be escaped, and one copy would then watch another's files.
    if(NOT PROJECT_SOURCE_DIR MATCHES "[ #$:]")
      list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER
           env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1)
    endif()
  endif()
endif()

set(GRADUS_MATHS_FLAGS
  -ffp-contract=off  # a * b + c rounds twice on every processor, so results agree
  -fwrapv            # integers wrap on overflow, as NumPy's do
  -fno-math-errno)   # sqrt need not set errno, so its loop can be vectorised

# gradus_compile_options(<target> [<optimisation flag>])
#
# The flag is -O2 unless given: -O3 takes twice as long over the plain loops. Tests, demos and
# the tutor spend their time inside the library or waiting, so they ask for less.
function(gradus_compile_options target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow ${GRADUS_MATHS_FLAGS})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GRADUS_UNITY})
  if(GRADUS_HANDOUT)  # whose first check should not keep a student waiting
    set_target_properties(${target} PROPERTIES COMPILE_OPTIONS "${GRADUS_MATHS_FLAGS};-O1")
  elseif(NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
    target_compile_options(${target} PRIVATE -O2 -ftree-vectorize)
  endif()
  if(GRADUS_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(GRADUS_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers} -fno-omit-frame-pointer -g1 -O1)
    target_link_options(${target} PUBLIC ${sanitizers})
  endif()
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
    target_compile_options(${target} PRIVATE ${ARGN})
  endif()
endfunction()
