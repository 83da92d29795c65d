// Moving to a device, and what gradus.gpu asks of the card.
#include <glue/package.hpp>

#if __has_include(<gradus/gpu_device.hpp>)
#include <gradus/gpu_device.hpp>
#endif

namespace gradus::python {

Device device_named(const std::string& name) {
#if !__has_include(<gradus/gpu_device.hpp>)
  if (name.starts_with("gpu")) {
    throw Error(
        "there is no GPU to use: this package was built without Vulkan's headers or glslang");
  }
#endif
  return name == "gpu:0" ? "gpu" : name.c_str();
}

void bind_devices(Package& package) {
  package.top.def("_to_device", [](const Tensor& x, const std::string& name) {
    return x.to(device_named(name));
  });
#if __has_include(<gradus/gpu_device.hpp>)
  package.top.def("_gpu_card",
                  [] { return nb::make_tuple(gpu::card().name, gpu::card().is_software); });
  package.top.def("_gpu_wait", gpu::wait);
  package.top.def("_gpu_traffic", [] {
    const gpu::Traffic t = gpu::traffic();
    return nb::make_tuple(t.uploads, t.bytes_up, t.downloads, t.bytes_down, t.dispatches, t.batches,
                          t.buffers);
  });
#endif
}

}  // namespace gradus::python
