#include <algorithm>
#include <gradus/conversations.hpp>

namespace gradus {

int64_t Example::marked() const {
  return std::ssize(targets) - std::count(targets.begin(), targets.end(), unmarked);
}

std::vector<Example> in_windows(const Example& example, int64_t length) {
  if (length < 1) throw ValueError("a window needs at least 1 token, not {}", length);
  std::vector<Example> windows;
  for (int64_t first = 0; first < std::ssize(example.inputs); first += length) {
    const auto piece = [&](const Tokens& all) {
      return Tokens(all.begin() + first,
                    all.begin() + std::min<int64_t>(first + length, std::ssize(all)));
    };
    Example window{piece(example.inputs), piece(example.targets)};
    if (window.marked() > 0) windows.push_back(std::move(window));
  }
  return windows;
}

}  // namespace gradus
