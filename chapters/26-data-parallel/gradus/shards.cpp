#include <algorithm>
#include <gradus/data_parallel.hpp>
#include <numeric>

namespace gradus {

std::vector<int> choose_owners(const Ints& sizes, int count) {
  // EXERCISE: Sort the weights' numbers with std::stable_sort, and keep each rank's load.
  std::vector<size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return sizes[a] > sizes[b]; });
  std::vector<int> owners(sizes.size());
  std::vector<int64_t> loads(count, 0);
  for (const size_t i : order) {
    owners[i] = static_cast<int>(std::min_element(loads.begin(), loads.end()) - loads.begin());
    loads[owners[i]] += sizes[i];
  }
  return owners;
  // END EXERCISE
}

void ShardedAdam::step() {
  // EXERCISE: Have optimizer_ update only those of weights_ whose owners_ entry is this rank, and
  // | then let each owner tell the others. detail::floats_in(weight) is a span of its numbers.
  for (size_t i = 0; i < weights_.size(); ++i) {
    if (owners_[i] != ranks_.rank()) weights_[i].zero_grad();  // so the optimiser passes it by
  }
  optimizer_.step();
  for (size_t i = 0; i < weights_.size(); ++i) {
    ranks_.broadcast(detail::floats_in(weights_[i]), owners_[i]);
  }
  // END EXERCISE
}

}  // namespace gradus
