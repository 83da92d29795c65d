// Which card is opened. A program chooses once, so each choice is made in a program of its own.
#if __has_include(<vulkan/vulkan_core.h>)  // only the library is told where else to look
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstdlib>
#include <gradus/gpu.hpp>
#include <iostream>

namespace gradus::test {
namespace {

// The cards for Vulkan 1.1, as Vulkan itself lists them. If the library overlooked one, every test
// that needs a GPU would be skipped, and so this does not ask the library.
std::vector<VkPhysicalDeviceProperties> cards_on_offer() {
  void* vulkan = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  if (vulkan == nullptr) return {};
  const auto create = reinterpret_cast<PFN_vkCreateInstance>(dlsym(vulkan, "vkCreateInstance"));
  const auto list =
      reinterpret_cast<PFN_vkEnumeratePhysicalDevices>(dlsym(vulkan, "vkEnumeratePhysicalDevices"));
  const auto describe = reinterpret_cast<PFN_vkGetPhysicalDeviceProperties>(
      dlsym(vulkan, "vkGetPhysicalDeviceProperties"));

  VkInstanceCreateInfo request{};
  request.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO;
  static VkInstance instance = nullptr;  // kept for good, as the library's is
  if (instance == nullptr && create(&request, nullptr, &instance) != VK_SUCCESS) return {};
  uint32_t count = 64;
  std::vector<VkPhysicalDevice> handles(count);
  if (list(instance, &count, handles.data()) != VK_SUCCESS) return {};
  std::vector<VkPhysicalDeviceProperties> cards(count);
  for (uint32_t i = 0; i < count; ++i) describe(handles[i], &cards[i]);
  std::erase_if(cards, [](const auto& card) { return card.apiVersion < VK_API_VERSION_1_1; });
  return cards;
}

// Ends the program, having said which card this setting gives, or why none.
[[noreturn]] void choose_with(const std::string& setting) {
  setting.empty() ? unsetenv("GRADUS_GPU") : setenv("GRADUS_GPU", setting.c_str(), 1);
  try {
    const gpu::Card& card = gpu::card();
    std::cerr << "chose " << (card.is_software ? "software" : "hardware");
  } catch (const DeviceError& error) {
    std::cerr << error.what();
  }
  std::_Exit(gpu::is_available() ? 0 : 1);
}

class ChoiceOfCard : public testing::Test {
 protected:
  void SetUp() override {
    if (cards.empty()) GTEST_SKIP() << "there is no Vulkan driver";
    testing::GTEST_FLAG(death_test_style) = "threadsafe";
  }
  int64_t in_software() const {
    return std::count_if(cards.begin(), cards.end(), [](const auto& card) {
      return card.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    });
  }

  std::vector<VkPhysicalDeviceProperties> cards = cards_on_offer();
};

TEST_F(ChoiceOfCard, ARealOneComesFirstAndSoftwareWillDo) {
  EXPECT_EXIT(choose_with(""), testing::ExitedWithCode(0),
              in_software() < std::ssize(cards) ? "chose hardware" : "chose software");
}

TEST_F(ChoiceOfCard, SoftwareComesFirstIfItIsAskedFor) {
  EXPECT_EXIT(choose_with("software"), testing::ExitedWithCode(0),
              in_software() > 0 ? "chose software" : "chose hardware");
}

TEST_F(ChoiceOfCard, PartOfANameIsEnough) {
  EXPECT_EXIT(choose_with(std::string(cards[0].deviceName).substr(1, 5)),
              testing::ExitedWithCode(0), "chose");
}

TEST_F(ChoiceOfCard, ANameThatNoCardHasIsRefused) {
  EXPECT_EXIT(choose_with("abacus"), testing::ExitedWithCode(1),
              "GRADUS_GPU is 'abacus', which is not in the name of any card:\n  .");
}

TEST_F(ChoiceOfCard, ItsLimitsAreThoseThatVulkanGives) {
  if (std::getenv("GRADUS_GPU") != nullptr && !gpu::is_available()) GTEST_SKIP() << "none is named";
  const gpu::Card& ours = gpu::card();
  const auto same = std::find_if(cards.begin(), cards.end(),
                                 [&](const auto& card) { return ours.name == card.deviceName; });
  ASSERT_TRUE(same != cards.end());
  EXPECT_EQ(ours.largest_binding, int64_t{same->limits.maxStorageBufferRange});
  EXPECT_EQ(static_cast<uint64_t>(ours.alignment), same->limits.minStorageBufferOffsetAlignment);
}

}  // namespace
}  // namespace gradus::test

#endif
