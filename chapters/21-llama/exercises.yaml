- name: rms_norm
  title: A norm with no mean
  minutes: 10
  points: 10
  files: [gradus/rms_norm.cpp]
  tests: [RmsNorm]
  needs: []
  task: |
    Write rms_norm, which gradus/llama_ops.hpp describes, in recorded ops. It needs no gradient
    rule of its own.
  hints:
    - A row's size is the root of the mean of its squares, with eps added under the root.
    - mean(x * x, -1, keepdims) has one number for each row, in a shape that broadcasts against x.
  mistakes:
    - what: adds the squares up
      replace: mean(x * x,
      with: sum(x * x,
      says: the root of the mean of 1 and 49
    - what: adds eps after the root
      replace: keepdims) + eps)
      with: keepdims)) + eps
      says: before you take the root
    - what: forgets the gain
      replace: x / size * gain
      with: x / size + 0 * gain
      says: Multiply by the gain

- name: rotary_positions
  title: Turn by position
  minutes: 20
  points: 15
  files: [gradus/rotary.cpp]
  tests: [Rotary]
  needs: []
  task: |
    Work out an angle for each position and each pair of a head, and turn the pairs by them, as
    gradus/llama_ops.hpp describes. You need no loop.
  hints:
    - The angles [T, D / 2] are a column of positions times a row of speeds.
    - x.narrow(-1, 0, D / 2) is every point's first number, and the other half is its second.
    - The point (a, b) turns to (a cos - b sin, a sin + b cos). cat joins the two along axis -1.
  mistakes:
    - what: makes the later pairs faster
      replace: -arange(0, head_width
      with: arange(0, head_width
      says: the speeds are
    - what: always starts at position 0
      replace: arange(start, start + count, 1, float64)
      with: arange(0 * start, count, 1, float64)
      says: The first position is `start`
    - what: turns clockwise
      replace: across * cos - up * sin, across * sin + up * cos
      with: across * cos + up * sin, up * cos - across * sin
      says: Anticlockwise

- name: grouped_keys
  title: Heads that share their keys
  minutes: 20
  points: 15
  files: [gradus/grouped_attention.cpp]
  tests: [GroupedKeys]
  needs: []
  task: |
    Write grouped_attention, which gradus/llama_ops.hpp describes, with views and one call of
    chapter 19's attention. The shapes have been checked already.
  hints:
    - Reshape the queries to [B, G, H / G, T, D].
    - unsqueeze(2) gives the keys and the values an axis of 1, which broadcast_to can stretch.
    - The result is [B, G, H / G, T, D]. flatten(1, 2) makes one axis of the heads again.
  mistakes:
    - what: leaves the heads in their groups
      replace: .flatten(1, 2)
      with: ""
      says: the result is [B, H, T, D] again
    - what: joins the heads in the wrong order
      replace: .flatten(1, 2)
      with: .transpose(1, 2).flatten(1, 2)
      says: The first H / G heads share
    - what: drops the mask
      replace: shared(v), mask)
      with: shared(v), (void(mask), Causal::no))
      says: Pass the mask on

- name: llama_block
  title: The two halves of a block
  minutes: 20
  points: 20
  files: [gradus/llama_block.cpp]
  tests: [LlamaBlock]
  needs: [rms_norm, rotary_positions, grouped_keys]
  task: |
    Write attend and think, which gradus/llama.hpp describes. Each part is called like a function,
    as in query(x).
  hints:
    - Split query(x) into `heads` heads, and key(x) and value(x) into `key_heads`.
    - Turn the queries and the keys. With a cache, append to it, and then use its keys and values.
    - After the attention come merge_heads and `out`. think is one line.
  mistakes:
    - what: puts silu on the wrong branch
      replace: silu(gate(x)) * up(x)
      with: gate(x) * silu(up(x))
      says: Only the gate goes through silu
    - what: turns the values too
      replace: v = split_heads(value(x), key_heads)
      with: v = rotary(split_heads(value(x), key_heads), turns)
      says: but not the values
    - what: does not turn the queries
      replace: rotary(split_heads(query(x), heads), turns)
      with: split_heads(query(x), heads)
      says: Turn both the queries and the keys
    - what: lets a position see the future
      replace: v, causal)
      with: v)
      says: must be causal

- name: chat_turns
  title: A conversation as tokens
  minutes: 10
  points: 10
  files: [gradus/chat_format.cpp]
  tests: [ChatMl]
  needs: []
  task: |
    Lay out one turn of a conversation, as gradus/chat_format.hpp describes.
  hints:
    - The markers are start_token and end_token. Put them in as numbers, and never spell them.
    - A turn is the start token, the tokens of role + "\n" + content, and the closing.
  mistakes:
    - what: leaves out the line end after a turn
      replace: extend(tokens, tokenizer->encode("\n"));
      with: ""
      says: A line end follows the end token
    - what: encodes the role and the words apart
      replace: extend(tokens, tokenizer->encode(message.role + "\n" + message.content));
      with: tokens = opening(message.role); extend(tokens, tokenizer->encode(message.content));
      says: in one piece
    - what: lets a message spell a marker
      replace: tokenizer->encode(message.role +
      with: dynamic_cast<const BpeTokenizer&>(*tokenizer).encode_with_specials(message.role +
      says: must never become a marker
