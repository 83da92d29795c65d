# Shaders are compiled with the rest, and become part of the library.

add_custom_target(gradus_shaders)  # all of them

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
    cmake_path(REPLACE_FILENAME source ${name}.words OUTPUT_VARIABLE words)
    file(STRINGS "${shader}" hole REGEX "^ *todo\\(" LIMIT_COUNT 1)  # as in a handout
    string(REPLACE "\\;" ";" hole "${hole}")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shader.cpp.in" "${source}" @ONLY)
    target_sources(objects-${chapter} PRIVATE "${source}")
    if(hole)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${shader}")
      file(CONFIGURE OUTPUT "${words}" CONTENT "0\n")
      continue()
    endif()
    add_custom_command(OUTPUT "${words}" DEPENDS ${shader} ${included} VERBATIM
      COMMAND "${GRADUS_GLSLANG}" --quiet --target-env vulkan1.1 -x -o "${words}"
              "-I${CMAKE_CURRENT_SOURCE_DIR}" "-I${CMAKE_CURRENT_SOURCE_DIR}/extras"
              "${CMAKE_CURRENT_SOURCE_DIR}/${shader}"
      COMMENT "Building the shader ${shader}")
    list(APPEND compiled "${words}")
  endforeach()
  add_custom_target(shaders-${chapter} DEPENDS ${compiled})
  add_dependencies(objects-${chapter} shaders-${chapter})
  add_dependencies(gradus_shaders shaders-${chapter})
endfunction()
