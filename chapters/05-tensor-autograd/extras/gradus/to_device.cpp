#include <gradus/record.hpp>

namespace gradus {

Tensor Tensor::to(Device device) const {
  const Device home = this->device();
  if (device == home) return *this;
  return record("to", data().to(device),
                wrt(*this, [home](const Tensor& grad) { return grad.to(home); }));
}

}  // namespace gradus
