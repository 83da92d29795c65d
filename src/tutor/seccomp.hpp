// Keeping a student's program from starting other processes.
#pragma once

#include <string>

namespace tutor {

// A seccomp filter that refuses new processes and sockets, and allows threads. It is empty except
// on Linux for x86-64 and ARM64.
std::string childless_filter();

// Puts this process under that filter for good, and says whether it could.
bool become_childless();

}  // namespace tutor
