// A libvulkan.so.1 that hands every call on to the real one, until the function FAILING has been
// called AFTER times. From then on that one fails, as on a card that is lost or full.
#include <dlfcn.h>
#include <vulkan/vulkan.h>

#include <cstdlib>
#include <string_view>

namespace {

PFN_vkGetDeviceProcAddr real_device_lookup;
PFN_vkVoidFunction real_function;

bool is_time_to_fail() {
  static int calls = 0;
  return ++calls > std::atoi(std::getenv("AFTER"));
}

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* work, VkFence done) {
  if (is_time_to_fail()) return VK_ERROR_DEVICE_LOST;
  return reinterpret_cast<PFN_vkQueueSubmit>(real_function)(queue, count, work, done);
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* wish,
                  const VkAllocationCallbacks* how, VkDeviceMemory* memory) {
  if (is_time_to_fail()) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  return reinterpret_cast<PFN_vkAllocateMemory>(real_function)(device, wish, how, memory);
}

PFN_vkVoidFunction device_lookup(VkDevice device, const char* name) {
  if (name == std::string_view("vkGetDeviceProcAddr")) {
    return reinterpret_cast<PFN_vkVoidFunction>(device_lookup);
  }
  const std::string_view failing = std::getenv("FAILING");
  if (name != failing) return real_device_lookup(device, name);
  real_function = real_device_lookup(device, name);
  return failing == "vkQueueSubmit" ? reinterpret_cast<PFN_vkVoidFunction>(submit)
                                    : reinterpret_cast<PFN_vkVoidFunction>(allocate);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* pName) {
  static void* library = dlopen(std::getenv("REAL_VULKAN"), RTLD_NOW | RTLD_DEEPBIND);
  const PFN_vkVoidFunction found = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
      dlsym(library, "vkGetInstanceProcAddr"))(instance, pName);
  if (pName != std::string_view("vkGetDeviceProcAddr")) return found;
  real_device_lookup = reinterpret_cast<PFN_vkGetDeviceProcAddr>(found);
  return reinterpret_cast<PFN_vkVoidFunction>(device_lookup);
}
