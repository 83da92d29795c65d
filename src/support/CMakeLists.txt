# Laid out like a chapter, and linked by every chapter and by the tutor.
gradus_add_library(support)
if(GRADUS_FMT_HEADER_ONLY)
  target_link_libraries(objects-support PUBLIC fmt::fmt-header-only)
else()
  target_link_libraries(objects-support PUBLIC fmt::fmt)
endif()

# Part I has no use for CSV, and builds without libcsv.
set(libraries Iconv::Iconv)
if(TARGET libcsv::libcsv)
  list(APPEND libraries libcsv::libcsv)
else()
  set_property(SOURCE gradus/csv_text.cpp tests/csv_text_test.cpp PROPERTY HEADER_FILE_ONLY ON)
endif()
target_link_libraries(objects-support PRIVATE ${libraries})
set_property(TARGET gradus-support PROPERTY GRADUS_LIBRARIES ${libraries})

if(NOT GRADUS_COURSE)
  return()
endif()

# What only the demos need is no part of the library.
include(../cmake/embed.cmake)
file(GLOB demo_sources CONFIGURE_DEPENDS demo/*.cpp)
add_library(gradus-demo-support OBJECT ${demo_sources})
gradus_compile_options(gradus-demo-support -O1)
target_link_libraries(gradus-demo-support PUBLIC objects-support)
if(TARGET utf8proc::utf8proc)
  target_link_libraries(gradus-demo-support PRIVATE utf8proc::utf8proc)
  target_compile_definitions(gradus-demo-support PUBLIC GRADUS_HAS_UTF8PROC)
endif()
gradus_embed(gradus-demo-support "${CMAKE_CURRENT_SOURCE_DIR}/demo/names.txt"
             gradus::demo builtin_names_text)

# Nor is what only the lessons need. Its main stands apart, so that the tests can link the rest.
add_library(gradus-lesson-support OBJECT EXCLUDE_FROM_ALL
            lesson/charts.cpp lesson/diagram.cpp lesson/lesson.cpp)
add_library(gradus-lesson-main OBJECT EXCLUDE_FROM_ALL lesson/main.cpp)
foreach(library gradus-lesson-support gradus-lesson-main)
  gradus_compile_options(${library} -O1)
  target_link_libraries(${library} PUBLIC objects-support)
endforeach()

gradus_add_tests(support)
if(TARGET test-support)
  target_link_libraries(test-support PRIVATE gradus-demo-support gradus-lesson-support)
  target_link_libraries(test-objects-support PRIVATE gradus-demo-support)  # for its definitions
endif()
