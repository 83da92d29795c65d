#include <gradus/create.hpp>

namespace gradus {
namespace {

// Fractions that were cut off would leave uneven steps, such as -1, 0, 0, 1.
void require_whole(std::string_view op, DType dtype, std::initializer_list<double> numbers) {
  for (const double number : numbers) {
    if (is_floating(dtype) || number == std::trunc(number)) continue;
    throw ValueError("{}: {} cannot step through fractions such as {}; make floats, then to({})",
                     op, dtype, number, dtype);
  }
}

// How many of start, start + step, ... come before stop.
template <class T>
int64_t count_steps(T start, T stop, T step) {
  if (step == 0 || !std::isfinite(step)) throw ValueError("arange: the step cannot be {}", step);
  if (step > 0 ? stop <= start : stop >= start) return 0;
  if constexpr (std::integral<T>) {
    const auto span = static_cast<std::uint64_t>(step > 0 ? stop - start : start - stop);
    const auto stride = static_cast<std::uint64_t>(step > 0 ? step : -step);
    return static_cast<int64_t>(std::min<std::uint64_t>(1 + (span - 1) / stride, INT64_MAX));
  } else {
    const double count = std::ceil((stop - start) / step);
    if (!std::isfinite(count)) throw ValueError("arange: {} to {} never ends", start, stop);
    return convert<int64_t>(count);
  }
}

template <class T>
Array arange_of(T start, T stop, T step, DType dtype, Device device) {
  const auto element = [=](int64_t i) { return start + static_cast<T>(i) * step; };
  return generate({count_steps(start, stop, step)}, dtype, device, element);
}

}  // namespace

Array full(const Shape& shape, Scalar value) {
  return full(shape, value, literal_dtype(value.kind()));
}

Array full(const Shape& shape, Scalar value, DType dtype, Device device) {
  if (is_half(dtype)) return full(shape, value, float32, device).to(dtype);
  if (device != cpu) {  // one number goes there, and a stride of 0 does the rest
    const Array one = full({}, value, dtype).to(device);
    return Array(one.storage(), dtype, shape, Strides(shape.size(), 0), 0).copy();
  }
  Array result = empty(shape, dtype, device);
  dispatch(dtype,
           [&]<class T>() { std::fill_n(result.write<T>(), result.numel(), value.as<T>()); });
  return result;
}

Array zeros(const Shape& shape, DType dtype, Device device) {
  return full(shape, 0, dtype, device);
}

Array ones(const Shape& shape, DType dtype, Device device) { return full(shape, 1, dtype, device); }

Array eye(int64_t n, DType dtype, Device device) { return eye(n, n, dtype, device); }

Array eye(int64_t rows, int64_t columns, DType dtype, Device device) {
  const auto on_diagonal = [=](int64_t i) { return i / columns == i % columns; };
  return generate({rows, columns}, dtype, device, on_diagonal);
}

Array arange(Scalar stop) { return arange(0, stop); }

Array arange(Scalar start, Scalar stop, Scalar step) {
  const Kind kind = std::max({Kind::integer, start.kind(), stop.kind(), step.kind()});
  return arange(start, stop, step, literal_dtype(kind));
}

Array arange(Scalar start, Scalar stop, Scalar step, DType dtype, Device device) {
  if (std::max({start.kind(), stop.kind(), step.kind()}) == Kind::floating) {
    require_whole("arange", dtype, {start.as<double>(), stop.as<double>(), step.as<double>()});
    return arange_of(start.as<double>(), stop.as<double>(), step.as<double>(), dtype, device);
  }
  return arange_of(start.as<int64_t>(), stop.as<int64_t>(), step.as<int64_t>(), dtype, device);
}

Array linspace(double start, double stop, int64_t count, DType dtype, Device device) {
  const double step = count > 1 ? (stop - start) / static_cast<double>(count - 1) : 0;
  require_whole("linspace", dtype, {start, stop, step});
  return generate({count}, dtype, device, [=](int64_t i) {
    const bool is_last = i > 0 && i == count - 1;  // rounding must not make it miss `stop`
    return is_last ? stop : start + static_cast<double>(i) * step;
  });
}

}  // namespace gradus
