// An exercise's file may be a shader, which reaches the program as C++ that holds its SPIR-V.
#pragma once

#include "exercises/compiler.hpp"

namespace tutor {

inline bool is_shader(const fs::path& file) { return file.extension() == ".comp"; }

// Does for a learner's shader what src/cmake/shaders.cmake does for ours. If that fails, the
// outcome's lines are worded as a C++ compiler's.
Outcome compile_shader(const Course& course, const Compiler& compiler, const fs::path& source,
                       const fs::path& object);

}  // namespace tutor
