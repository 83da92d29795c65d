- name: strides
  title: From an index to an offset
  minutes: 5
  points: 5
  files: [gradus/strides.cpp]
  tests: [Strides]
  task: |
    A stride says how many elements apart the neighbours along one axis lie in memory. Write the
    two functions that every array depends on: one finds an element from its index, and the other
    gives a new array its strides.

    Ints, Shape and Strides all work like std::vector<int64_t>. A list may be empty.
  hints:
    - Element (1, 2) of a [2, 3] array is one step down and two steps right. How far is each step?
    - The last axis has stride 1. A step along any other passes over all the axes to its right.
    - >-
      For the offset, add up index[axis] * strides[axis]. For the strides, go from the last axis to
      the first with an int64_t product that starts at 1: store it, then multiply it by the extent.
  mistakes:
    - what: starts from the first axis
      replace: "int64_t axis = std::ssize(shape) - 1; axis >= 0; --axis"
      with: "int64_t axis = 0; axis < std::ssize(shape); ++axis"
      says: Do you start from the last axis?
    - what: keeps only the next extent, and not the product
      replace: "block *= shape[axis]"
      with: "block = shape[axis]"
      says: passes a whole 3 by 4 block
    - what: adds up in an int
      replace: "int64_t offset = 0"
      with: "int offset = 0"
      says: Is your sum an int?

- name: permute
  title: Reorder the axes
  minutes: 10
  points: 10
  files: [gradus/permute.cpp]
  tests: [Permute]
  needs: [strides]
  task: |
    Write transpose, which swaps two axes, and permute, which puts all of them in a new order.
    Both return views: no number moves, and the input stays as it was. The input may itself be
    any view.

    These are methods of Array, so they can use shape_ and strides_, of this array or another.
  hints:
    - An axis is an extent and a stride. Nothing else in the array knows the order of the axes.
    - "`Array result = *this;` is a second handle to the same storage, and you may change its lists."
    - >-
      In transpose, std::swap two entries of result.shape_ and the same two of result.strides_. In
      permute, entry i of each list comes from entry axes[i] of this array's list.
  mistakes:
    - what: swaps the extents and leaves the strides
      replace: "std::swap(result.strides_[first], result.strides_[second]);"
      with: ""
      says: Each stride travels with its extent
    - what: sends axis i to place axes[i]
      replace: "result.shape_[i] = shape_[axes[i]]"
      with: "result.shape_[axes[i]] = shape_[i]"
      says: where each axis comes from, not where it goes

- name: index
  title: Rows, columns and slices
  minutes: 20
  points: 20
  files: [gradus/index.cpp]
  tests: [Index]
  needs: [strides, permute]
  task: |
    Write what lies behind the square brackets. Each axis is given a position, which drops the
    axis, or a slice, which keeps it. The result is a view of the same storage, and the input may
    itself be any view.

    Work out the new shape, strides and offset, and give them to the constructor:
    Array(storage_, dtype_, shape, strides, offset).
    An array may have many billions of elements, so all three need int64_t.
  hints:
    - >-
      On paper, find the shape, strides and offset of row 1 of a [2, 3] array, then of column 2,
      then of every second column. Which of the three does a position change? Which does a slice?
    - >-
      Start from offset_ and two empty lists, and visit every axis, treating one that has no index
      as slice(). Both kinds of index move the offset to the first element that they pick.
    - >-
      A position adds itself times strides_[axis] to the offset. A slice adds range.first times
      strides_[axis], and appends an axis of extent range.count and stride range.step times
      strides_[axis].
  mistakes:
    - what: starts from offset 0
      replace: "int64_t offset = offset_"
      with: "int64_t offset = 0"
      says: do not start from 0
    - what: ignores the step
      replace: "range.step * strides_[axis]"
      with: "strides_[axis]"
      says: the step multiplies the stride
    - what: leaves the offset alone for a slice
      replace: "offset += range.first * strides_[axis];"
      with: ""
      says: first position moves the offset
    - what: keeps the offset in an int
      replace: "int64_t offset = offset_"
      with: "int offset = offset_"
      says: Is your offset an int?

- name: no_copies
  title: Three new views
  minutes: 15
  points: 15
  files: [practice/no_copies.cpp]
  tests: [NoCopies]
  needs: [strides, permute, index]
  task: |
    Use the library to turn a picture on its side, to read a matrix's diagonal, and to slide a
    window along a vector. practice/no_copies.hpp has examples.

    None of the three needs a loop, and none may copy a number. Each input may itself be a view,
    with strides and an offset of its own.
  hints:
    - >-
      Write out a small result, and put under each number its place in the input's storage. How
      far is it from one to the next, along each axis?
    - >-
      A transpose is a reflection, and two reflections make a turn; slice(none, none, -1) is the
      other one. A step along the diagonal is a step along both axes at once.
    - >-
      Reverse the rows and then transpose. The diagonal's stride is the sum of the matrix's two.
      The windows have the vector's stride along both of their axes.
  mistakes:
    - what: turns the other way
      replace: "matrix[slice(none, none, -1)].T()"
      with: "matrix.T()[slice(none, none, -1)]"
      says: clockwise takes the bottom row to the left column
    - what: takes the matrix to be contiguous
      replace: "matrix.strides()[0] + matrix.strides()[1]"
      with: "matrix.size(1) + 1"
      says: use its own strides and offset
    - what: loses the last window
      replace: "- width + 1"
      with: "- width"
      says: the last window ends on the last element

