# A chapter's simd/table.cpp, and its demo's simd/rungs.cpp, are compiled once for each instruction
# set. See chapter 13.

set(GRADUS_FLAGS_avx2 -mavx2 -mfma -mf16c)  # every processor with the first two has the third
set(GRADUS_FLAGS_avx512 ${GRADUS_FLAGS_avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl
                        -mprefer-vector-width=512)
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" GRADUS_X86_64)

# gradus_add_simd(<target> <chapter> <table or rungs>)
function(gradus_add_simd target name stem)
  file(GLOB table CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/${name}/gradus/simd/${stem}.cpp")
  if(NOT table)
    return()
  endif()
  set(sets baseline)
  if(GRADUS_X86_64)
    list(APPEND sets avx2 avx512)
  endif()
  foreach(set IN LISTS sets)
    set(source "${table}")
    if(NOT set STREQUAL "baseline")  # CMake compiles a file only once, so give it another name
      set(source "${PROJECT_BINARY_DIR}/simd/${name}-${stem}-${set}.cpp")
      file(CONFIGURE OUTPUT "${source}" CONTENT "#include <simd/${stem}.cpp>\n")
    endif()
    target_sources(${target} PRIVATE "${source}")
    # Unoptimised vector code is slower than a plain loop, so even a debug build optimises it.
    set_source_files_properties("${source}" PROPERTIES
      COMPILE_OPTIONS "-O2;-ftree-vectorize;-ffp-contract=fast;${GRADUS_FLAGS_${set}}"
      COMPILE_DEFINITIONS GRADUS_INSTRUCTION_SET=${set}
      SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
endfunction()
