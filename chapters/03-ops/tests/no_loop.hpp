// The check that a function leaves its loops to the library.
#pragma once

#include <gradus/fold.hpp>
#include <gradus/map.hpp>
#include <gradus/ops.hpp>
#include <tests/expect.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus::test {

// How many elementwise ops, sums and products `work` asks for.
inline int64_t ops_in(FunctionRef<void()> work) {
  static int64_t ops;
  ops = 0;
  const ToyKernels toy("counting-ops", [] {
    slots::map.fill([](const Kernel& kernel, std::span<const Array> inputs, const Shape& shape) {
      ++ops;
      return slots::map.plain()(kernel, inputs, shape);
    });
    slots::fold.fill([](const FoldLoops& loops, const Array& x, const Shape& shape) {
      ++ops;
      return slots::fold.plain()(loops, x, shape);
    });
    slots::matmul.fill([](const Array& a, const Array& b) {
      ++ops;
      return slots::matmul.plain()(a, b);
    });
  });
  work();
  return ops;
}

// `work(n)` calls the function on inputs whose extents are n. A loop over their elements uses no
// ops, and a loop over their rows uses more as n grows.
inline testing::AssertionResult has_no_loop(FunctionRef<void(int64_t n)> work) {
  const int64_t small = ops_in([&] { work(3); });
  const int64_t large = ops_in([&] { work(12); });
  if (small > 0 && large <= small) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "It used " << small << " whole-array ops on extents of 3, and " << large
         << " on extents of 12. The same few should do for any size, with no loop of your own.";
}

}  // namespace gradus::test
