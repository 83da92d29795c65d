#include <glue/copies.hpp>

namespace gradus::python {
namespace {

// The mark is the type of the deleter, as for a borrowed storage.
struct Copied {
  void operator()(Storage* /*storage*/) { owner.reset(); }
  std::shared_ptr<Storage> owner;
};

bool is_temporary(nb::handle argument) {
#if PY_VERSION_HEX >= 0x030E0000
  return PyUnstable_Object_IsUniqueReferencedTemporary(argument.ptr()) != 0;
#else
  return Py_REFCNT(argument.ptr()) == 1;
#endif
}

}  // namespace

Tensor mark_if_copy(const Tensor& part, const Tensor& whole) {
  if (shares_storage(part, whole)) return part;
  const Array& a = part.data();
  const std::shared_ptr<Storage> marked(a.storage().get(), Copied{a.storage()});
  return {Array(marked, a.dtype(), a.shape(), a.strides(), a.offset()), part.node()};
}

void refuse_nameless_copy(std::string_view op, nb::pointer_and_handle<Tensor> self) {
  const Tensor& x = *self.p;
  if (std::get_deleter<Copied>(x.data().storage()) == nullptr || !is_temporary(self.h)) return;
  try {
    static_cast<const Tensor&&>(x).assign_(x);  // which knows whether there is another handle
  } catch (const ValueError&) {
    throw ValueError(
        "{}: the target is a temporary copy, so the write would be lost. Write x[index] = y to "
        "change the original, or give the copy a name.",
        op);
  }
}

}  // namespace gradus::python
