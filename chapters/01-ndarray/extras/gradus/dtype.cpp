#include <array>
#include <atomic>
#include <gradus/dtype.hpp>
#include <gradus/error.hpp>

namespace gradus {
namespace {

std::atomic<DType> default_float = float32;

}  // namespace

DType default_dtype() { return default_float; }

void set_default_dtype(DType dtype) {
  if (dtype != float32 && dtype != float64) {
    throw DTypeError("set_default_dtype: the default must be float32 or float64, not {}", dtype);
  }
  default_float = dtype;
}

DType literal_dtype(Kind kind) {
  if (kind == Kind::boolean) return boolean;
  return kind == Kind::integer ? int64 : default_dtype();
}

std::string to_string(DType dtype) {
  constexpr std::array names = {"bool",    "uint8",   "int32",   "int64",
                                "float32", "float64", "float16", "bfloat16"};
  const auto number = static_cast<size_t>(dtype);
  return number < names.size() ? names[number] : "dtype number " + std::to_string(number);
}

void refuse_dtype(DType dtype) {
  throw DTypeError("this op has no code for {}{}", dtype,
                   is_half(dtype) ? ", which only stores numbers; convert with to(float32)" : "");
}

}  // namespace gradus
