- name: promote
  title: Which dtype wins
  minutes: 15
  points: 15
  files: [gradus/promote.cpp]
  tests: [Promote]
  task: |
    Among arrays that have axes, the latest dtype wins, and so it does among arrays of rank 0.
    Between the two groups, rank 0 wins only if its kind is the higher. If either group is empty,
    the other decides. A plain number takes the dtype that it meets, unless it is of a higher kind:
    then it takes literal_dtype of that kind.

        float32 [3] with float64 []  meet in float32
        int64 [3]   with float64 []  meet in float64

    kind_of(dtype) and number.kind() give kinds, which compare as boolean < integer < floating.
  hints:
    - Keep two dtypes as you go through the operands, one for each group. ndim() tells them apart.
    - >-
      Every dtype wins against boolean, so that is a good one to start from. But you must also know
      whether any operand had axes: keep a flag, or a std::optional.
    - >-
      Return the dtype of those with axes if there are any, and its kind is at least that of the
      others. number_for makes the same comparison of kinds.
  mistakes:
    - what: takes an array of one element for a plain number
      replace: "operand.ndim() > 0"
      with: "operand.numel() != 1"
      says: go by ndim, not numel
    - what: compares the dtypes, and not their kinds
      replace: "kind_of(*with_axes) >= kind_of(without_axes)"
      with: "*with_axes >= without_axes"
      says: Rank 0 gives way within its kind
    - what: gives every number the dtype that it meets
      replace: "fits ? dtype : literal_dtype(number.kind())"
      with: "dtype"
      says: would drop the fraction

- name: map
  title: One function for every elementwise op
  minutes: 25
  points: 25
  files: [gradus/map.cpp]
  tests: [Map]
  needs: [promote]
  task: |
    map(kernel, a, b) calls prepare_inputs, which settles the shape and the dtype, and then
    plain_map, which computes the numbers. A Kernel (see map.hpp) takes one, two or three inputs.

    The working type is result_type(inputs), with three exceptions:
    - A kernel of Domain::floats works in the floating_type of that.
    - A kernel of Domain::numbers cannot work in boolean. It throws a
      DTypeError("{}: does not work on bool", kernel.name).
    - A comparison, which is a kernel that gives_bool, narrows no integer. Unless it is to work in
      floats, it promotes the dtypes of all its inputs, even those of rank 0.
  hints:
    - >-
      Begin with plain_map, and with a working_type that is only result_type(inputs). The tests
      ask for the three exceptions one at a time.
    - >-
      Start from the first input's shape, and broadcast it with each of the others. A span is a
      view, so `for (Array& input : inputs)` lets you replace the caller's handles.
    - >-
      plain_map makes empty(shape, ...) and calls for_each_run once, which does the stretching. The
      loop is the one for the inputs' dtype, even when the result is of bool.
  mistakes:
    - what: converts copies of the handles
      replace: "for (Array& input : inputs)"
      with: "for (Array input : inputs)"
      says: Is each replaced in `inputs` itself?
    - what: broadcasts each input with the first alone
      replace: "broadcast_shapes(shape, input.shape()"
      with: "broadcast_shapes(inputs[0].shape(), input.shape()"
      says: Broadcast the shape so far
    - what: chooses the loop by the result's dtype
      replace: "kernel.loop_for(dtype)"
      with: "kernel.loop_for(result.dtype())"
      says: Choose the loop by the dtype of the inputs
    - what: compares in the dtype that a sum would have
      replace: "kernel.gives_bool && !is_floating(dtype)"
      with: "false"
      says: As a uint8, 300 is 44

- name: multiply_matrices
  title: The three loops of a matrix product
  minutes: 15
  points: 15
  files: [gradus/multiply_matrices.cpp]
  tests: [MultiplyMatrices]
  task: |
    Element (i, j) of a matrix product is the sum, over p, of a(i, p) * b(p, j). Write it on raw
    pointers. Compute in T, which may be an integer or a float. Any extent may be 0.
  hints:
    - Element (row, column) of a contiguous matrix is at row * (its number of columns) + column.
    - You need three loops, with i below n, p below k and j below m. Any nesting gives the answer.
    - The innermost statement adds a[i * k + p] times an element of b to out[i * m + j].
  mistakes:
    - what: overwrites the total instead of adding to it
      replace: "+= amount"
      with: "= amount"
      says: all k products
    - what: steps down b by the length of a row of a
      replace: b[p * m + j]
      with: b[p * k + j]
      says: A row of b, or of out, has m
    - what: computes in double
      replace: const T amount
      with: const double amount
      says: a double rounds this

