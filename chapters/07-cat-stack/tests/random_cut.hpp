// Random tensors, with a random way to cut them up.
#pragma once

#include <gradus/join.hpp>
#include <tests/random_reduction.hpp>

namespace gradus::test {

struct Cut {
  Tensor whole;
  int64_t axis;    // may be negative
  Ints sizes;      // some may be 0
  Tensors pieces;  // made with narrow
};

// Calls `check` on random cuts until one fails.
inline void for_random_cuts(const std::function<void(const Cut&)>& check, int count = 40) {
  SCOPED_TRACE("GRADUS_SEED=" + std::to_string(seed()));
  for (int trial = 0; trial < case_count(count) && !testing::Test::HasFailure(); ++trial) {
    const Tensor whole = random_view(random_extents(1));
    Cut cut{whole, random_below(2 * whole.ndim()) - whole.ndim(), {}, {}};
    for (int64_t start = 0; start < whole.size(cut.axis); start += cut.sizes.back()) {
      cut.sizes.push_back(random_below(whole.size(cut.axis) - start + 1));
      cut.pieces.push_back(whole.narrow(cut.axis, start, cut.sizes.back()));
    }
    SCOPED_TRACE("sizes " + to_string(cut.sizes) + " along axis " + std::to_string(cut.axis) +
                 " of " + with_shape(whole.data(), "whole "));
    check(cut);
  }
}

}  // namespace gradus::test
