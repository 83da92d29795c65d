- name: array
  title: Keep numbers and a shape
  adds:
    - Array::Array(std::vector<double> values, Ints shape)
    - Ints Array::shape()
    - std::vector<double> Array::to_vector()
  hints:
    - For this step, a class with two vectors in it is enough. Put it in namespace mine.
    - >-
      The number of elements is the product of the extents. Start that product at 1, so that no axes
      give one element.
    - |-
      namespace mine {
      using Ints = std::vector<int64_t>;
      class Array {
       public:
        Array(std::vector<double> values, Ints shape);  // check, then keep both
        ...
      };
      }  // namespace mine
  mistakes:
    - what: takes values that do not fill the shape
      replace: std::ssize(*numbers_) == count_of(shape_)
      with: std::ssize(*numbers_) >= count_of(shape_)
      says: product of the extents

- name: strides
  title: Find one element
  adds:
    - Ints Array::strides()
    - double Array::at(Ints index)
    - void Array::set(Ints index, double value)
  hints:
    - In a [2, 3] array, one step down skips a whole row of 3. What does it skip in [2, 3, 4]?
    - Work the strides out once, in the constructor, from the last axis to the first.
    - >-
      place = index[0] * strides[0] + index[1] * strides[1] + ... Write that once, with its checks,
      for both at and set.
  mistakes:
    - what: multiplies by the wrong extent
      replace: strides[axis - 1] * shape[axis - 1]
      with: strides[axis - 1] * shape[axis - 2]
      says: next stride times the next extent
    - what: checks only the total
      replace: index[axis] >= 0 && index[axis] < shape_[axis]
      with: index[axis] < count_of(shape_)
      says: against its own extent

- name: views
  title: Read the same numbers in another way
  adds:
    - Array Array::transpose(int64_t i, int64_t j)
    - Array Array::narrow(int64_t axis, int64_t start, int64_t count)
  hints:
    - >-
      Two arrays must now hold one block of numbers. And what must a view know, besides shape and
      strides, if it starts part-way in?
    - >-
      Hold the numbers by std::shared_ptr, and add an offset. A view is a copy of *this with its
      shape, strides or offset changed.
    - >-
      to_vector can no longer return the block. Count through the indices like an odometer, last
      axis fastest, and read each element. An empty axis means no elements at all.
  mistakes:
    - what: makes a view that copies
      replace: "    other.offset_ += skip;"
      with: |-2
            other.offset_ += skip;
            other.numbers_ = std::make_shared<std::vector<double>>(*numbers_);
      says: A view copies no number
    - what: swaps only the extents
      replace: std::swap(strides.at(i), strides.at(j));
      with: ""
      says: Swap the strides as well
    - what: forgets the offset of a view of a view
      replace: other.offset_ += skip
      with: other.offset_ = skip
      says: A view of a view

- name: reshape
  title: Give them another shape
  adds:
    - Array Array::reshape(Ints shape)
  hints:
    - A transposed [2, 3] reads 0 3 1 4 2 5. Which single stride would give that?
    - >-
      An array is contiguous if its strides are those that the constructor would give its shape. If
      it is not, make a new array from to_vector().
  mistakes:
    - what: never copies
      replace: if (strides_ != row_major_strides(shape_)) return {to_vector(), shape};
      with: ""
      says: copy it first
    - what: always copies
      replace: if (strides_ != row_major_strides(shape_))
      with: if (true)
      says: no need to copy
