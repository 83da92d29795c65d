- name: piece_sizes
  title: Where to cut
  minutes: 5
  points: 5
  files: [gradus/piece_sizes.cpp]
  tests: [PieceSizes]
  needs: []
  task: |
    split(x, 3) cuts an axis of extent 7 into pieces of [3, 3, 1]. Work out that list.
  hints:
    - Ints works like std::vector. Division gives the number of full pieces, and % what is left.
    - Add the remainder as a last piece unless it is 0. An extent of 0 is the one exception.
  mistakes:
    - what: always adds the remainder
      replace: "if (extent % size != 0 || extent == 0) "
      with: ""
      says: leaves nothing over
    - what: gives an empty axis no piece
      replace: " || extent == 0"
      with: ""
      says: cat needs a piece

- name: cat_and_split
  title: Joining and cutting
  minutes: 20
  points: 20
  files: [gradus/cat.cpp, gradus/split.cpp]
  tests: [Cat, Split, SplitGradient]
  needs: [piece_sizes]
  task: |
    Write cat, in cat.cpp, and split, in split.cpp. The arguments are already checked. The rule of
    cat is the next exercise, but that of split is part of this one. It reads no numbers of the
    input, so it may not keep them alive by capturing them.
  hints:
    - Both walk along the axis with a running start, and work on Arrays. array.narrow(axis, start,
      count) is a view of one stretch, and assign_(view, source) writes into it.
    - split only moves numbers, so its rule moves each gradient back. Which op puts pieces together
      again?
    - split's rule cats the grads along `axis`. It runs later, so its lambda captures with [=].
  mistakes:
    - what: starts each piece at the size of the last one
      file: gradus/split.cpp
      replace: start += size;
      with: start = size;
      says: Each piece starts where all those before it end
    - what: returns the joined numbers without their history
      file: gradus/cat.cpp
      replace: return detail::record_cat(whole, pieces, axis);
      with: return whole;
      says: Return what detail::record_cat makes of it
    - what: copies the pieces
      file: gradus/split.cpp
      replace: narrow(axis, start, size)
      with: narrow(axis, start, size).copy()
      says: Nothing is copied
    - what: records each piece as a narrow of its own
      file: gradus/split.cpp
      replace: std::vector<Array> pieces;
      with: Tensors pieces;
      and:
        - file: gradus/split.cpp
          replace: x.data().narrow
          with: x.narrow
        - file: gradus/split.cpp
          replace: return record_many(
          with: return pieces; //
      says: use record_many

- name: cat_rule
  title: Each other's gradient
  minutes: 10
  points: 10
  files: [gradus/cat_rule.cpp]
  tests: [CatRule]
  needs: [cat_and_split]
  task: |
    Give cat its gradient, with the form of record that takes all the inputs and one JointRule.
    `whole` already holds the pieces end to end, and `axis` is not negative.
    The rule reads no numbers of the pieces, so it may not keep them alive by capturing them.
  hints:
    - cat only moves numbers, so its rule moves each gradient back. Which op cuts a tensor into
      stretches of given sizes?
    - Gather the extents of the pieces along `axis` in an Ints, before you write the lambda.
    - The rule splits grad by those sizes, along `axis`. It runs later, so it captures with [=].
  mistakes:
    - what: cuts the gradient along axis 0
      replace: split(grad, sizes, axis)
      with: split(grad, sizes)
      says: Does the rule pass `axis` on?
    - what: keeps the pieces alive for the sake of their sizes
      replace: "{ return split(grad, sizes, axis); }"
      with: |-
        {
          Ints extents;
          for (const Tensor& piece : pieces) extents.push_back(piece.size(axis));
          return split(grad, extents, axis);
        }
      says: Capture only their sizes

- name: stack_and_unbind
  title: One axis more, one axis fewer
  minutes: 10
  points: 10
  files: [gradus/stack.cpp]
  tests: [Stack]
  needs: [cat_and_split, cat_rule]
  task: |
    Write stack and unbind from cat, split and the views of a Tensor. Record nothing yourself.
    Backward through n views must cost about as much as x is large, and not n times that.
  hints:
    - unsqueeze(axis) adds an axis of extent 1, and squeeze(axis) drops one.
    - stack is cat of the unsqueezed pieces. unbind is split into pieces of extent 1, squeezed.
    - Ints(n, 1) is a list of n ones. For an empty axis that is no pieces, as unbind wants.
  mistakes:
    - what: joins without adding the axis
      replace: piece.unsqueeze(axis)
      with: piece
      says: needs a new axis first
    - what: squeezes every axis of extent 1
      replace: piece.squeeze(axis)
      with: piece.squeeze()
      says: Drop that one axis
    - what: forgets that an empty axis is split into one piece
      replace: Ints(x.size(axis), 1)
      with: "1"
      says: split(x, 1) gives it one
    - what: narrows in a loop
      replace: Tensors pieces = split(x, Ints(x.size(axis), 1), axis);
      with: |-
        Tensors pieces;
        for (int64_t i = 0; i < x.size(axis); ++i) pieces.push_back(x.narrow(axis, i, 1));
      says: with one split

- name: rearrange
  title: Three ops with no rule
  minutes: 25
  points: 25
  files: [practice/rearrange.cpp]
  tests: [Rearrange]
  needs: [cat_and_split, cat_rule, stack_and_unbind]
  task: |
    Write roll, interleave and contexts_of, which practice/rearrange.hpp describes. Use this
    chapter's ops and the views of a Tensor, and you will not have to write a gradient.
  hints:
    - Do each on paper with four numbers. For interleave, write a and b as two columns, and read
      the result row after row.
    - For roll, first bring the shift between 0 and the extent. Column i of the contexts is n + 1
      elements of the padded row, starting at i.
    - roll splits into {extent - shift, shift}. interleave stacks along axis + 1 and flattens that
      axis with the one before. contexts_of stacks its columns along axis 1.
  mistakes:
    - what: trusts % with a negative shift
      replace: (shift % extent + extent) % extent
      with: shift % extent
      says: -1 % 4 is -1
    - what: stacks in front of the axis
      replace: stack({a, b}, axis + 1)
      with: stack({a, b}, axis)
      says: must change faster
    - what: pads with floating zeros
      replace: zeros({width}, symbols.dtype())
      with: zeros({width})
      says: cat promotes
