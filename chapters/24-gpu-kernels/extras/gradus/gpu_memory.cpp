// Getting a buffer, and the memory behind it.
#include <atomic>
#include <private/gpu_queue.hpp>

namespace gradus::gpu {
namespace {

using Property = vk::MemoryPropertyFlagBits;

std::atomic<std::int64_t> bytes_taken = 0;
std::atomic<std::int64_t> byte_limit = INT64_MAX;

std::int64_t bytes_allowed() { return std::min(byte_limit.load(), context().card.memory); }

// The first kind of memory, among those `allowed`, that is as one of `wishes` says.
std::uint32_t kind_of_memory(std::uint32_t allowed,
                             std::initializer_list<vk::MemoryPropertyFlags> wishes) {
  const vk::PhysicalDeviceMemoryProperties kinds = context().hardware.getMemoryProperties();
  for (const vk::MemoryPropertyFlags wish : wishes) {
    for (std::uint32_t i = 0; i < kinds.memoryTypeCount; ++i) {
      if ((allowed >> i & 1) != 0 && (kinds.memoryTypes[i].propertyFlags & wish) == wish) return i;
    }
  }
  throw DeviceError("{} has no memory of the kind that Vulkan promises", context().card.name);
}

MemoryError no_room(std::int64_t size) {
  return MemoryError("the GPU has no room for {} MiB more: we hold {} of its {} MiB", size >> 20,
                     bytes_taken >> 20, bytes_allowed() >> 20);
}

}  // namespace

std::int64_t memory_in_use() { return bytes_taken; }

void limit_memory(std::int64_t bytes) { byte_limit = bytes; }

Buffer::Body::Body(std::int64_t size, Place place) try {
  // Some drivers would promise more than there is.
  if (place == Place::card && size > bytes_allowed() - bytes_taken) throw no_room(size);
  const vk::Device device = context().device;
  using Use = vk::BufferUsageFlagBits;
  buffer = device.createBufferUnique({{},
                                      static_cast<vk::DeviceSize>(size),
                                      Use::eStorageBuffer | Use::eTransferSrc | Use::eTransferDst});
  const vk::MemoryRequirements needs = device.getBufferMemoryRequirements(*buffer);
  const auto in_reach = Property::eHostVisible | Property::eHostCoherent;
  const std::uint32_t kind =
      place == Place::card
          ? kind_of_memory(needs.memoryTypeBits, {Property::eDeviceLocal})
          : kind_of_memory(needs.memoryTypeBits, {in_reach | Property::eHostCached, in_reach});
  memory = device.allocateMemoryUnique({needs.size, kind});
  device.bindBufferMemory(*buffer, *memory, 0);
  if (place == Place::host) mapped = static_cast<std::byte*>(device.mapMemory(*memory, 0, size));
  bytes_of_card = place == Place::card ? size : 0;
  bytes_taken += bytes_of_card;
} catch (const vk::SystemError& error) {
  if (error.code() == vk::Result::eErrorDeviceLost) throw;
  throw no_room(size);
}

Buffer::Body::~Body() {
  bytes_taken -= bytes_of_card;
  if (!is_closed()) return;
  memory.release();  // without a word to the driver
  buffer.release();
}

}  // namespace gradus::gpu
