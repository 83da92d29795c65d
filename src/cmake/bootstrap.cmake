# The launcher's way to a working tutor: configure build/ if need be, then build.
#
#   cmake -DROOT=<checkout> -DNEED="<libraries>" -DJOBS=<n> [-DFETCH=ON] -P bootstrap.cmake
#
# If a needed library is absent, prints "-- Missing libraries: ..." and fails.
cmake_minimum_required(VERSION 3.22...3.31)

set(build "${ROOT}/build")
separate_arguments(NEED)

function(find_missing result)
  set(missing "")
  if(EXISTS "${build}/missing.txt")
    file(STRINGS "${build}/missing.txt" missing)
  endif()
  list(JOIN NEED "|" needed)
  list(FILTER missing INCLUDE REGEX "^(${needed})$")
  list(JOIN missing " " missing)
  set(${result} "${missing}" PARENT_SCOPE)
endfunction()

# False after an interrupted first run, and in a checkout that has been moved or copied.
function(is_configured result)
  set(${result} FALSE PARENT_SCOPE)
  if(EXISTS "${build}/CMakeCache.txt"
     AND (EXISTS "${build}/build.ninja" OR EXISTS "${build}/Makefile"))
    file(READ "${build}/CMakeCache.txt" cache)
    string(REGEX MATCH "\nCMAKE_HOME_DIRECTORY:INTERNAL=([^\n]*)" ignored "${cache}")
    file(REAL_PATH "${CMAKE_MATCH_1}" home)
    if(home STREQUAL ROOT)
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()

# The tutor takes the same lock. The system releases it however its holder ends.
file(LOCK "${build}" DIRECTORY RESULT_VARIABLE busy TIMEOUT 0)
if(busy)
  if(NOT EXISTS "${build}/ahead")
    message(STATUS "Waiting for another gradus command to finish")
  endif()
  file(REMOVE "${build}/ahead")  # whoever is only building ahead gives way when it goes
  file(LOCK "${build}" DIRECTORY)
endif()

is_configured(configured)
find_missing(missing)
if(NOT configured OR missing OR NOT EXISTS "${build}/course.json")
  set(generator "")
  if(NOT configured)
    foreach(stale CMakeCache.txt CMakeFiles build.ninja Makefile _deps missing.txt)
      file(REMOVE_RECURSE "${build}/${stale}")
    endforeach()
    find_program(ninja NAMES ninja ninja-build)
    find_program(make NAMES gmake make)
    # Ninja 1.11 misreads a header's path that has one of these, and then rebuilds it all each time.
    if(ninja AND NOT (make AND ROOT MATCHES "['&]"))
      set(generator -G Ninja)
    endif()
  endif()
  set(fetch "")
  if(FETCH)
    set(fetch "${NEED}")
  endif()

  message(STATUS "Configuring the build")
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -S "${ROOT}" -B "${build}" ${generator} "-DGRADUS_FETCH=${fetch}"
    RESULT_VARIABLE failed)
  find_missing(missing)
  if(missing)
    message(STATUS "Missing libraries: ${missing}")
  endif()
  if(failed OR missing)
    message(FATAL_ERROR "The build could not be configured.")
  endif()
endif()

set(ENV{NINJA_STATUS} "[%f/%t] ")
execute_process(
  COMMAND "${CMAKE_COMMAND}" --build "${build}" --parallel ${JOBS} --target tutor
  RESULT_VARIABLE failed)
find_missing(missing)  # a newer course configures itself again, and may need another library
if(missing)
  message(STATUS "Missing libraries: ${missing}")
endif()
if(failed OR missing)
  message(FATAL_ERROR "The tutor could not be built.")
endif()
