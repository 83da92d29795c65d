#include <algorithm>
#include <private/gpu_queue.hpp>

namespace gradus::gpu {
namespace {

constexpr std::uint32_t most_arrays = 8;
constexpr std::uint32_t batch_length = 64;
constexpr std::size_t largest_load = 4 << 20;  // a longer copy is made in several
constexpr auto compute = vk::ShaderStageFlagBits::eCompute;
constexpr auto array_type = vk::DescriptorType::eStorageBuffer;

}  // namespace

Queue::Queue(Traffic& traffic) : traffic_(traffic) {
  const vk::Device device = context().device;
  std::vector<vk::DescriptorSetLayoutBinding> arrays;
  for (std::uint32_t i = 0; i < most_arrays; ++i) arrays.emplace_back(i, array_type, 1, compute);
  arrays_ = device.createDescriptorSetLayout({{}, arrays});
  const vk::PushConstantRange constants(compute, 0, 128);
  layout_ = device.createPipelineLayout({{}, arrays_, constants});

  const vk::CommandPool pool = device.createCommandPool(
      {vk::CommandPoolCreateFlagBits::eResetCommandBuffer, context().family});
  const vk::DescriptorPoolSize room(array_type, batch_length * most_arrays);
  for (Batch& batch : batches_) {
    batch.commands = device.allocateCommandBuffers({pool, vk::CommandBufferLevel::ePrimary, 1})[0];
    batch.bindings = device.createDescriptorPool({{}, batch_length, room});
    batch.done = device.createFence({});
    batch.ferry = std::make_unique<Buffer::Body>(largest_load, Buffer::Body::Place::host);
  }
  close_at_exit();
}

void Queue::upload(const Buffer& target, std::span<const std::byte> bytes) {
  for (std::size_t start = 0; start < bytes.size(); start += largest_load) {
    const std::size_t size = std::min(largest_load, bytes.size() - start);
    Batch& batch = batch_with_room(size);
    std::copy_n(bytes.data() + start, size, batch.ferry->mapped + batch.aboard);
    batch.commands.copyBuffer(*batch.ferry->buffer, *target.body_->buffer,
                              vk::BufferCopy(batch.aboard, start, size));
    batch.aboard += size;
    batch.in_use.push_back(target.body_);
    end_command();
  }
  ++traffic_.uploads;
  traffic_.bytes_up += std::ssize(bytes);
}

void Queue::download(const Buffer& source, std::span<std::byte> bytes) {
  if (bytes.empty()) return;
  for (std::size_t start = 0; start < bytes.size(); start += largest_load) {
    const std::size_t size = std::min(largest_load, bytes.size() - start);
    const Batch& batch = batch_with_room(size);
    const std::size_t berth = batch.aboard;
    batch.commands.copyBuffer(*source.body_->buffer, *batch.ferry->buffer,
                              vk::BufferCopy(start, berth, size));
    end_command();
    wait();
    std::copy_n(batch.ferry->mapped + berth, size, bytes.data() + start);
  }
  ++traffic_.downloads;
  traffic_.bytes_down += std::ssize(bytes);
}

void Queue::dispatch(Shader shader, int variant, Groups groups,
                     const std::vector<Binding>& bindings,
                     std::span<const std::int32_t> constants) {
  const vk::Pipeline pipeline = pipeline_for(shader, variant);
  const vk::Device device = context().device;
  Batch& batch = open_batch();
  const vk::DescriptorSet set = device.allocateDescriptorSets({batch.bindings, arrays_})[0];
  for (std::uint32_t i = 0; i < bindings.size(); ++i) {
    const auto& body = batch.in_use.emplace_back(bindings[i].buffer.body_);
    const vk::DescriptorBufferInfo stretch(*body->buffer, bindings[i].start, bindings[i].size);
    device.updateDescriptorSets(vk::WriteDescriptorSet(set, i, 0, array_type, {}, stretch), {});
  }
  std::array<std::int32_t, 32> words{};
  std::copy(constants.begin(), constants.end(), words.begin());
  batch.commands.bindPipeline(vk::PipelineBindPoint::eCompute, pipeline);
  batch.commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, layout_, 0, set, {});
  batch.commands.pushConstants(layout_, compute, 0, sizeof(words), words.data());
  batch.commands.dispatch(groups.x, groups.y, groups.z);
  end_command();
  ++traffic_.dispatches;
}

void Queue::wait() {
  submit();
  for (Batch& batch : batches_) finish(batch);
}

// If the card is three batches behind, this waits for it.
Queue::Batch& Queue::open_batch() {
  Batch& batch = batches_[current_];
  finish(batch);
  if (batch.length == 0) {
    batch.commands.begin({vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  }
  return batch;
}

// The open batch, or the next if its ferry cannot take so many more bytes.
Queue::Batch& Queue::batch_with_room(std::size_t bytes) {
  finish(batches_[current_]);
  if (batches_[current_].aboard + bytes > largest_load) submit();
  return open_batch();
}

// Left to itself, a card would overlap one command with the next.
void Queue::end_command() {
  using Stage = vk::PipelineStageFlagBits;
  using Access = vk::AccessFlagBits;
  const auto work = Stage::eComputeShader | Stage::eTransfer;
  const auto writes = Access::eShaderWrite | Access::eTransferWrite;
  const auto reads = Access::eShaderRead | Access::eTransferRead | Access::eHostRead;
  Batch& batch = batches_[current_];
  batch.commands.pipelineBarrier(work, work | Stage::eHost, {},
                                 vk::MemoryBarrier(writes, reads | writes), {}, {});
  if (++batch.length == batch_length) submit();
}

void Queue::submit() {
  Batch& batch = batches_[current_];
  if (batch.length == 0) return;
  batch.commands.end();
  context().queue.submit(vk::SubmitInfo({}, {}, batch.commands), batch.done);
  batch.length = 0;
  batch.is_running = true;
  current_ = (current_ + 1) % batches_.size();
  ++traffic_.batches;
}

void Queue::finish(Batch& batch) {
  if (!batch.is_running) return;
  const vk::Device device = context().device;
  static_cast<void>(device.waitForFences(batch.done, VK_TRUE, UINT64_MAX));  // it cannot time out
  device.resetFences(batch.done);
  device.resetDescriptorPool(batch.bindings);
  batch.in_use.clear();
  batch.aboard = 0;
  batch.is_running = false;
}

// The driver compiles SPIR-V for its own card, once.
vk::Pipeline Queue::pipeline_for(Shader shader, int variant) {
  vk::Pipeline& pipeline = pipelines_[shader][variant];
  if (pipeline) return pipeline;
  const Code code = shader();
  const vk::Device device = context().device;
  const auto compiled = device.createShaderModuleUnique({{}, code.size_bytes(), code.data()});
  const vk::SpecializationMapEntry first(0, 0, sizeof(variant));
  const vk::SpecializationInfo constants(1, &first, sizeof(variant), &variant);
  const vk::PipelineShaderStageCreateInfo stage({}, compute, *compiled, "main", &constants);
  pipeline = device.createComputePipeline({}, {{}, stage, layout_}).value;
  return pipeline;
}

}  // namespace gradus::gpu
