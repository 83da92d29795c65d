// The dtypes, under our names and NumPy's.
#include <glue/package.hpp>

namespace gradus::python {
namespace {

constexpr std::array all_dtypes = {boolean, uint8,   int32,   int64,
                                   float32, float64, float16, bfloat16};
std::array<nb::handle, all_dtypes.size()> dtype_objects;

std::optional<DType> find_dtype(nb::handle value) {
  for (const DType dtype : all_dtypes) {
    if (value.is(from_dtype(dtype))) return dtype;
  }
  const nb::object name = nb::module_::import_("gradus._numpy").attr("dtype_name")(value);
  for (const DType dtype : all_dtypes) {
    if (name.equal(nb::cast(to_string(dtype)))) return dtype;
  }
  return std::nullopt;
}

}  // namespace

nb::handle from_dtype(DType dtype) { return dtype_objects[static_cast<size_t>(dtype)]; }

DType to_dtype(nb::handle value) {
  if (const std::optional<DType> dtype = find_dtype(value)) return *dtype;
  throw DTypeError(
      "a dtype is gradus.bool, uint8, int32, int64, float32, float64, float16 or bfloat16, or "
      "NumPy's, and not {}",
      nb::repr(value).c_str());
}

std::optional<DType> to_dtype_or_none(nb::handle value) {
  return value.is_none() ? std::nullopt : std::optional(to_dtype(value));
}

void bind_dtypes(Package& package) {
  nb::enum_<DType> dtypes(package.top, "dtype", "The type of a tensor's elements.");
  for (const DType dtype : all_dtypes) {
    const std::string name = dtype == boolean ? "boolean" : to_string(dtype);
    dtypes.value(name.c_str(), dtype);
    dtype_objects[static_cast<size_t>(dtype)] = nb::object(dtypes.attr(name.c_str())).release();
  }
  for (const char* name : {"__repr__", "__str__"}) {
    dtypes.def(name, [](DType dtype) { return "gradus." + to_string(dtype); });
  }
  dtypes.def(
      "__eq__", [](DType dtype, nb::handle other) { return find_dtype(other) == dtype; },
      "other"_a.none());
  dtypes.def_prop_ro("itemsize", item_size, "The bytes that one element takes.");
  dtypes.def_prop_ro("is_floating_point", is_floating, "Whether it is one of the floats.");
  dtypes.export_values();
}

}  // namespace gradus::python
