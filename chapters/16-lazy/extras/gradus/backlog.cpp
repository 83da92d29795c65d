// A note keeps its inputs alive. A running total that is read only at the end of training would
// thus keep something of every step, so now and then we count what the notes are holding.
#include <gradus/pending.hpp>
#include <unordered_map>

namespace gradus::detail {
namespace {

constexpr int64_t most_bytes_held = int64_t{16} << 20;
constexpr int64_t most_arrays_held = 4;  // however large: fusing them is what saves the most
constexpr int64_t bytes_of_a_note = 1024;

thread_local std::vector<std::weak_ptr<Storage>> backlog;  // the oldest first
thread_local int64_t bytes_until_count = 0;

bool is_over(const std::weak_ptr<Storage>& result) {
  const auto storage = result.lock();
  return !storage || deferred_in(*storage) == nullptr;
}

// Whether too much would be freed if all the work were done: the notes, and what only they hold.
bool holds_too_much() {
  std::unordered_map<const Storage*, int64_t> holders;
  int64_t held = std::ssize(backlog) * bytes_of_a_note;
  int64_t largest = 0;
  for (const auto& result : backlog) {
    const std::shared_ptr<Storage> waiting(result);
    for (const Array& input : deferred_in(*waiting)->inputs) {
      const std::shared_ptr<Storage>& storage = input.storage();
      if (deferred_in(input) != nullptr || ++holders[storage.get()] < storage.use_count()) continue;
      held += storage->size();
      largest = std::max(largest, storage->size());
    }
  }
  return held > std::max(most_bytes_held, most_arrays_held * largest);
}

}  // namespace

void add_to_backlog(const std::shared_ptr<Storage>& result) {
  backlog.push_back(result);
  bytes_until_count -= 8 * bytes_of_a_note;
  for (const Array& input : deferred_in(*result)->inputs) {
    if (deferred_in(input) == nullptr) bytes_until_count -= input.storage()->size();
  }
}

void limit_backlog() {
  if (bytes_until_count > 0) return;
  std::erase_if(backlog, is_over);
  if (holds_too_much()) {
    // The newest first, since what is fused into it need never be stored.
    for (; !backlog.empty(); backlog.pop_back()) {
      try {
        if (const auto result = backlog.back().lock()) result->read();
      } catch (const Error&) {  // it comes again for whoever reads this result
      }
    }
  }
  // Counting takes time in proportion to the notes, so it waits for as much new work.
  bytes_until_count = most_bytes_held / 4 + 8 * bytes_of_a_note * std::ssize(backlog);
}

}  // namespace gradus::detail
