#include <gradus/broadcast.hpp>

namespace gradus {

constinit Slot<void(const Array&, const Array&)> slots::assign = detail::plain_assign;

void assign_(const Array& target, const Array& source) {
  slots::assign(target, detail::ready_to_assign(target, source));
}

void assign_(const Array& target, Scalar value) {
  assign_(target, full({}, value, target.dtype()));
}

}  // namespace gradus
