// The checks before each call to the queue, and what becomes of one that fails.
#include <algorithm>
#include <functional>
#include <mutex>
#include <private/gpu_queue.hpp>

namespace gradus::gpu {
namespace {

std::mutex queue_mutex;  // guards the next two
Traffic counts;
bool is_lost = false;

// After one failure there is no telling what the card has done, so nothing more is asked of it.
void with_queue(const std::function<void(Queue&)>& use) {
  const std::lock_guard lock(queue_mutex);
  std::string cause = "an earlier call failed";
  try {
    static Queue& queue = *new Queue(counts);
    if (!is_lost) return use(queue);
  } catch (const vk::SystemError& error) {
    is_lost = true;
    cause = error.what();
  }
  throw DeviceError(
      "the GPU has stopped working ({}). Numbers on the host and in files are as they were; to use "
      "it again, start the program again",
      cause);
}

void check_copy(std::int64_t bytes, std::int64_t room) {
  if (bytes <= room && bytes % 4 == 0) return;
  throw ValueError("cannot copy {} bytes: a copy is whole words of 4, and the buffer has {} bytes",
                   bytes, room);
}

void check_binding(const Binding& binding) {
  if (binding.start < 0 || binding.size < 1 || binding.start % card().alignment != 0 ||
      binding.size > std::min(binding.buffer.size() - binding.start, card().largest_binding)) {
    throw ValueError(
        "dispatch: cannot bind {} bytes from byte {} of a buffer of {}. This card binds at most "
        "{}, from a multiple of {}",
        binding.size, binding.start, binding.buffer.size(), card().largest_binding,
        card().alignment);
  }
}

}  // namespace

const Card& card() { return context().card; }

bool is_available() {
  try {
    return !card().name.empty();
  } catch (const DeviceError&) {
    return false;
  }
}

Buffer::Buffer(std::int64_t size) : size_(size) {
  if (size < 1) throw ValueError("a buffer cannot have {} bytes", size);
  with_queue([&](Queue&) {
    body_ = std::make_shared<Body>(size, Body::Place::card);
    ++counts.buffers;
  });
}

void Buffer::upload(std::span<const std::byte> bytes) const {
  check_copy(std::ssize(bytes), size_);
  with_queue([&](Queue& queue) { queue.upload(*this, bytes); });
}

void Buffer::download(std::span<std::byte> bytes) const {
  check_copy(std::ssize(bytes), size_);
  with_queue([&](Queue& queue) { queue.download(*this, bytes); });
}

void dispatch(Shader shader, Groups groups, const std::vector<Binding>& bindings,
              const std::vector<std::int32_t>& constants, int variant) {
  for (const std::int64_t count : {groups.x, groups.y, groups.z}) {
    if (count >= 0 && count <= most_groups) continue;
    throw ValueError("dispatch: an axis has from 0 to {} groups, not {}", most_groups, count);
  }
  if (bindings.size() > 8 || constants.size() > 32) {
    throw ValueError("dispatch: takes up to 8 arrays and 32 constants, not {} and {}",
                     bindings.size(), constants.size());
  }
  for (const Binding& binding : bindings) check_binding(binding);
  with_queue([&](Queue& queue) { queue.dispatch(shader, variant, groups, bindings, constants); });
}

void wait() {
  with_queue([](Queue& queue) { queue.wait(); });
}

Traffic Traffic::operator-(const Traffic& earlier) const {
  return {uploads - earlier.uploads,       bytes_up - earlier.bytes_up,
          downloads - earlier.downloads,   bytes_down - earlier.bytes_down,
          dispatches - earlier.dispatches, batches - earlier.batches,
          buffers - earlier.buffers};
}

Traffic traffic() {
  const std::lock_guard lock(queue_mutex);
  return counts;
}

}  // namespace gradus::gpu
