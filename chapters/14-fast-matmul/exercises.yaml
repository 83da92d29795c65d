- name: loop_order
  title: Read a matrix as it lies
  minutes: 10
  points: 10
  files: [practice/loop_order.cpp]
  tests: [LoopOrder]
  needs: []
  task: |
    Write add_in_order, which practice/small_products.hpp describes. Its matrices have get and add
    (see practice/watched.hpp), and the tests count the misses that they cause in a toy cache.
  hints:
    - b.column_step() is 1 if the rows of b are contiguous. Write one nest of loops for each case.
    - Along a row of b, it is j that changes. Down a column, it is k. That loop goes innermost.
  mistakes:
    - what: always mixes rows
      replace: b.column_step() == 1
      with: b.column_step() >= 1
      says: b is transposed
    - what: always takes dot products
      replace: b.column_step() == 1
      with: b.column_step() == 0
      says: walk down a column

- name: micro_kernel
  title: A tile in the registers
  minutes: 15
  points: 15
  files: [practice/micro_kernel.cpp]
  tests: [MicroKernel]
  needs: []
  task: |
    Write add_tile, which practice/small_products.hpp describes. Use get_vector and add_vector from
    practice/watched.hpp: the tests count every call. Vector v of a row starts at column v * lanes.

    Once it passes, time it: ./gradus run chapters/14-fast-matmul/extras/my_ladder.cpp
  hints:
    - The loop over k goes outermost. All the sums grow together, by one term each.
    - Keep the sums in `Floats sums[tile_height][vectors_across] = {};`.
    - For each k, first put row k of b into local vectors. Then read a(i, k) once for each i, and
      add its multiples of those vectors to row i of the sums.
  mistakes:
    - what: reads b again for every row
      replace: amount * row[v]
      with: amount * b.get_vector(k, v * lanes)
      says: serves all the rows
    - what: keeps the sums in out
      replace: sums[i][v] += amount * row[v]
      with: out.add_vector(i, v * lanes, amount * row[v])
      says: after the last term
    - what: counts columns in vectors
      replace: b.get_vector(k, v * lanes)
      with: b.get_vector(k, v)
      says: starts at column v * lanes
    - what: gives the sums no first value
      replace: "Floats sums[tile_height][vectors_across] = {};"
      with: "Floats sums[tile_height][vectors_across];"
      says: The sums start as zeros

- name: cache_blocks
  title: A block at a time
  minutes: 15
  points: 10
  files: [practice/cache_blocks.cpp]
  tests: [CacheBlocks]
  needs: []
  task: |
    Write add_in_blocks, which practice/small_products.hpp describes. The tests give it a toy cache
    that holds three blocks and little more, and count the misses.
  hints:
    - There are six loops. The outer three step by `side`, and the inner three stay in one block.
    - A block that starts at `top` ends at std::min(top + side, out.rows()). So do the other two
      extents, each with its own limit.
  mistakes:
    - what: forgets that the last block may be smaller
      replace: std::min(left + side, out.columns())
      with: left + side
      says: beyond the edge
    - what: leaves the depth whole
      replace: std::min(front + side, a.columns())
      with: a.columns()
      and:
        - replace: front += side
          with: front += a.columns()
      says: all three extents

- name: pack_panels
  title: Pack a matrix into panels
  minutes: 10
  points: 10
  files: [practice/pack_panels.cpp]
  tests: [PackPanels]
  needs: []
  task: |
    Write pack_panels, which practice/small_products.hpp describes.
  hints:
    - Write the loops in the order of the result, and push_back will find each number's place.
    - That order is panels, then rows, then `width` columns. A column that b lacks gives 0.
  mistakes:
    - what: leaves the last panel narrow
      replace: "packed.push_back(j < b.columns() ? b.get(k, j) : 0);"
      with: if (j < b.columns()) packed.push_back(b.get(k, j));
      says: zeros fill
    - what: drops the columns that are left over
      replace: left < b.columns()
      with: left + width <= b.columns()
      says: left over

- name: split_product
  title: Cut a product into pieces
  minutes: 15
  points: 10
  files: [gradus/split_product.cpp]
  tests: [SplitProduct]
  needs: []
  task: |
    Write the function that gradus/split_product.hpp describes, with the constants given there.

    Then see how fast the product made of your first four exercises is, in GFLOP/s beside ours:
    ./gradus run chapters/14-fast-matmul/extras/my_ladder.cpp
  hints:
    - Loop while the work is at least worth_halving, and divide it by 8 each time round.
    - Dividing x by d and rounding up is (x + d - 1) / d. Half of x is x / (2 * unit) units.
  mistakes:
    - what: rounds a half down
      replace: (extent + 2 * unit - 1) / (2 * unit) * unit
      with: extent / (2 * unit) * unit
      says: rounded up
    - what: halves whenever the work doubles
      replace: work /= 8
      with: work /= 2
      says: eight times the work
