// What this chapter puts into chapter 10's slot.
#pragma once

#include <gradus/tensor.hpp>

namespace gradus::fast {

Tensor linear(const Tensor& x, const Tensor& weight, const Tensor& bias);

}  // namespace gradus::fast
