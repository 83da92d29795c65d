// Vulkan, and the objects that every call to it needs.
#pragma once

// Every function is looked up at run time, so a program that asks for no GPU needs no Vulkan. The
// namespace is our own, in case that program uses Vulkan-Hpp in another way.
#define VK_NO_PROTOTYPES
#define VULKAN_HPP_ENABLE_DYNAMIC_LOADER_TOOL 0
#define VULKAN_HPP_NAMESPACE gradus_vulkan
#include <gradus/gpu.hpp>
#include <vulkan/vulkan.hpp>

namespace gradus::gpu {

namespace vk = gradus_vulkan;

struct Context {
  Card card;
  vk::PhysicalDevice hardware;
  vk::Device device;
  vk::Queue queue;
  std::uint32_t family;  // of queues, to which that one belongs
};

// Made by the first call, and never destroyed.
const Context& context();

// Lets queued work finish when the program ends. From then on the driver may be gone at any time.
void close_at_exit();
bool is_closed();

}  // namespace gradus::gpu
