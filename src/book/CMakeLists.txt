# The target `book` is all that the website's builder needs: the library's answers, the quizzes,
# and the library as WebAssembly.
add_custom_target(book)
if(NOT TARGET nlohmann_json::nlohmann_json)
  return()
endif()

if(TARGET gradus-04-scalar-autograd)
  add_executable(book-answers EXCLUDE_FROM_ALL answers.cpp)
  gradus_compile_options(book-answers -O0)
  gradus_link_chapters(book-answers 04-scalar-autograd)
  target_link_libraries(book-answers PRIVATE nlohmann_json::nlohmann_json)
  add_dependencies(book book-answers)
endif()

get_property(chapters GLOBAL PROPERTY GRADUS_CHAPTERS)
foreach(chapter IN LISTS chapters)
  if(TARGET quiz-${chapter})
    add_dependencies(book quiz-${chapter})
  endif()
endforeach()

if(TARGET gradus-17-convolution AND TARGET gradus-22-quantisation)
  add_subdirectory(live)
endif()
