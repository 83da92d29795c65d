#include <gradus/pieces.hpp>
#include <unordered_map>

namespace gradus::gpu {

std::vector<int32_t> link_equal_indices(std::span<const int64_t> indices) {
  // EXERCISE: Go through them once, and remember in a map where each index was last seen.
  std::vector<int32_t> links;
  std::unordered_map<int64_t, int64_t> last_seen;
  for (int32_t i = 0; i < std::ssize(indices); ++i) {
    const auto [last, is_first] = last_seen.try_emplace(indices[i], i);
    links.insert(links.end(), {static_cast<int32_t>(indices[i]), -1, is_first ? 1 : 0});
    if (!is_first) links[3 * last->second + 1] = i;
    last->second = i;
  }
  return links;
  // END EXERCISE
}

}  // namespace gradus::gpu
