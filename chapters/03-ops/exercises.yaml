- name: one_hot
  title: From an index to a row with a single 1
  minutes: 5
  points: 5
  files: [gradus/one_hot.cpp]
  tests: [OneHot]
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

- name: sum_to
  title: Broadcasting in reverse
  minutes: 20
  points: 20
  files: [gradus/sum_to.cpp]
  tests: [SumTo]
  needs: [multiply_matrices]
  task: |
    sum_to(x, shape) adds up x along every axis that broadcasting from `shape` would have added or
    stretched, and its result has exactly that shape. Floats keep their dtype; integers and bools
    add up as int64. A sum of no elements is 0. Let fold, in <gradus/fold.hpp>, do the adding: it
    keeps long float sums accurate.
  hints:
    - To sum [2, 3, 4] to [3, 1], line the shapes up from the right. Which axes have to go?
    - Put 1s in front of a copy of `shape` until it has the rank of x. That is what fold wants.
    - Choose the dtype. If x is empty, return zeros. Otherwise convert, fold, and reshape to `shape`.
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
  needs: [one_hot, multiply_matrices, sum_to]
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
