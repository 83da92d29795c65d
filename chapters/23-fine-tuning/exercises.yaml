- name: low_rank
  title: A thin correction
  minutes: 15
  points: 15
  files: [gradus/low_rank.cpp]
  tests: [LowRank]
  needs: []
  task: |
    Write what a LowRank computes, and the matrix that it stands for. gradus/lora.hpp has the
    shapes.
  hints:
    - Send x through A and then through B. Each is laid out as a Linear's weight is.
    - B A is matmul(b, a), of shape [out, in]. Both functions need the scale.
  mistakes:
    - what: leaves out the scale
      replace: scale * linear(x, a)
      with: linear(x, a)
      says: the scale is 3
    - what: makes the whole matrix for every input
      replace: frozen->forward(x) + linear(scale * linear(x, a), b)
      with: linear(x, numbers())
      says: may be dear to make
    - what: merges without the scale
      replace: scale * matmul(b, a)
      with: matmul(b, a)
      says: W + scale B A

- name: answers_alone
  title: Mark only the answers
  minutes: 25
  points: 20
  files: [gradus/example_of.cpp]
  tests: [AnswersAlone]
  needs: []
  task: |
    Turn a conversation into inputs and targets, as gradus/conversations.hpp describes. Chapter
    21's gradus/chat_format.hpp has the pieces of a turn.
  hints:
    - Build two rows of one length. One has every token, and the other only the model's own.
    - resize(tokens.size(), unmarked) brings the second row up to the length of the first.
    - The inputs are the first row less its last token, and the targets the second less its first.
  mistakes:
    - what: does not mark the end token
      replace: own.push_back(format.end_token);
      with: ""
      says: never learns to stop
    - what: does not slide the targets
      replace: "{own.begin() + 1, own.end()}"
      with: "{own.begin(), own.end() - 1}"
      says: slid by one
    - what: marks the opening too
      replace: |-
        format.opening("assistant"));
              own.resize(tokens.size(), unmarked);
      with: |-
        format.opening("assistant"));
              extend(own, format.opening("assistant"));
      says: The opening is not the model's to write

- name: accumulate
  title: A batch, one example at a time
  minutes: 10
  points: 10
  files: [gradus/accumulate.cpp]
  tests: [Accumulate]
  needs: []
  task: |
    Write accumulate_gradients, which gradus/tuning.hpp describes. loss_of gives the sum of an
    example's losses, and not their mean.
  hints:
    - Count the marked targets of all the examples first.
    - Divide each example's loss by that count, call backward on it, and add up the item()s.
  mistakes:
    - what: takes the mean of the examples' means
      replace: loss_of(example) / count
      with: loss_of(example) / (example.marked() * std::ssize(examples) + 0 * count)
      says: of all the examples together
    - what: divides only the number that it returns
      replace: share.backward();
      with: (share * count).backward();
      says: Divide before backward

- name: recompute
  title: Forget, and work it out again
  minutes: 15
  points: 15
  files: [gradus/recomputed.cpp]
  tests: [Recompute]
  needs: []
  task: |
    Write the gradient rule of recomputed: run the function again, and return the gradient of each
    of the inputs. Change no grad().
  hints:
    - Keep `const Scope recording = enable_grad();` alive while you run the function.
    - tensor(numbers, requires_grad) makes a leaf. Put it in inputs[0], and call the function on it.
    - grad({y}, inputs, {upstream}) returns one gradient for each input.
  mistakes:
    - what: leaves recording off
      replace: const Scope recording = enable_grad();
      with: ""
      says: Turn recording on
    - what: runs on x itself, with its history
      replace: inputs[0] = tensor(inputs[0].data(), requires_grad);
      with: ""
      says: Start from a new leaf
    - what: ignores the gradient from above
      replace: inputs, {upstream})
      with: inputs, {0 * upstream + 1})
      says: Use `upstream` as the seed
