gradus_chapter(PART III ADDS "blocking, packing, a micro-kernel" REQUIRES 13-simd
               KERNELS offer_fast_matmul)

# The learner's ladder is run with ./gradus run. This builds it on the solutions, as a test.
if(TARGET test-14-fast-matmul)
  add_executable(my-ladder extras/my_ladder.cpp)
  gradus_compile_options(my-ladder -O2)
  gradus_add_simd(my-ladder 14-fast-matmul rungs)
  gradus_link_chapters(my-ladder 14-fast-matmul)
  target_link_libraries(my-ladder PRIVATE gradus-demo-support)
  add_dependencies(test-14-fast-matmul my-ladder)
  add_test(NAME 14-fast-matmul/my-ladder COMMAND my-ladder)
  set_tests_properties(14-fast-matmul/my-ladder PROPERTIES LABELS "14-fast-matmul;demo"
                       FAIL_REGULAR_EXPRESSION "disagree")
endif()
