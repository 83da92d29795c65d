// One weight out of a published file.
#pragma once

#include <gradus/module.hpp>

namespace gradus::detail {

// It leaves `file` as it is taken, so the model is never in memory twice. The file may put a prefix
// before its name, which errors leave out.
inline Tensor take_weight(StateDict& file, const std::string& name, const Shape& shape,
                          const std::string& prefix = "") {
  const auto found = file.extract(prefix + name);
  if (found.empty()) throw FileError("it has no {}", name);
  const Tensor& weight = found.mapped();
  if (weight.shape() != shape) {
    throw FileError("its {} has shape {}, but config.json calls for {}", name, weight.shape(),
                    shape);
  }
  if (!is_floating(weight.dtype())) throw FileError("its {} is {}", name, weight.dtype());
  return weight;
}

}  // namespace gradus::detail
