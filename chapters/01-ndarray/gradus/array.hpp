// The N-dimensional array.
#pragma once

#include <gradus/dtype.hpp>
#include <gradus/scalar.hpp>
#include <gradus/shape.hpp>
#include <gradus/slice.hpp>
#include <gradus/storage.hpp>
#include <vector>

namespace gradus {

/// A way of reading a shared storage as a grid of numbers. Copying an `Array` copies the handle
/// and not the numbers.
class Array {
 public:
  /// A handle to nothing. Only `defined` may be called on it.
  Array() = default;

  /// Reads `storage` with this layout. The caller vouches that every element lies inside it.
  Array(std::shared_ptr<Storage> storage, DType dtype, Shape shape, Strides strides,
        int64_t offset);

  // The trailing & refuses `a[0] = b`, which would only change a temporary handle.
  Array(const Array&) = default;
  Array(Array&&) = default;
  Array& operator=(const Array&) & = default;
  Array& operator=(Array&&) & = default;

  /// Whether this handle refers to an array.
  bool defined() const { return storage_ != nullptr; }
  /// The type of the elements.
  DType dtype() const { return checked().dtype_; }
  /// Where the elements are kept.
  Device device() const { return storage()->device(); }
  /// The extent of each axis.
  const Shape& shape() const { return checked().shape_; }
  /// The step along each axis, in elements.
  const Strides& strides() const { return checked().strides_; }
  /// The step along each axis, in bytes.
  Strides byte_strides() const;
  /// Where in the storage the first element is, in elements.
  int64_t offset() const { return checked().offset_; }
  /// The bytes that this array shares with its views.
  const std::shared_ptr<Storage>& storage() const { return checked().storage_; }

  /// The number of axes, or rank.
  int64_t ndim() const { return std::ssize(shape()); }
  /// The number of elements.
  int64_t numel() const { return checked().numel_; }
  /// The extent of one axis; -1 is the last.
  int64_t size(int64_t axis) const { return shape_[wrap_axis(axis, ndim(), "size")]; }
  /// Whether the elements lie in memory row after row, with no gaps.
  bool is_contiguous() const { return gradus::is_contiguous(shape(), strides_); }

  /// The element at `index`, as a `U`. Negative indices count from the end.
  template <Number U = double>
  U at(const Ints& index) const {
    return element(index).as<U>();
  }

  /// The only element of an array that has exactly one.
  template <Number U = double>
  U item() const {
    return only_element().as<U>();
  }

  /// Overwrites one element. Every view of the same storage sees the change.
  void set(const Ints& index, Scalar value) const&;
  /// The same on a temporary, as in `a[0].set({1}, 5)`. That is an error if it is a copy.
  void set(const Ints& index, Scalar value) const&&;

  /// All the elements, row after row, converted to `U`.
  template <Number U = double>
  std::vector<U> to_vector() const;

  /// The address of the first element. `U` is the dtype's C++ type, or `std::byte`.
  template <class U>
  const U* read() const {
    return reinterpret_cast<const U*>(storage()->read() + byte_offset<U>());
  }

  /// The same address, to write through.
  template <class U>
  U* write() const {
    return reinterpret_cast<U*>(storage()->write() + byte_offset<U>());
  }

  /// The same elements in another shape, where one extent may be -1 for "whatever fits". It is a
  /// view if the strides allow, and otherwise a copy. A shape that does not fit is an error.
  Array reshape(const Shape& shape) const;
  /// Another name for `reshape`.
  Array view(const Shape& shape) const { return reshape(shape); }
  /// Reshapes the axes from `first` to `last` into one. It is an error if `last` comes earlier.
  Array flatten(int64_t first = 0, int64_t last = -1) const;
  /// A view without the axes of extent 1.
  Array squeeze() const;
  /// A view without `axis`, whose extent must be 1.
  Array squeeze(int64_t axis) const;
  /// A view with a new axis of extent 1 at `axis`.
  Array unsqueeze(int64_t axis) const;

