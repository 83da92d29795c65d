- name: guard
  title: A thread for each element
  minutes: 5
  points: 5
  files: [gradus/add.comp]
  tests: [Add]
  needs: []
  task: |
    Write the shader that adds two rows of `count` numbers. The language is GLSL, which is C with
    a few more words.
  hints:
    - There is no loop. This function is the body of one, and i is its counter.
    - For 3 numbers, 256 threads are started. Those with an i of 3 or more must do nothing.
  mistakes:
    - what: has no guard
      replace: if (i >= count) return;
      with: ""
      says: It wrote out of bounds
    - what: lets one thread too many through
      replace: i >= count
      with: i > count
      says: to element 3 of a result that has 3

- name: views_in_a_shader
  title: Strides, a thread at a time
  minutes: 10
  points: 10
  files: [gradus/add_views.comp]
  tests: [AddViews]
  needs: []
  task: |
    Add two matrices of `rows` by `columns`, each of which is any view. The result is contiguous.
  hints:
    - Dividing i by the length of a row gives the row, and the remainder is the column.
    - An element is at its row times the first stride, plus its column times the second.
  mistakes:
    - what: divides by the number of rows
      replace: i / columns
      with: i / rows
      says: that is what divides i
    - what: has no guard
      replace: if (i >= rows * columns) return;
      with: ""
      says: It wrote out of bounds

- name: too_soon
  title: A shader that reads too soon
  minutes: 5
  points: 5
  files: [gradus/reverse.comp]
  tests: [Reverse]
  needs: []
  task: |
    Each group should write its 256 numbers backwards, by way of a board that its threads share.
    It gets about half of them wrong. Mend it.
  hints:
    - Thread 0 reads what thread 255 wrote. Has that thread begun?
    - No thread goes past barrier() until all of its group have come to it.
  bugs:
    - replace: "  barrier();\n"
      with: ""
  mistakes:
    - what: waits before it writes
      replace: "  board[me] = x[i];\n  barrier();"
      with: "  barrier();\n  board[me] = x[i];"
      says: after the write and before the read
    - what: takes memoryBarrierShared for a barrier
      replace: barrier();
      with: memoryBarrierShared();
      says: A barrier() is missing

- name: tree_sum
  title: Add up as a tree
  minutes: 20
  points: 15
  files: [gradus/tree_sum.comp]
  tests: [TreeSum]
  needs: []
  task: |
    Each group adds up its own 256 numbers of x, and writes one number to `sums`. The last group
    may have fewer, for there are only `count` in all.
  hints:
    - In a round with a reach of r, each thread below r adds board[me + r] to board[me].
    - Every round reads what the last one wrote, so each begins with barrier().
    - No thread may return early or skip a barrier. One with no number writes 0.
  mistakes:
    - what: has no barrier
      replace: barrier();
      with: ""
      says: A barrier() is missing
    - what: reads beyond the end
      replace: "i < count ? x[i] : 0"
      with: x[i]
      says: it puts 0 on the board
    - what: stops a round too soon
      replace: reach > 0
      with: reach > 1
      says: The reach goes 128, 64
    - what: writes a sum for every thread
      replace: if (me == 0) sums[group]
      with: sums[i]
      says: It wrote out of bounds

- name: group_softmax
  title: A group for each row
  minutes: 20
  points: 15
  files: [gradus/softmax.comp]
  tests: [GroupSoftmax]
  needs: []
  task: |
    Write the softmax of each row of x, which has `width` columns. fold_group is given.
  hints:
    - for (int j = me; j < width; j += 256) visits this thread's columns, if it has any.
    - After each of the first two loops, every thread calls fold_group with what it has found.
  mistakes:
    - what: starts the largest number from 0
      replace: float peak = lowest;
      with: float peak = 0;
      says: It may be negative
    - what: divides by the thread's own total
      replace: total = fold_group(total, false);
      with: ""
      says: only its own columns
    - what: writes one column for each thread
      replace: for (int j = me; j < width; j += 256) result
      with: const int j = me; if (j < width) result
      says: several columns

- name: naive_product
  title: A thread for each element of a product
  minutes: 10
  points: 10
  files: [gradus/matmul_naive.comp]
  tests: [NaiveProduct]
  needs: []
  task: |
    Multiply a [n, k] by b [k, m]. gradus/matrices.glsl has those sizes, and a_at, b_at and put.
  hints:
    - Of chapter 03's three loops, two have become threads. The one along k is left.
    - Groups are 16 by 16, so there are spare threads below the result and to its right.
  mistakes:
    - what: guards only the column
      replace: row >= n || column >= m
      with: column >= m
      says: It wrote out of bounds
    - what: reads b by rows
      replace: b_at(i, column)
      with: b_at(column, i)
      says: b_at(i, column)

- name: tiled_product
  title: Fetch once, use sixteen times
  minutes: 25
  points: 20
  files: [gradus/matmul_tiled.comp]
  tests: [TiledProduct]
  needs: []
  task: |
    Multiply a [n, k] by b [k, m], through the two tiles. gradus/matrices.glsl has those sizes, and
    a_at, b_at and put. The first two give 0 beyond an edge.
  hints:
    - Thread (x, y) fills [y][x] of each tile. In a, x counts along k. In b, y does.
    - One barrier waits until the tiles are full. What might happen at the next turn of the loop?
    - Every thread must fetch, even one that has no element of the result.
  mistakes:
    - what: has no second barrier
      replace: barrier();  // until everyone has done with them
      with: ""
      says: A barrier() is missing
    - what: returns early beyond an edge
      replace: "  float sum = 0;"
      with: "  if (row >= n || column >= m) return;\n  float sum = 0;"
      says: must not return early
    - what: goes round the tiles
      replace: a_tile[y][i] * b_tile[i][x]
      with: a_at(row, start + i) * b_at(start + i, column)
      and:
        - replace: "    a_tile[y][x] = a_at(row, start + x);\n    b_tile[y][x] = b_at(start + y, column);\n"
          with: ""
      says: Go through the tiles
    - what: has no guard
      replace: if (row < n && column < m) put
      with: put
      says: It wrote out of bounds

- name: register_product
  title: Many sums for each thread
  minutes: 20
  points: 15
  files: [gradus/matmul_registers.comp]
  tests: [RegisterProduct]
  needs: []
  task: |
    Write the innermost part of the fastest product. The tiles are full when it is called. The
    tests can see whether the sums are right, but not how often you read.
  hints:
    - At step i, this thread's row r has rows[y + 16 * r][i]. Its columns are alike.
    - Copy the R numbers of the columns first. Then take one row's number at a time.
  mistakes:
    - what: overwrites the sums
      replace: += down
      with: = down
      says: do not overwrite them
    - what: takes neighbouring rows
      replace: rows[y + 16 * r][i]
      with: rows[y * R + r][i]
      says: 16 apart
    - what: swaps the rows and columns of the sums
      replace: sums[r * R + c] += down
      with: sums[c * R + r] += down
      says: is sums[r * R + c]
