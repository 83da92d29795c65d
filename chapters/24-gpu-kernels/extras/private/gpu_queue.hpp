// Work is written down in batches, and the card does one while we write the next.
#pragma once

#include <array>
#include <map>
#include <private/vulkan_context.hpp>

namespace gradus::gpu {

struct Buffer::Body {
  enum class Place : bool { card, host };  // the card can reach both, and we only the second

  Body(std::int64_t size, Place place);
  ~Body();

  vk::UniqueDeviceMemory memory;
  vk::UniqueBuffer buffer;
  std::int64_t bytes_of_card = 0;
  std::byte* mapped = nullptr;
};

// For one thread at a time.
class Queue {
 public:
  explicit Queue(Traffic& traffic);

  void upload(const Buffer& target, std::span<const std::byte> bytes);
  void download(const Buffer& source, std::span<std::byte> bytes);
  void dispatch(Shader shader, int variant, Groups groups, const std::vector<Binding>& bindings,
                std::span<const std::int32_t> constants);
  void wait();

 private:
  struct Batch {
    vk::CommandBuffer commands;
    vk::DescriptorPool bindings;
    vk::Fence done;
    std::vector<std::shared_ptr<Buffer::Body>> in_use;
    std::unique_ptr<Buffer::Body> ferry;  // memory that both sides can reach, for its copies
    std::size_t aboard = 0;               // how many bytes of that are taken
    int length = 0;
    bool is_running = false;
  };

  Batch& open_batch();
  Batch& batch_with_room(std::size_t bytes);
  void end_command();
  void submit();
  static void finish(Batch& batch);
  vk::Pipeline pipeline_for(Shader shader, int variant);

  Traffic& traffic_;
  vk::DescriptorSetLayout arrays_;
  vk::PipelineLayout layout_;
  std::map<Shader, std::map<int, vk::Pipeline>> pipelines_;
  std::array<Batch, 3> batches_;
  std::size_t current_ = 0;
};

}  // namespace gradus::gpu
