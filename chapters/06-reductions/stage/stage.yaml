- name: sums
  title: Add up along an axis
  adds:
    - Tensor sum(Tensor x, int64_t axis, bool keepdims)
    - Tensor mean(Tensor x, int64_t axis, bool keepdims)
  hints:
    - An op that is made of Tensor ops needs no rule. Which two that you have would make a sum?
    - sum_to the shape with 1 in place of the axis. To drop the axis, reshape.
  mistakes:
    - what: divides by all the elements
      replace: constant(x.shape().at(axis))
      with: constant(count_of(x.shape()))
      says: that one axis
    - what: drops every axis of extent 1
      replace: shape.erase(shape.begin() + axis);
      with: std::erase(shape, axis - axis + 1);
      says: Only that axis goes

- name: max
  title: Find the largest
  adds:
    - Tensor max(Tensor x, int64_t axis, bool keepdims)
  hints:
    - It is sum_to with another operation, and another number to start from. This one needs a rule.
    - >-
      With the axis kept, x == best stretches to a mask of the winners. The rule is mask * grad /
      (the number of winners).
  mistakes:
    - what: starts from 0
      replace: "-INFINITY"
      with: "0"
      says: start from 0
    - what: gives every winner all of it
      replace: won * grad / sum_to(won, best.shape())
      with: won * grad
      says: share it out

- name: softmax
  title: Turn scores into chances
  adds:
    - Tensor softmax(Tensor x, int64_t axis)
    - Tensor log_softmax(Tensor x, int64_t axis)
  hints:
    - What happens to the chances if you take the same number off every score?
    - >-
      shifted = x - max(x, axis, true). Then log_softmax is shifted - log(sum(exp(shifted), axis,
      true)).
  mistakes:
    - what: takes nothing off the scores
      replace: x - max(x, axis, true).detach()
      with: x
      says: overflows
    - what: forgets keepdims
      replace: sum(exp(shifted), axis, true)
      with: sum(exp(shifted), axis, false)
      says: with keepdims
