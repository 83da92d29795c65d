- name: broadcast_shapes
  title: The rule
  minutes: 10
  points: 10
  files: [gradus/broadcast_shapes.cpp]
  tests: [BroadcastShapes]
  task: |
    Line two shapes up from the right, and count a missing axis as an extent of 1. Each pair of
    extents must be equal or include a 1, and a 1 gives way to the other extent.

        [2, 1, 4]
        [   3, 1]
        [2, 3, 4]

    Either shape may be the shorter, a shape may have no axes, and an extent may be 0.
  hints:
    - The result has as many axes as the longer shape. Shape(n, 1) makes a list of n ones.
    - Count the axes from the right, or first pad copies of both shapes with ones on the left.
    - >-
      For back = 1, 2, ..., the extent of `a` is a[a.size() - back], or 1 if `a` is too short. If
      the two extents differ and neither is 1, the axis to report is -back. Otherwise keep the
      second if the first is 1, and the first if it is not.
  mistakes:
    - what: takes the larger extent
      replace: "x == 1 ? y : x"
      with: "std::max(x, y)"
      says: need not be the larger
    - what: lines the shapes up from the left
      replace: "back <= std::ssize(a) ? a[a.size() - back]"
      with: "ndim - back < std::ssize(a) ? a[ndim - back]"
      and:
        - replace: "back <= std::ssize(b) ? b[b.size() - back]"
          with: "ndim - back < std::ssize(b) ? b[ndim - back]"
      says: "[4] counts as [1, 4], not [4, 1]"

- name: broadcast_to
  title: Stretch without copying
  minutes: 15
  points: 15
  files: [gradus/broadcast_to.cpp]
  tests: [BroadcastTo]
  task: |
    Write the test of whether one shape stretches to another, and then the view that does the
    stretching. Here only one side gives way: [1] stretches to [3], but [3] does not shrink to [1].

    The view shares its input's storage, and the input may itself be any view.
  hints:
    - Which stride makes a step along an axis arrive at the same element again?
    - >-
      If the new shape has `added` more axes than the old, then old axis i lines up with new axis
      added + i. Both functions need that.
    - >-
      Start with every stride 0. Wherever an old extent equals the new extent that it lines up
      with, put the old stride back. Keep the storage, the dtype and the offset.
  mistakes:
    - what: keeps the stride of an axis of extent 1
      replace: "if (array.size(axis) == shape[added + axis]) "
      with: ""
      says: an axis that was there already stretches too
    - what: starts from offset 0
      replace: "array.offset()"
      with: "0"
      says: keep both
    - what: lets either shape stretch
      replace: "from[axis] != 1 &&"
      with: "from[axis] != 1 && to[added + axis] != 1 &&"
      says: 3 cannot shrink to 1
    - what: asks broadcast_shapes, which may be strict
      replace: "if (from.size() > to.size()) return false;"
      with: "try { return broadcast_shapes(from, to) == to; } catch (const Error&) { return false; }"
      says: Compare the extents yourself

- name: merge_axes
  title: Make the runs long
  minutes: 35
  points: 35
  files: [gradus/merge_axes.cpp]
  tests: [MergeAxes]
  task: |
    A loop pays for every run that it starts, so we want few axes and long runs. Two neighbouring
    axes can become one if, for every operand, a whole lap of the inner axis goes exactly as far
    as one step of the outer.

        shape [2, 3, 4], strides [12, 4, 1] and [0, 0, 1]
        shape [6, 4],    strides [4, 1]     and [0, 1]

    Never reorder the axes. A stride may be negative or 0, and an extent may be 0.
  hints:
    - >-
      Solve it for one operand first. Shape [2, 3] with strides [6, 2] visits 0, 2, 4, 6, 8, 10.
      Which one extent and stride do the same? Why are there none for strides [7, 2]?
    - >-
      Build a new plan, with an empty shape and an empty Strides for each operand. Take the old
      axes from the left. Each is skipped, or joins the last axis of the new plan, or is appended.
    - >-
      An axis joins if, for every k, merged.strides[k].back() == extent * plan.strides[k][axis].
      Then multiply the last extent by this one, and replace each last stride with this axis's.
  mistakes:
    - what: asks only the last operand
      replace: "k < operands && continues"
      with: "k < operands && !merged.shape.empty()"
      says: nobody may merge
    - what: keeps the outer stride
      replace: "merged.strides[k].back() = plan.strides[k][axis];"
      with: "{}"
      says: the inner stride stays
    - what: keeps the axes of extent 1
      replace: "if (extent == 1) continue;"
      with: ""
      says: the 99 is never used

