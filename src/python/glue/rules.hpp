// Gradient rules that are written in Python. A tensor holds its graph, and the graph holds the
// rule, which may hold the tensor. Python's collector frees such a ring only if it is shown the
// links that run through C++.
#pragma once

#include <glue/convert.hpp>

namespace gradus::python {

// `record`, where `function(grad)` gives a tensor or None for each input.
Tensor record_in_python(const std::string& op, const Tensor& result, const Tensors& inputs,
                        const nb::callable& function);

// What the class `Tensor` needs for the collector.
extern const PyType_Slot tensor_slots[];

}  // namespace gradus::python
