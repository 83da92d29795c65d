// For a test that cannot do without a Vulkan driver.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <gradus/gpu.hpp>

// Skips the test where there is none. For the tutor that would be a pass, so there it goes on, to
// fail with the reason.
#define NEEDS_GPU()                                                            \
  if (std::getenv("GRADUS_REPORT") == nullptr && !gradus::gpu::is_available()) \
  GTEST_SKIP() << "there is no Vulkan driver"