- name: next_index
  title: Count through any shape
  minutes: 5
  points: 5
  files: [gradus/next_index.cpp]
  tests: [NextIndex]
  task: |
    Turn an index like the mileage counter of a car, in which each wheel has its own extent. For
    shape [2, 3] it goes (0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2). From the last of those it
    goes back to (0, 0), and only then is the answer false. A shape may have no axes.
  hints:
    - How do you add 1 to 199 on paper? Where do you start, and when can you stop?
    - >-
      Go from the last axis to the first, and add 1 to the position. If it is still below the
      extent, return true. Otherwise set it to 0 and go on. If you run out of axes, return false.
  mistakes:
    - what: turns the first axis fastest
      replace: "int64_t axis = std::ssize(shape) - 1; axis >= 0; --axis"
      with: "int64_t axis = 0; axis < std::ssize(shape); ++axis"
      says: Start from the last axis
    - what: lets a position reach its extent
      replace: "< shape[axis]"
      with: "<= shape[axis]"
      says: goes back to 0, and carries

- name: copy_rows
  title: Copy any view
  minutes: 20
  points: 20
  files: [gradus/copy.cpp]
  tests: [Copy]
  needs: [strides, next_index]
  task: |
    Write the loop behind copy() and to(). It reads any view in order, row after row, and writes
    the elements one after another into a new array, which may have another dtype.

    copy_rows does the reading, once the two C++ types are known. plain_copy makes the result and
    finds those types. It also deals with the sources that have no rows to read: one with no
    elements, and a scalar, which has no axes.
  hints:
    - >-
      The element at `index` is source.read<From>()[offset_of(index, source.strides())], and
      next_index visits every index. That is enough to pass. Then make it go a row at a time.
    - >-
      For rows, turn the index through a copy of the shape whose last extent is 1. From the start
      of each row, take shape().back() steps of strides().back().
    - >-
      In plain_copy, put one dispatch inside another, for From and for To. A contiguous source,
      which a scalar is, can be read as one row: a view of shape {numel()} and strides {1}.
  mistakes:
    - what: takes the elements of a row to be neighbours
      replace: "row[i * step]"
      with: "row[i]"
      says: the last stride apart
    - what: adds the offset a second time
      replace: "first + offset_of"
      with: "first + source.offset() + offset_of"
      says: has already added the offset
    - what: gives copy_rows a scalar
      replace: "source.is_contiguous() ? one_row : source"
      with: "source"
      says: Give it a scalar as a view of shape [1]
    - what: casts instead of converting
      replace: "convert<To>"
      with: "static_cast<To>"
      says: Use convert<To>

- name: reshape
  title: A view whenever strides allow
  minutes: 45
  points: 40
  files: [gradus/reshape.cpp]
  tests: [Reshape]
  needs: [strides, permute, index, next_index, copy_rows]
  task: |
    reshape keeps the elements in their order, row after row, and gives them a new shape. Write
    the part that decides whether strides alone can do that. If you find none, reshape copies.

    An axis can always be split. Two neighbouring axes can be joined only if the elements stay
    evenly spaced: the outer stride must be the inner stride times the inner extent.

        shape [2, 4], strides [8, 1]   as [2, 2, 2] has strides [8, 2, 1], and as [8] has none
        shape [2, 3], strides [6, 2]   as [6] has strides [2], and as [3, 2] has [4, 2]

    Look only at extents and strides: a view of billions of elements must cost no more than one of
    six. Begin with contiguous arrays, which include the empty ones. That passes most of the tests.
  hints:
    - >-
      Once contiguous arrays are dealt with, array.squeeze() rids you of the old axes of extent 1.
      Then think of the old axes as runs of evenly spaced elements. Every new axis must fit inside
      one run.
    - >-
      Go through the new axes from the right. Keep how many elements the current run has left and
      how far apart they are. A new axis takes that distance as its stride; what is then left of
      the run is fewer elements, further apart.
    - >-
      Start with run = 1. While the new extent does not divide run, take in the next old axis: if
      run is 1 it starts afresh, with step as its stride; otherwise its stride must be run * step,
      or there is no view. Multiply run by its extent. Once the new extent divides run, its stride
      is step; multiply step by it and divide run by it.
  mistakes:
    - what: joins axes without looking at their strides
      replace: "if (old.strides()[old_axis] != run * step) return std::nullopt;"
      with: ""
      says: no single stride visits
    - what: copies whatever is not contiguous
      replace: "if (array.is_contiguous()) return strides;"
      with: "if (array.is_contiguous()) return strides; else return std::nullopt;"
      says: splitting an axis needs no copy
    - what: lets an axis of extent 1 break a run
      replace: "array.squeeze()"
      with: "array"
      says: the 99 is never used
    - what: lists the offset of every element, and tries strides against them
      replace: "const Array old = array.squeeze();"
      with: |-
        std::vector<int64_t> offsets;
        Ints at(array.ndim(), 0);
        do offsets.push_back(offset_of(at, array.strides()));
        while (next_index(at, array.shape()));
        for (size_t i = 0; i < shape.size(); ++i) {
          strides[i] = shape[i] > 1 ? offsets[strides[i]] : 0;
        }
        at = Ints(shape.size(), 0);
        for (const int64_t offset : offsets) {
          if (offset != offset_of(at, strides)) return std::nullopt;
          next_index(at, shape);
        }
        return strides;
        const Array old;
      says: list no offsets
