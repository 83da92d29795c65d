- name: triangles
  title: Number the diagonals
  minutes: 5
  points: 5
  files: [gradus/triangles.cpp]
  tests: [Triangles]
  needs: []
  task: |
    tril and triu build their masks from a table that says which diagonal each element of a
    matrix lies on. Make that table.
  hints:
    - Write the table out for a [2, 3] matrix. How does each entry follow from its row and column?
    - It is the column less the row. arange gives the numbers of each, and broadcasting the table.
    - Unsqueeze the columns' numbers to [1, columns] and the rows' to [rows, 1], and subtract.
  mistakes:
    - what: subtracts the wrong way round
      replace: arange(x.size(-1)).unsqueeze(0) - arange(x.size(-2)).unsqueeze(1)
      with: arange(x.size(-2)).unsqueeze(1) - arange(x.size(-1)).unsqueeze(0)
      says: above the main one have positive numbers
    - what: forgets that there may be a batch of matrices
      replace: x.size(-2)
      with: x.size(0)
      says: the last two axes

- name: spread
  title: The gradient of a lookup
  minutes: 25
  points: 25
  files: [gradus/pick.cpp]
  tests: [Spread]
  needs: []
  task: |
    Write spread, the reverse of pick. It does the work of index_add, and it is the gradient of
    every op in this chapter that takes indices. Its arguments are already checked.
  hints:
    - Follow pick. Slices(shape, axis, indices) does the arithmetic in this direction too, and
      dispatch gives you the dtype's C++ type.
    - Slice i of the contiguous `picked` starts at i * inner, and belongs at home_of(i). Two slices
      may have the same home. Use a plain loop, not parallel_for.
    - For each of the outer * count slices, add its `inner` elements to those at its home. The rule
      for `picked` is pick of grad, with the same axis and indices, captured by value.
  mistakes:
    - what: overwrites instead of adding
      replace: home[j] += picked
      with: home[j] = picked
      says: add up, or overwrite each other
    - what: reads a view as if it were contiguous
      replace: picked.data().contiguous()
      with: picked.data()
      says: Is it made contiguous
    - what: forgets the axes in front
      replace: i < s.outer * s.count; ++i
      with: i < s.count; ++i
      says: outer * count slices

- name: gather
  title: From an index to a flat position
  minutes: 20
  points: 20
  files: [gradus/gather.cpp]
  tests: [Gather]
  needs: [spread]
  task: |
    gather and scatter_add work on the flattened tensor. Write flat_positions, which tells them
    where in it each index points.
  hints:
    - The index at place [i, j], along axis 1, means element [i, indices[i][j]]. Chapter 1 turned
      such an element into a position.
    - A position is a sum of one term for each axis, a coordinate times a stride. Along `axis` the
      coordinate is the index. Along any other it is 0, 1, 2, ... across `indices`.
    - Start from indices * strides[axis]. For each other axis add an arange times its stride,
      reshaped to the rank of `indices` with extent 1 everywhere else. Or loop with next_index.
  mistakes:
    - what: takes the strides from the indices
      replace: strides = contiguous_strides(shape);
      with: strides = contiguous_strides(indices.shape());
      says: not those of the indices
    - what: does not scale the index
      replace: indices * strides[axis];
      with: indices;
      says: worth a whole row

- name: tallies
  title: Three jobs with no loop
  minutes: 20
  points: 20
  files: [practice/tallies.cpp]
  tests: [Tallies]
  needs: [spread, gather]
  task: |
    Write pair_counts, group_means and keep_best, which practice/tallies.hpp describes, from this
    chapter's ops, with no loop.
  hints:
    - Counting is index_add of ones into zeros. A pair of symbols is one position in the flattened
      table.
    - A group's total is an index_add of the rows, and its size an index_add of ones. Dividing by
      at least 1 does no harm to a total of 0.
    - The bar is the last of topk(scores, k).values. Take it with a slice, which keeps the axis, and
      give masked_fill the mask of what is below it.
  mistakes:
    - what: divides by a row of sizes
      replace: maximum(sizes, 1).unsqueeze(1)
      with: maximum(sizes, 1)
      says: must be a column
    - what: divides an empty group by 0
      replace: maximum(sizes, 1)
      with: sizes
      says: 0 / 0
    - what: masks the bar itself
      replace: scores < bar
      with: scores <= bar
      says: equals the bar stays
    - what: counts one pair at a time
      replace: const Tensor cells = first * symbols + second;
      with: |-
        const Array table = zeros({symbols, symbols}, int64);
        for (int64_t i = 0; i < first.numel(); ++i) {
          const Ints cell = {first.at<int64_t>({i}), second.at<int64_t>({i})};
          table.set(cell, table.at(cell) + 1);
        }
        return table;
        const Tensor cells;
      says: one index_add counts all the pairs
