// A record of how training goes.
#pragma once

#include <cstdint>
#include <gradus/plot.hpp>

namespace gradus {

/// Up to six named curves. A long one is kept as a few hundred means of neighbouring values, which
/// smooths it and keeps the memory that it takes from growing.
class LossCurves {
 public:
  /// Adds a value to the curve called `name`.
  void add(const std::string& name, std::int64_t step, double loss);

  /// The curves, in the order in which they began.
  std::vector<Series> series() const;
  /// A plot for the terminal.
  std::string text() const;
  /// A plot as an SVG document.
  std::string svg() const;

 private:
  struct Bucket {
    double steps = 0;  // both are sums
    double losses = 0;
    std::int64_t count = 0;
  };

  struct Curve {
    std::string name;
    std::vector<Bucket> buckets{};
    std::int64_t capacity = 1;  // of each bucket
  };

  std::vector<Curve> curves_;
};

}  // namespace gradus
