# A project of its own, which .ci/fuzz builds with Clang: fuzz-NAME from each NAME.cpp here.
cmake_minimum_required(VERSION 3.22...3.31)
project(gradus-fuzz LANGUAGES CXX)

# Only the code that meets a file's bytes is instrumented. The rest is compiled the quickest way.
set(CMAKE_BUILD_TYPE Debug)
set(CMAKE_CXX_FLAGS_DEBUG "")
add_subdirectory(../.. gradus EXCLUDE_FROM_ALL)

set(checks -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
foreach(name support 01-ndarray 12-files 18-tokenizer 21-llama 22-quantisation)
  target_compile_options(objects-${name} PRIVATE ${checks})
endforeach()

file(GLOB harnesses CONFIGURE_DEPENDS *.cpp)
foreach(harness IN LISTS harnesses)
  cmake_path(GET harness STEM name)
  add_executable(fuzz-${name} ${harness})
  target_compile_options(fuzz-${name} PRIVATE ${checks})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer,address,undefined)
  gradus_link_chapters(fuzz-${name} 22-quantisation)
endforeach()
