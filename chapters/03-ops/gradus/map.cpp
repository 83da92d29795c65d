#include <gradus/broadcast.hpp>
#include <gradus/map.hpp>
#include <gradus/promote.hpp>

namespace gradus {
namespace {

DType working_type(const Kernel& kernel, std::span<const Array> inputs) {
  // EXERCISE: Return the dtype in which the kernel is to work on these inputs.
  DType dtype = result_type(inputs);
  if (kernel.domain == Domain::floats) return floating_type(dtype);
  if (kernel.domain == Domain::numbers && dtype == boolean) {
    throw DTypeError("{}: does not work on bool; convert with to(int64) first", kernel.name);
  }
  if (kernel.gives_bool && !is_floating(dtype)) {
    // A comparison narrows no integer, even of rank 0: as a uint8, 300 would be 44.
    for (const Array& input : inputs) dtype = promote_types(dtype, input.dtype());
  }
  return dtype;
  // END EXERCISE
}

}  // namespace

Shape detail::prepare_inputs(const Kernel& kernel, std::span<Array> inputs) {
  if (std::ssize(inputs) != kernel.arity) {
    throw ValueError("{}: takes {} inputs, not {}", kernel.name, kernel.arity, inputs.size());
  }
  // EXERCISE: Replace each of `inputs` by its numbers in the working type, and return the shape
  // | that they all broadcast to. Give broadcast_shapes the kernel's name, for its errors.
  Shape shape = inputs[0].shape();
  for (const Array& input : inputs.subspan(1)) {
    if (input.shape() != shape) shape = broadcast_shapes(shape, input.shape(), kernel.name);
  }
  const DType dtype = working_type(kernel, inputs);
  for (Array& input : inputs) {
    if (input.dtype() != dtype) input = input.to(dtype);
  }
  return shape;
  // END EXERCISE
}

Array detail::plain_map(const Kernel& kernel, std::span<const Array> inputs, const Shape& shape) {
  // EXERCISE: Return a new array of `shape`, filled by for_each_run with kernel.loop_for(dtype).
  // | By now the inputs all have one dtype. So has the result, unless kernel.gives_bool.
  const DType dtype = inputs[0].dtype();
  Array result = empty(shape, kernel.gives_bool ? boolean : dtype);
  for_each_run(result, inputs, kernel.loop_for(dtype));
  return result;
  // END EXERCISE
}

}  // namespace gradus
