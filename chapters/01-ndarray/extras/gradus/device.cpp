#include <cstring>
#include <gradus/array.hpp>
#include <gradus/slot.hpp>

namespace gradus {
namespace {

std::vector<Device>& added_devices() {
  static std::vector<Device> devices;
  return devices;
}

}  // namespace

Device::Device(const char* name) {
  if (std::string_view(name) == "cpu") return;
  detail::ensure_kernels_chosen();  // which is when a chapter adds its device
  std::string others;
  for (const Device device : added_devices()) {
    if (to_string(device) == name) *this = device;
    others += ", " + to_string(device);
  }
  if (*this != cpu) return;
  throw ValueError("there is no device '{}': {}", name,
                   others.empty() ? "cpu is the only one that Gradus has" : "try cpu" + others);
}

Device Device::add(const Driver& driver) {
  Device& device = added_devices().emplace_back();
  device.driver_ = &driver;
  return device;
}

// By way of the host's memory, which every keeper can fill and empty.
Array Array::to(Device device) const {
  if (device == this->device()) return *this;
  const Array flat = contiguous();
  Array moved = empty(shape_, dtype_, device);
  std::memcpy(moved.write<std::byte>(), flat.read<std::byte>(), numel_ * item_size(dtype_));
  return moved;
}

}  // namespace gradus
