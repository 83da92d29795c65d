// A write to a copy that has no name would be lost with it.
#include <gradus/array.hpp>

namespace gradus {

void Array::set(const Ints& index, Scalar value) const&& {
  set(index, value);
  require_view(*this, "set");
}

void require_view(const Array& temporary, std::string_view op) {
  if (temporary.storage().use_count() > 1 || temporary.numel() == 0) return;
  throw ValueError(
      "{}: the target is a temporary copy, so the write would be lost. Write to the original, as "
      "in x.assign_(where(mask, 0, x)), or give the copy a name.",
      op);
}

}  // namespace gradus