  /// A view whose axis `i` is this array's axis `order[i]`; negative axes count from the end.
  /// An order that does not name each axis once is an error.
  Array permute(const Ints& order) const;
  /// A view with all the axes reversed.
  Array permute() const;
  /// A view with two axes swapped.
  Array transpose(int64_t first = -2, int64_t second = -1) const;
  /// Swaps the last two axes. An array with fewer is left as it is.
  Array T() const { return ndim() < 2 ? *this : transpose(); }

  /// A view of part of the array: one index for each leading axis, as in `a[{slice(), 0}]`.
  /// Negative positions count from the end. One out of range, or an index too many, is an error.
  Array operator[](std::initializer_list<Index> indices) const;
  /// A view of part of the first axis.
  Array operator[](const Index& index) const { return (*this)[{index}]; }
  /// The same as `[]`, for indices put together at run time.
  Array index(const std::vector<Index>& indices) const;
  /// A view of `count` positions along `axis`, beginning at `start`. They must all exist.
  Array narrow(int64_t axis, int64_t start, int64_t count) const;

  /// The same numbers in fresh, contiguous storage.
  Array copy() const;
  /// This array if it is contiguous, and otherwise a copy.
  Array contiguous() const { return is_contiguous() ? *this : copy(); }
  /// This array if it has `dtype`, and otherwise a converted copy.
  Array to(DType dtype) const;
  /// Another name for `to`.
  Array astype(DType dtype) const { return to(dtype); }
  /// This array if it is on `device`, and otherwise a copy there.
  Array to(Device device) const;
  /// Does nothing until chapter 16, where it computes numbers that have been put off.
  Array realize() const;

 private:
  const Array& checked() const {
    if (!defined()) throw ValueError("this Array is undefined: nothing has been assigned to it");
    return *this;
  }

  template <class U>
  int64_t byte_offset() const {
    static_assert(std::same_as<U, std::byte> || sizeof(U) == item_size(dtype_of<U>()),
                  "no dtype stores this C++ type");
    if (!std::same_as<U, std::byte> && dtype_of<U>() != dtype_) {
      throw DTypeError("cannot use the memory of a {} array as {}", dtype_, dtype_of<U>());
    }
    return offset_ * item_size(dtype_);
  }

  int64_t locate(Ints index) const;
  Scalar element(const Ints& index) const;
  Scalar only_element() const;

  std::shared_ptr<Storage> storage_;
  DType dtype_ = float32;
  Shape shape_;
  Strides strides_;
  int64_t offset_ = 0;
  int64_t numel_ = 0;
};

/// A contiguous array whose elements are yet to be written.
Array empty(const Shape& shape, DType dtype = default_dtype(), Device device = cpu);

/// The loop behind `copy` and `to`: the elements of `source` in fresh, contiguous storage.
Array plain_copy(const Array& source, DType dtype);

/// Whether the two read the same storage, even if not the same elements of it.
bool shares_storage(const Array& a, const Array& b);

/// Refuses a write to a temporary that is not a view: it would vanish, and the write with it.
void require_view(const Array& temporary, std::string_view op);

/// The elements laid out as NumPy does, shortened if there are more than 1,000. A `note` goes
/// after the dtype, inside the brackets that follow `name`.
std::string describe(const Array& array, std::string_view name, std::string_view note = "");

/// The array as it is printed.
inline std::string to_string(const Array& array) { return describe(array, "array"); }
template <>
inline constexpr bool is_printable<Array> = true;

template <Number U>
std::vector<U> Array::to_vector() const {
  const Array flat = to(dtype_of<U>()).contiguous();
  return dispatch(flat.dtype(), [&]<class Stored>() {
    return std::vector<U>(flat.read<Stored>(), flat.read<Stored>() + numel_);
  });
}

}  // namespace gradus
