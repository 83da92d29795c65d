// The seed behind every random test case.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace gradus::test {

// The same on every run, unless the environment variable GRADUS_SEED gives another. A test must
// pass whatever it is.
inline std::uint64_t seed() {
  const char* text = std::getenv("GRADUS_SEED");
  return text != nullptr ? std::strtoull(text, nullptr, 10) : 0;
}

// How many random cases a test tries. The tutor asks for fewer, to see how nearly right a wrong
// answer is.
inline int case_count(int usual) {
  const char* text = std::getenv("GRADUS_CASES");
  return text != nullptr ? std::min(usual, std::atoi(text)) : usual;
}

}  // namespace gradus::test
