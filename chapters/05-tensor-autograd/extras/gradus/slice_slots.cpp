#include <gradus/slice_slots.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {

constinit decltype(slots::add_gradients) slots::add_gradients =
    +[](Tensor total, const Tensor& part) { return total + part; };

}  // namespace gradus
