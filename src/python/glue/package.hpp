// What each file in bindings/ adds its names to.
#pragma once

#include <glue/convert.hpp>
#include <gradus/scope.hpp>

namespace gradus::python {

// A mode that lasts for a block, such as `no_grad`. gradus/_modes.py makes it a context manager.
struct Switch {
  Scope (*begin)();
};

struct Package {
  // Adds the function `gradus.name(input, ...)` and the method `input.name(...)`.
  template <class Function, class... Arguments>
  void op(const char* name, Function function, const char* doc, const Arguments&... arguments) {
    top.def(name, function, "input"_a, arguments..., doc);
    tensor_class().def(name, function, arguments..., doc);
  }

  nb::class_<Tensor> tensor_class() const {
    return nb::borrow<nb::class_<Tensor>>(nb::type<Tensor>());
  }

  // The package's modules take all the public names of these.
  nb::module_ top;
  nb::module_ autograd = top.def_submodule("_autograd", "Compiled for gradus.autograd.");
  nb::module_ nn = top.def_submodule("_nn", "Compiled for gradus.nn.");
  nb::module_ functional = top.def_submodule("_functional", "Compiled for gradus.nn.functional.");
  nb::module_ init = top.def_submodule("_init", "Compiled for gradus.nn.init.");
  nb::module_ data = top.def_submodule("_data", "Compiled for gradus.data.");
  nb::module_ optim = top.def_submodule("_optim", "Compiled for gradus.optim.");
  nb::module_ text = top.def_submodule("_text", "Compiled for gradus.text.");
};

// As `Device(name)`, which also takes "gpu:0", and says so if this build has no GPU.
Device device_named(const std::string& name);

// The function `bind_NAME` in bindings/NAME.cpp.
using Binder = void(Package& package);

// PyTorch's name for an argument, and NumPy's. An op has one overload for each.
inline constexpr std::array axis_names = {"dim", "axis"};
inline constexpr std::array keep_names = {"keepdim", "keepdims"};

}  // namespace gradus::python
