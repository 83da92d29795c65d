// Finding a card, and opening it.
#include <dlfcn.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <private/vulkan_context.hpp>

namespace gradus::gpu {
namespace {

std::atomic<bool> closed = false;

DeviceError no_gpu(std::string_view why) {
  return DeviceError(
      "there is no GPU to use: {}. Install your card's Vulkan driver, or for one in software, "
      "mesa-vulkan-drivers",
      why);
}

void load_vulkan() {
  for (const char* name :
       {"libvulkan.so.1", "libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib"}) {
    if (void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL)) {
      void* look_up = dlsym(library, "vkGetInstanceProcAddr");
      return VULKAN_HPP_DEFAULT_DISPATCHER.init(
          reinterpret_cast<PFN_vkGetInstanceProcAddr>(look_up));
    }
  }
  throw no_gpu("Vulkan is not installed");
}

// A Mac's driver is only a subset of Vulkan, and shows itself only to those who ask for that.
std::vector<const char*> if_offered(const char* name,
                                    const std::vector<vk::ExtensionProperties>& offered) {
  const auto is_it = [&](const auto& other) {
    return std::string_view(name) == other.extensionName.data();
  };
  if (std::none_of(offered.begin(), offered.end(), is_it)) return {};
  return {name};
}

vk::Instance open_instance() {
  const vk::ApplicationInfo program("Gradus", 0, nullptr, 0, VK_API_VERSION_1_1);
  const auto extensions =
      if_offered("VK_KHR_portability_enumeration", vk::enumerateInstanceExtensionProperties());
  const vk::InstanceCreateFlags with_subsets(extensions.empty() ? 0 : 1);
  const vk::Instance instance = vk::createInstance({with_subsets, &program, {}, extensions});
  VULKAN_HPP_DEFAULT_DISPATCHER.init(instance);
  return instance;
}

// How much we like a card. One of 0 will not do.
int merit_of(vk::PhysicalDevice hardware, std::string_view wanted) {
  const vk::PhysicalDeviceProperties facts = hardware.getProperties();
  if (facts.apiVersion < VK_API_VERSION_1_1) return 0;
  const bool is_named = std::string_view(facts.deviceName.data()).find(wanted) != wanted.npos;
  if (!is_named && wanted != "software") return 0;
  if (facts.deviceType == vk::PhysicalDeviceType::eCpu) return wanted == "software" ? 4 : 1;
  return facts.deviceType == vk::PhysicalDeviceType::eDiscreteGpu ? 3 : 2;
}

vk::PhysicalDevice best_of(const std::vector<vk::PhysicalDevice>& cards) {
  const char* setting = std::getenv("GRADUS_GPU");
  const std::string_view wanted = setting != nullptr ? setting : "";
  const auto best = std::max_element(cards.begin(), cards.end(), [&](auto a, auto b) {
    return merit_of(a, wanted) < merit_of(b, wanted);
  });
  if (best != cards.end() && merit_of(*best, wanted) > 0) return *best;
  if (cards.empty() || wanted.empty()) throw no_gpu("no driver has a card for Vulkan 1.1");
  std::string names;
  for (const auto other : cards)
    names.append("\n  ").append(other.getProperties().deviceName.data());
  throw DeviceError("GRADUS_GPU is '{}', which is not in the name of any card:{}", wanted, names);
}

Card describe(vk::PhysicalDevice hardware) {
  const vk::PhysicalDeviceProperties facts = hardware.getProperties();
  vk::DeviceSize memory = 0;
  for (const vk::MemoryHeap heap : hardware.getMemoryProperties().memoryHeaps) {
    if (heap.flags & vk::MemoryHeapFlagBits::eDeviceLocal) memory = std::max(memory, heap.size);
  }
  return {facts.deviceName.data(), facts.deviceType == vk::PhysicalDeviceType::eCpu,
          static_cast<std::int64_t>(memory), facts.limits.maxStorageBufferRange,
          static_cast<std::int64_t>(facts.limits.minStorageBufferOffsetAlignment)};
}

Context open_context() try {
  load_vulkan();
  const vk::PhysicalDevice hardware = best_of(open_instance().enumeratePhysicalDevices());
  const auto families = hardware.getQueueFamilyProperties();
  std::uint32_t family = 0;
  while (!(families.at(family).queueFlags & vk::QueueFlagBits::eCompute)) ++family;

  const float priority = 1;
  const vk::DeviceQueueCreateInfo one_queue({}, family, 1, &priority);
  const auto extensions =
      if_offered("VK_KHR_portability_subset", hardware.enumerateDeviceExtensionProperties());
  const vk::Device device = hardware.createDevice({{}, one_queue, {}, extensions});
  VULKAN_HPP_DEFAULT_DISPATCHER.init(device);
  return {describe(hardware), hardware, device, device.getQueue(family, 0), family};
} catch (const vk::SystemError& error) {
  throw no_gpu(std::string("no driver would start (") + error.what() + ")");
}

}  // namespace

const Context& context() {
  static const Context& only = *new Context(open_context());
  return only;
}

bool is_closed() { return closed; }

void close_at_exit() {
  std::atexit([] {
    VULKAN_HPP_DEFAULT_DISPATCHER.vkDeviceWaitIdle(context().device);
    closed = true;
  });
}

}  // namespace gradus::gpu

// The table of the functions that have been looked up.
VULKAN_HPP_DEFAULT_DISPATCH_LOADER_DYNAMIC_STORAGE