- name: for_each_run
  title: Walk through several arrays in step
  minutes: 35
  points: 35
  files: [gradus/loop.cpp]
  tests: [Loop]
  needs: [broadcast_to, merge_axes]
  task: |
    Write the loop under every elementwise op. Start with index_at, then walk, then for_each_run.

    for_each_run makes a LoopPlan: the shape of `out`, its strides, and those of each input once
    stretched to that shape. parallel_for cuts the elements into chunks, which may begin and end in
    the middle of a row. walk cuts one chunk into runs, each as long as the row and the chunk allow.

    Run, LoopPlan and merge_axes are in loop.hpp. Merging leaves a single element with no axes, and
    so with no row to walk along: for_each_run must give `loop` that run of 1 itself.
  hints:
    - >-
      index_at is like finding the digits of a number, from the right: the remainder on dividing
      by an extent is the position on that axis, and the quotient goes on to the next.
    - >-
      In walk, keep an index, which starts at index_at(begin, plan.shape). Operand k's run starts
      offset_of(index, plan.strides[k]) elements past its start, and its step is its last stride.
    - >-
      A run's count is the smaller of what is left of the row and end - begin. Add it to begin,
      move the index to the run's last element, and call next_index. A single element is
      loop({1, operands.start, {}}).
  mistakes:
    - what: adds elements to a pointer to bytes
      replace: " * operands.item_size[k]"
      with: ""
      says: multiply by the item size
    - what: always runs to the end of the row
      replace: "std::min(plan.shape.back() - index.back(), end - begin)"
      with: "plan.shape.back() - index.back()"
      says: A run must stop at `end`
    - what: walks the plan without merging it
      replace: "plan = merge_axes(plan);"
      with: ""
      says: Does the plan go through merge_axes?
    - what: walks a single element
      replace: "if (out.numel() == 1) return loop({1, operands.start, {}});"
      with: ""
      says: no axis to walk along

- name: assign
  title: Write through a view, safely
  minutes: 15
  points: 15
  files: [gradus/assign.cpp]
  tests: [Assign]
  needs: [broadcast_to, merge_axes, for_each_run]
  task: |
    assign_(target, source) calls ready_to_assign, and gives what that returns to plain_assign.
    Write both, and the last of the checks. The shapes are already known to fit.

    Shared memory can spoil a write in two ways. The target may be a stretched view, which must be
    refused; but a stride of 0 does no harm if nothing repeats. Or the source may overlap the
    target, and must still give the numbers that it had before the write.
  hints:
    - >-
      Which of these targets has two elements in one place: shape [3, 2], [1, 2] or [3, 0], each
      with strides [0, 1]?
    - >-
      to(dtype) copies only if the dtype changes. So ask shares_storage afterwards, and take a
      copy() if it says yes.
    - >-
      Refuse an axis of stride 0 and extent above 1, unless the target has no elements. In
      plain_assign, dispatch on the target's dtype, and give copy_run<T> to for_each_run.
  mistakes:
    - what: trusts to() to make a copy
      replace: "shares_storage(values, target) ? values.copy() : values"
      with: "values"
      says: Copy a source that shares the storage
    - what: leaves the source in its own dtype
      replace: "source.to(target.dtype())"
      with: "source"
      says: Convert the source to the target's dtype
    - what: refuses every stride of 0
      replace: " && target.size(axis) > 1"
      with: ""
      says: nobody steps along an axis of extent 1

- name: tables
  title: Put broadcasting to work
  minutes: 20
  points: 20
  files: [practice/tables.cpp]
  tests: [Tables]
  needs: [broadcast_to, merge_axes, for_each_run]
  task: |
    Use the library to enlarge a picture, and to tabulate the difference between every element of
    one vector and every element of another. practice/tables.hpp says what each returns.

    Write only one loop: the inner one, over a Run, for the differences. The library has the rest.
  hints:
    - >-
      Only an axis of extent 1 stretches, so begin by putting such axes where you want repeats.
      Which shapes must x and y have, to stretch to [x.size(0), y.size(0)]?
    - >-
      A row of the large picture is a row of the small one and a choice among its `factor` copies,
      and the same goes for columns: four axes in all. For the inner loop, see copy_run in
      gradus/assign.cpp.
    - >-
      Stretch [rows, 1, columns, 1] to [rows, factor, columns, factor], and reshape that to a
      matrix. Convert both vectors with to(float64), and make x a column with unsqueeze(1).
  mistakes:
    - what: tiles the whole picture
      replace: "{rows, 1, columns, 1}"
      with: "{1, rows, 1, columns}"
      and:
        - replace: "{rows, factor, columns, factor}"
          with: "{factor, rows, factor, columns}"
      says: comes after the axis that it repeats
    - what: leaves x as a row
      replace: ".unsqueeze(1)"
      with: ""
      says: x must become a column
    - what: reads integers as doubles
      replace: "y.to(float64)"
      with: "y"
      says: Convert them first
    - what: enlarges one element at a time
      replace: "return squares.reshape({rows * factor, columns * factor});"
      with: |-
        const Array large = empty({rows * factor, columns * factor}, picture.dtype());
        for (int64_t i = 0; i < large.size(0); ++i) {
          for (int64_t j = 0; j < large.size(1); ++j) {
            large.set({i, j}, picture.at({i / factor, j / factor}));
          }
        }
        return large;
      says: Use no loop of your own
    - what: fills the table with two loops
      replace: >-
        for_each_run(table, std::array{x.to(float64).unsqueeze(1), y.to(float64)}, subtract_run);
      with: |-
        double* out = table.write<double>();
        const std::vector<double> across = y.to_vector();
        for (const double left : x.to_vector()) {
          for (const double right : across) *out++ = left - right;
        }
      says: give the whole table to for_each_run
