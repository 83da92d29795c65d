#include <gradus/data_parallel.hpp>

namespace gradus {

std::vector<Tensors> in_buckets(const Tensors& tensors, int64_t capacity) {
  // EXERCISE: Begin a new bucket whenever the next tensor would not fit in the last.
  std::vector<Tensors> buckets;
  int64_t filled = 0;
  for (const Tensor& x : tensors) {
    if (buckets.empty() || filled + x.numel() > capacity) {
      buckets.emplace_back();
      filled = 0;
    }
    buckets.back().push_back(x);
    filled += x.numel();
  }
  return buckets;
  // END EXERCISE
}

}  // namespace gradus
