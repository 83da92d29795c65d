// Numbers in a row, and a way of reading them as a grid.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

namespace mine {

using Ints = std::vector<int64_t>;

inline void require(bool condition, const char* rule) {
  if (!condition) throw std::invalid_argument(rule);
}

inline int64_t count_of(const Ints& shape) {
  int64_t count = 1;
  for (const int64_t extent : shape) {
    require(extent >= 0, "an extent cannot be negative");
    count *= extent;
  }
  return count;
}

// One step along an axis skips a whole block of the axes to its right.
inline Ints row_major_strides(const Ints& shape) {
  Ints strides(shape.size(), 1);
  for (size_t axis = shape.size(); axis > 1; --axis) {
    strides[axis - 2] = strides[axis - 1] * shape[axis - 1];
  }
  return strides;
}

// A copy of an Array is one more view of the same numbers.
class Array {
 public:
  Array(std::vector<double> values, Ints shape)
      : numbers_(std::make_shared<std::vector<double>>(std::move(values))),
        shape_(std::move(shape)),
        strides_(row_major_strides(shape_)) {
    require(std::ssize(*numbers_) == count_of(shape_), "the values must fill the shape");
  }

  const Ints& shape() const { return shape_; }
  const Ints& strides() const { return strides_; }

  double at(const Ints& index) const { return (*numbers_)[place_of(index)]; }
  void set(const Ints& index, double value) const { (*numbers_)[place_of(index)] = value; }

  // Calls `visit` on each element, row after row.
  void for_each(auto visit) const { walk(visit, 0, offset_); }

  std::vector<double> to_vector() const {
    std::vector<double> values(count_of(shape_));
    for_each([next = values.begin()](double x) mutable { *next++ = x; });
    return values;
  }

  // The same numbers, read in another way and from `skip` places further on.
  Array view(Ints shape, Ints strides, int64_t skip = 0) const {
    Array other = *this;
    other.shape_ = std::move(shape);
    other.strides_ = std::move(strides);
    other.offset_ += skip;
    return other;
  }

  Array transpose(int64_t i, int64_t j) const {
    Ints shape = shape_, strides = strides_;
    std::swap(shape.at(i), shape.at(j));
    std::swap(strides.at(i), strides.at(j));
    return view(shape, strides);
  }

  Array narrow(int64_t axis, int64_t start, int64_t count) const {
    require(start >= 0 && count >= 0 && start + count <= shape_.at(axis), "narrow: out of range");
    Ints shape = shape_;
    shape[axis] = count;
    return view(shape, strides_, start * strides_[axis]);
  }

  Array reshape(const Ints& shape) const {
    require(count_of(shape) == count_of(shape_), "reshape: the number of elements cannot change");
    if (strides_ != row_major_strides(shape_)) return {to_vector(), shape};
    return view(shape, row_major_strides(shape));
  }

 private:
  int64_t place_of(const Ints& index) const {
    require(index.size() == shape_.size(), "an index has one number for each axis");
    int64_t place = offset_;
    for (size_t axis = 0; axis < index.size(); ++axis) {
      require(index[axis] >= 0 && index[axis] < shape_[axis], "an index is out of range");
      place += index[axis] * strides_[axis];
    }
    return place;
  }

  // One loop for this axis, around the loops for all the later ones.
  void walk(auto& visit, size_t axis, int64_t place) const {
    if (axis == shape_.size()) return visit((*numbers_)[place]);
    for (int64_t i = 0; i < shape_[axis]; ++i) walk(visit, axis + 1, place + i * strides_[axis]);
  }

  std::shared_ptr<std::vector<double>> numbers_;
  Ints shape_, strides_;
  int64_t offset_ = 0;
};

inline Array full(const Ints& shape, double value) {
  return {std::vector<double>(count_of(shape), value), shape};
}

}  // namespace mine
