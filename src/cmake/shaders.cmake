# Shaders are compiled with the rest, and become part of the library.

# gradus_add_shaders(<chapter>): each NAME.comp in its library becomes gradus::shaders::NAME().
function(gradus_add_shaders chapter)
  file(GLOB shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
       gradus/*.comp extras/gradus/*.comp)
  if(NOT shaders)
    return()
  endif()
  file(GLOB included CONFIGURE_DEPENDS gradus/*.glsl extras/gradus/*.glsl)
  set(compiled "")
  foreach(shader IN LISTS shaders)
    cmake_path(GET shader STEM name)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${shader}.cpp")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shader.cpp.in" "${source}" @ONLY)
    cmake_path(REPLACE_FILENAME source ${name}.words OUTPUT_VARIABLE words)
    add_custom_command(OUTPUT "${words}" DEPENDS ${shader} ${included} VERBATIM
      COMMAND "${GRADUS_GLSLANG}" --quiet --target-env vulkan1.1 -x -o "${words}"
              "-I${CMAKE_CURRENT_SOURCE_DIR}" "-I${CMAKE_CURRENT_SOURCE_DIR}/extras"
              "${CMAKE_CURRENT_SOURCE_DIR}/${shader}"
      COMMENT "Building the shader ${shader}")
    list(APPEND compiled "${words}")
    target_sources(objects-${chapter} PRIVATE "${source}")
  endforeach()
  add_custom_target(shaders-${chapter} DEPENDS ${compiled})
  add_dependencies(objects-${chapter} shaders-${chapter})
endfunction()
