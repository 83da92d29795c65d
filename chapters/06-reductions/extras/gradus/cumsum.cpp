#include <gradus/cumsum.hpp>
#include <gradus/promote.hpp>
#include <gradus/record.hpp>

namespace gradus {
namespace {

// Of rows that lie one after another. `Total` holds the sum on its way: a wider float, or an
// unsigned integer, which may wrap around.
template <class T, class Total>
void add_up_rows(const Array& rows, bool backwards) {
  T* numbers = rows.write<T>();
  const int64_t length = rows.size(-1);
  for (int64_t start = 0; start < rows.numel(); start += length) {
    Total total = 0;
    for (int64_t i = 0; i < length; ++i) {
      T& number = numbers[start + (backwards ? length - 1 - i : i)];
      total += static_cast<Total>(number);
      number = static_cast<T>(total);
    }
  }
}

Tensor running_total(const Tensor& x, int64_t axis, bool backwards) {
  const DType dtype = promote_types(x.dtype(), int64);
  const Array rows = x.data().transpose(axis, -1).to(dtype).copy();
  dispatch(dtype, [&]<class T>() {
    add_up_rows<T, std::conditional_t<std::is_floating_point_v<T>, double, uint64_t>>(rows,
                                                                                      backwards);
  });
  // An element is in every total from its own on, so its gradient is a total from the other end.
  return record("cumsum", rows.transpose(axis, -1),
                wrt(x, [=](const Tensor& grad) { return running_total(grad, axis, !backwards); }));
}

}  // namespace

Tensor cumsum(const Tensor& x, int64_t axis) {
  if (x.ndim() == 0) return cumsum(x.unsqueeze(0), axis).squeeze(0);
  return running_total(x, wrap_axis(axis, x.ndim(), "cumsum"), false);
}

}  // namespace gradus
