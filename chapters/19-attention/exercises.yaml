- name: future_mask
  title: Hide the future
  minutes: 10
  points: 10
  files: [gradus/future_mask.cpp]
  tests: [FutureMask]
  needs: []
  task: |
    Write the mask that gradus/attention.hpp describes. It needs no loop: arange, unsqueeze and a
    comparison will do.
  hints:
    - Number the keys 0, 1, 2 and so on. Which of those numbers is each query's own position?
    - A row of the keys' positions and a column of the queries' broadcast to [queries, keys].
    - The queries stand at arange(keys - queries, keys). A key is hidden if its number is greater.
  mistakes:
    - what: hides a position from itself
      replace: "> own_position"
      with: ">= own_position"
      says: may look at itself
    - what: takes the queries to be the first positions
      replace: arange(keys - queries, keys)
      with: arange(queries)
      says: not at 0 and 1

- name: attention_weights
  title: Who looks at whom
  minutes: 15
  points: 15
  files: [gradus/attention.cpp]
  tests: [Attention]
  needs: [future_mask]
  task: |
    Write the weights of scaled dot-product attention, as gradus/attention.hpp describes them.
    There may be any number of leading axes, so count axes from the end.
  hints:
    - One matmul gives every dot product. T() swaps only the last two axes.
    - masked_fill(scores, hidden, -INFINITY) goes after the scaling, and before the softmax.
    - D is q.size(-1), and the mask is future_mask(q.size(-2), k.size(-2)).
  mistakes:
    - what: divides by the width and not by its root
      replace: std::sqrt(q.size(-1))
      with: q.size(-1)
      says: the root of D
    - what: takes the softmax over the queries
      replace: softmax(scores, -1)
      with: softmax(scores, -2)
      says: goes over the keys
    - what: hides a score with 0
      replace: -INFINITY
      with: "0"
      says: A score of 0 still gets a share
    - what: hides a score with a large number
      replace: -INFINITY
      with: "-1e9"
      says: Only minus infinity

- name: split_and_merge_heads
  title: Cut the width into heads
  minutes: 10
  points: 10
  files: [gradus/heads.cpp]
  tests: [Heads]
  needs: []
  task: |
    Write split_heads and merge_heads, which gradus/attention.hpp describes, with reshape and
    transpose. T may be 0, and a reshape cannot then work out a -1, so give it every extent.
  hints:
    - A reshape can cut one axis into two neighbours, or join two. It cannot change their order.
    - Go by way of [B, T, H, D], in both directions. transpose(1, 2) does the rest.
  mistakes:
    - what: reshapes straight to the shape that is wanted
      replace: cut.transpose(1, 2)
      with: cut.reshape({x.size(0), heads, x.size(1), cut.size(3)})
      says: A reshape alone
    - what: merges by a reshape alone
      replace: x.transpose(1, 2).flatten(2)
      with: x.reshape({x.size(0), x.size(2), x.size(1) * x.size(3)})
      says: next to D again

- name: kv_cache
  title: A cache that grows
  minutes: 15
  points: 15
  files: [gradus/kv_cache.cpp]
  tests: [Cache]
  needs: []
  task: |
    Write with_more, with which the cache adds to its keys, and to its values. `fresh` may bring
    any number of positions, from none to many times what the room holds.
    empty(shape, dtype) makes an array, and assign_(target, source) overwrites one.
  hints:
    - room.narrow(2, start, count) is a view of some positions, and can be assigned to.
    - First make sure that there is room for length + fresh.size(2) positions. Then write.
    - A new room has the shape of `fresh` but for axis 2. Copy the old positions, if there are any.
  mistakes:
    - what: makes only as much room as is needed
      replace: 2 * needed
      with: needed
      says: Double the room
    - what: leaves the old positions behind
      replace: assign_(larger.narrow(2, 0, length), room.narrow(2, 0, length))
      with: assign_(larger, zeros({}, larger.dtype()))
      says: move to the larger room
    - what: always makes a room of float32
      replace: empty(shape, fresh.dtype(), fresh.device())
      with: empty(shape, float32, fresh.device())
      says: needs the dtype

- name: transformer_block
  title: Wire up the block
  minutes: 10
  points: 10
  files: [gradus/block.cpp]
  tests: [Block]
  needs: [future_mask, attention_weights, split_and_merge_heads, kv_cache]
  task: |
    The block's layers are made, and gradus/transformer.hpp says what each is for. Connect them.
    A layer's () takes only a tensor, so call the attention's `forward` to hand it the cache.
  hints:
    - Each half is x + drop(something(norm(x))), and the second starts from the first's result.
    - The first something is attention.forward(..., cache). The second is up, activation, down.
  mistakes:
    - what: adds to the normalised copy
      replace: informed = x +
      with: informed = norm1(x) +
      says: not to its normalised copy
    - what: gives the second half the block's input
      replace: norm2(informed)
      with: norm2(x)
      says: reads what the first has left
    - what: forgets the cache
      replace: attention.forward(norm1(x), cache)
      with: attention(norm1(x))
      says: Hand the cache