- name: matmul_shape
  title: Vectors, matrices and stacks of them
  minutes: 10
  points: 10
  files: [gradus/matmul_shape.cpp]
  tests: [MatmulShape]
  task: |
    [n, k] times [k, m] is [n, m]. A vector counts as one row on the left and as one column on the
    right, and that axis is left out of the result. Any axes before the last two are batches, which
    broadcast; detail::batch_of picks them out. Both shapes have at least one axis.

        [5, 1, 2, 3] times [7, 3, 4]  is [5, 7, 2, 4]
        [3]          times [7, 3, 4]  is [7, 4]
  hints:
    - The inner extent of `a` is always its last. Which is that of `b`, if it is a vector? If not?
    - >-
      Start from broadcast_shapes of the two batches. Append the rows of `a` unless it is a vector,
      and then the columns of `b` unless it is one.
  mistakes:
    - what: takes the first extent of a stack for its rows
      replace: "b.size() == 1 ? b[0] : b[b.size() - 2]"
      with: "b[0]"
      says: its last but one, not its first
    - what: leaves a vector as a row
      replace: "if (a.size() > 1) shape.push_back(a[a.size() - 2]);"
      with: "shape.push_back(a.size() > 1 ? a[a.size() - 2] : 1);"
      says: is dropped again

- name: one_hot
  title: From an index to a row with a single 1
  minutes: 5
  points: 5
  files: [gradus/one_hot.cpp]
  tests: [OneHot]
  needs: [promote, map]
  task: |
    one_hot([2, 0], 3) is [[0, 0, 1], [1, 0, 0]]: each index becomes a row of `classes` numbers,
    with a 1 at that index. The indices may have any shape, and the rows go along a new last axis.
    The arguments have already been checked.
  hints:
    - The row for index 2 answers three questions. Is 2 equal to 0? To 1? To 2?
    - What shape must the indices have, to broadcast against arange(classes)?
    - Give the indices a last axis with unsqueeze(-1), compare with ==, and convert with to().
  mistakes:
    - what: takes the indices to be a vector
      replace: indices.unsqueeze(-1)
      with: indices.reshape({-1, 1})
      says: Rank 0 gives one row
    - what: returns the comparison's bools
      replace: .to(dtype);
      with: ;
      says: A comparison gives bool
    - what: counts the classes in the dtype of the indices
      replace: == arange(classes))
      with: == arange(classes).to(indices.dtype()))
      says: Count the classes in int64

- name: sum_to
  title: Broadcasting in reverse
  minutes: 20
  points: 20
  files: [gradus/sum_to.cpp]
  tests: [SumTo]
  task: |
    sum_to(x, shape) adds up x along every axis that broadcasting from `shape` would have added or
    stretched, and its result has exactly that shape. Floats keep their dtype; integers and bools
    add up as int64. A sum of no elements is 0. Let add_up, in <gradus/fold.hpp>, do the adding:
    it keeps long float sums accurate.
  hints:
    - To sum [2, 3, 4] to [3, 1], line the shapes up from the right. Which axes have to go?
    - Put 1s in front of a copy of `shape` until it has the rank of x. That is what add_up wants.
    - Choose the dtype. If x is empty, return zeros. Otherwise convert, add up, and reshape.
  mistakes:
    - what: pads the shape on the right
      replace: padded.insert(padded.begin(), 1)
      with: padded.push_back(1)
      says: Shapes line up from the right
    - what: converts after summing
      replace: x.to(dtype), padded)
      with: x, padded).to(dtype)
      says: Convert before summing
    - what: leaves the padding in the result
      replace: .reshape(shape);
      with: ;
      says: exactly the shape asked for

- name: clusters
  title: Distances and group means without a loop
  minutes: 30
  points: 30
  files: [practice/clusters.cpp]
  tests: [Clusters]
  needs: [promote, map, multiply_matrices, matmul_shape, one_hot, sum_to]
  task: |
    Use the library. A simple way to sort points into groups is to give each point to the nearest
    of a few centres, move each centre to the mean of its points, and repeat. Write the distances
    and the means (see clusters.hpp). Each takes two or three lines of whole-array ops and no loop.
    Write the shape beside each line as you go.
  hints:
    - For the distances, make an [n, m, d] array of differences. Where does `points` need an axis?
    - Transposed, one_hot(groups, count) has a row for each group that marks its members. What is
      that times `points`? What are its row sums?
    - Sum the squares to [n, m, 1] and squeeze axis 2. Divide the groups' totals by their sizes,
      shaped [count, 1], after maximum has raised any size of 0 to 1.
  mistakes:
    - what: divides the columns by the sizes, and not the rows
      replace: sum_to(members, {count, 1})
      with: sum_to(members.T(), {count})
      says: the sizes must be a column
    - what: divides an empty group by 0
      replace: maximum(sizes, 1)
      with: sizes
      says: 0 / 0 is NaN
    - what: squeezes every axis of extent 1
      replace: squeeze(2)
      with: squeeze()
      says: Squeeze only the axis that was summed
    - what: loops over the points
      replace: "const Array gaps = points.unsqueeze(1) - centres;"
      with: |-
        const Array gaps = empty({points.size(0), centres.size(0), points.size(1)}, points.dtype());
        for (int64_t i = 0; i < points.size(0); ++i) assign_(gaps[i], points[i] - centres);
      says: let broadcasting pair
