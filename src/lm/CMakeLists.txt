# The program behind ./gradus lm: the parts of chapter 20's demo, and of those that build on it.
get_property(chapters GLOBAL PROPERTY GRADUS_CHAPTERS)
list(FILTER chapters INCLUDE REGEX "^(16|2.)-")
add_executable(lm main.cpp)
gradus_compile_options(lm -O1)
gradus_link_chapters(lm ${chapters})
gradus_link_demo_parts(lm ${chapters})
target_link_libraries(lm PRIVATE gradus-demo-support)
