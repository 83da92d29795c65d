# library.js: the library and the code of the live figures, compiled for the browser.

# The machine's own compiler sees that code too, for the sake of editors and the lint.
file(GLOB figures CONFIGURE_DEPENDS *.cpp)
add_library(live-figures OBJECT EXCLUDE_FROM_ALL ${figures})
gradus_compile_options(live-figures)
target_include_directories(live-figures PRIVATE "${PROJECT_SOURCE_DIR}/chapters")
target_link_libraries(live-figures PRIVATE objects-17-convolution objects-22-quantisation
                                           nlohmann_json::nlohmann_json)

# A pattern, unlike find_program, is looked for again by each build.
cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST places)
list(TRANSFORM places APPEND "/em++")
file(GLOB compilers CONFIGURE_DEPENDS ${places})
set(library "${CMAKE_CURRENT_BINARY_DIR}/library.js")
if(NOT compilers)
  file(REMOVE "${library}")
  return()
endif()
list(GET compilers 0 compiler)

# /usr/include may be among the folders, and has to come after Emscripten's own C library.
set(folders "$<REMOVE_DUPLICATES:$<TARGET_PROPERTY:live-figures,INCLUDE_DIRECTORIES>>")
set(flags -std=c++20 -O2 -fwasm-exceptions)
set(objects "")

# Compiles the sources that match some patterns, as one file.
function(compile_for_browser name)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/" REGEX "^[^/]" OUTPUT_VARIABLE patterns)
  file(GLOB lines CONFIGURE_DEPENDS ${patterns})
  list(PREPEND lines "${CMAKE_CURRENT_SOURCE_DIR}/bit_cast.hpp")
  list(TRANSFORM lines REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" text ${lines})
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${text}")
  add_custom_command(OUTPUT ${name}.o DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp" DEPFILE ${name}.d
    COMMAND "${compiler}" ${flags} ${GRADUS_MATHS_FLAGS} -DFMT_HEADER_ONLY
            "-idirafter$<JOIN:${folders},;-idirafter>" -MD -MF ${name}.d -c ${name}.cpp -o ${name}.o
    COMMAND_EXPAND_LISTS VERBATIM)
  set(objects ${objects} ${name}.o PARENT_SCOPE)
endfunction()

# Whole chapters; and of those that need other people's compiled libraries, what the figures call.
foreach(number 01 02 03 04 05 06 07 08 09 10 11 17 19)
  compile_for_browser(${number} chapters/${number}-*/gradus/*.cpp chapters/${number}-*/extras/gradus/*.cpp)
endforeach()
compile_for_browser(later
  chapters/18-*/gradus/*_merges.cpp chapters/18-*/gradus/token_chain.cpp
  chapters/20-*/gradus/sampling.cpp chapters/21-*/gradus/rotary.cpp
  chapters/22-*/gradus/block[48].cpp chapters/22-*/gradus/*_scale.cpp
  chapters/12-*/gradus/half_floats.cpp chapters/22-*/extras/gradus/to_float16.cpp)
compile_for_browser(support
  src/support/gradus/error.cpp src/support/gradus/machine.cpp src/support/gradus/slot.cpp
  src/support/gradus/text.cpp src/support/gradus/unicode.cpp src/support/demo/names.cpp
  "${PROJECT_BINARY_DIR}/src/support/builtin_names_text.cpp")
compile_for_browser(figures src/book/live/*.cpp)

# From -O2 on, the linker would need packages of Node that not every system has.
add_custom_command(OUTPUT "${library}" DEPENDS ${objects}
  COMMAND "${compiler}" ${flags} -O1 ${objects} -o "${library}" --no-entry
          -sASSERTIONS=0 -sSINGLE_FILE -sWASM_ASYNC_COMPILATION=0 -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH
          -sTOTAL_STACK=8MB -sEXPORTED_FUNCTIONS=_answer -sEXPORTED_RUNTIME_METHODS=ccall
  VERBATIM)
add_custom_target(book-library DEPENDS "${library}")
add_dependencies(book book-library)
