// A likely cause for a test that may never reach its assertion.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace gradus::test {

// The tutor shows `cause`, which is one line, if the rest of this test throws or has to be stopped.
inline void if_stopped(const char* cause) {
  if (const char* token = std::getenv("GRADUS_REPORT")) {
    std::printf("%sif-stopped %s\n", token, cause);
  }
}

}  // namespace gradus::test
