// Part V's ops.
#include <glue/package.hpp>
#include <glue/threads.hpp>
#include <gradus/packed.hpp>
#include <gradus/tuning.hpp>

namespace gradus::python {
namespace {

Tensor turn_from(const Tensor& x, int64_t start, double base) {
  if (x.ndim() < 2) throw ShapeError("rotary: needs [..., T, D], not {}", x.shape());
  return rotary(x, turns_at(start, x.size(-2), x.size(-1), base));
}

Tensor recomputed_in_python(const nb::callable& function, const Tensor& x, nb::handle weights) {
  const auto run = [function](const Tensor& in) {
    return to_tensor(call(function, nb::make_tuple(Tensor(in))));
  };
  return recomputed(run, x, to_tensors(weights));
}

void bind_packed(nb::module_& layers) {
  nb::class_<PackedMatrix>(layers, "PackedMatrix",
                           "A matrix in f32, f16, bf16, q8_0, q4_0 or iq4_nl.")
      .def(
          "__init__",
          [](PackedMatrix* self, const Tensor& matrix, const std::string& type) {
            new (self) PackedMatrix(pack(matrix.data(), packing_named(type)));
          },
          "matrix"_a, "type"_a)
      .def(
          "unpack", [](const PackedMatrix& self) { return Tensor(unpack(self)); },
          "The floats that it stands for.")
      .def(
          "linear",
          [](const PackedMatrix& self, const Tensor& x) { return packed_linear(x, self); },
          "input"_a, "The input [..., columns] times its transpose.")
      .def(
          "tobytes",
          [](const PackedMatrix& self) { return nb::bytes(self.all().first, self.size()); },
          "Its bytes, as GGUF has them.");
}

}  // namespace

void bind_llama(Package& package) {
  package.functional.def("_rms_norm", rms_norm);
  package.functional.def(
      "rotary", turn_from, "input"_a, "start"_a = 0, "base"_a = 10000.0,
      "Turns each row of [..., T, D] by its position, of which the first is start.");
  package.autograd.def(
      "recomputed", recomputed_in_python, "function"_a, "input"_a, "weights"_a = nb::tuple(),
      "function(input), which backward calls again. List the weights that it uses.");
  bind_packed(package.nn);
}

}  // namespace gradus::python
