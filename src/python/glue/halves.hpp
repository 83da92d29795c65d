// Results that are one tensor here, and a pair of them in PyTorch.
#pragma once

#include <glue/convert.hpp>

namespace gradus::python {

// A tensor that refuses `[0]`, `[1]` and unpacking, which could mean either library's thing.
struct Half : Tensor {
  std::string spellings;  // of both meanings
};

// What `max` and `min` give along one axis.
struct Extremes : Half {
  Tensor indices;
};

// Adds the two classes, once `Tensor` is there.
void bind_halves(nb::module_& top);

}  // namespace gradus::python
