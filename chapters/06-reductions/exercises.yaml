- name: plan_reduction
  title: The axis that disappears
  minutes: 20
  points: 20
  files: [gradus/plan_reduction.cpp]
  tests: [PlanReduction]
  needs: []
  task: |
    Write the bookkeeping that all reductions share, which gradus/plan_reduction.hpp describes.
    `axes.list` is a std::optional<Ints>: without a value it means every axis, and an empty list
    means none. wrap_axis(axis, ndim, op) counts a negative axis from the end, or throws.
  hints:
    - Start the flags all true if there is no list, and all false if there is. Wrap an axis before
      you look whether its flag is already set.
    - Each axis adds to `kept`, either 1 or its extent, and the same to `result` unless it is
      dropped. A reduced one also joins `axes`, and multiplies `count`.
    - as_rows permutes by the axes that are not in plan.axes, followed by those that are. Then it
      reshapes to numel(plan.result) rows of plan.count.
  mistakes:
    - what: takes an empty list for no list
      replace: "!axes.list.has_value()"
      with: axes.list.value_or(Ints()).empty()
      says: a list of no axes
    - what: drops every axis of extent 1
      replace: "!reduced[axis] || keep == keepdims"
      with: plan.kept.back() != 1 || keep == keepdims
      says: not all those of extent 1
    - what: reshapes into rows without moving the axes
      replace: x.permute(order).reshape
      with: x.reshape
      says: permute first

- name: keepdims_trap
  title: Mend a weather report
  minutes: 5
  points: 5
  files: [practice/rainfall.cpp]
  tests: [Rainfall]
  needs: [plan_reduction]
  task: |
    These functions were tried on twelve towns over twelve months, and none raised an error. Yet
    three of the four are wrong. practice/rainfall.hpp says what each should give: mend them.
  hints:
    - Take 2 towns and 3 months, and write down the shape on each side of every operator.
    - Shapes line up from the right, so [towns] is laid along the months. [towns, 1] is not.
    - Two reductions lack keepdims, and one has it and should not.
  bugs:
    - {replace: "rain.min(1, keepdims)", with: "rain.min(1)"}
    - {replace: "rain.max(1, keepdims)", with: "rain.max(1)"}
    - {replace: "rain.sum(1)", with: "rain.sum(1, keepdims)"}
  mistakes:
    - what: changes the axis instead of keeping it
      replace: rain.min(1, keepdims)
      with: rain.min(0)
      says: A town is a row
    - what: puts keepdims on every reduction
      replace: rain.max(1) / rain.sum(1)
      with: rain.max(1, keepdims) / rain.sum(1, keepdims)
      says: neither side keeps its axis
    - what: mends the function that was right
      replace: rain.sum(0)
      with: rain.sum(1, keepdims)
      says: A month is a column

- name: mean_and_variance
  title: The mean and the variance
  minutes: 10
  points: 10
  files: [gradus/sums.cpp]
  tests: [Sums]
  needs: [plan_reduction]
  task: |
    Write mean and var, which gradus/reduce.hpp describes. Put them together from sum and other
    Tensor ops, and their gradients will come for nothing.
  hints:
    - plan.count is how many elements go into each sum. x.to(dtype) converts a tensor.
    - var takes the mean off x itself, so that mean keeps its axes whatever the caller asked for.
    - Find distance = x - mean, sum its square with the caller's `keep`, and divide by
      std::max(plan.count - correction.amount, 0.0).
  mistakes:
    - what: divides by the number of all the elements
      replace: keep) / plan.count
      with: keep) / x.numel()
      says: mean of 8 elements, not 24
    - what: passes the caller's keep to the inner mean
      replace: mean(x, axes, keepdims)
      with: mean(x, axes, keep)
      says: needs keepdims
    - what: squares before subtracting
      replace: sum(distance * distance, axes, keep)
      with: (sum(x * x, axes, keep) - sum(x, axes, keep) * mean(x, axes, keep))
      says: digits cancel

- name: max_gradient
  title: The gradient of max
  minutes: 20
  points: 20
  files: [gradus/extremes.cpp]
  tests: [Extremes]
  needs: [plan_reduction]
  task: |
    Write the gradient rule that max and min share. Get one winner right first, then ties, then
    NaN and infinity. Use Tensor ops only, which chapter 05's gradus/tensor_ops.hpp lists.
  hints:
    - Comparing x with `best` broadcasts, and gives a tensor of bools that marks the winners.
    - You are not told the axes, but sum_to can count bools down to the shape of `best`.
    - Mark the NaNs too, with isnan and logical_or. Then let `where` choose between grad / count
      and 0, since 0 times an infinite gradient is NaN.
  mistakes:
    - what: gives every winner the whole gradient
      replace: grad / sum_to(won, best.shape())
      with: grad
      says: Divide by the number of winners
    - what: finds the winners with == alone
      replace: logical_or(x == best, isnan(x))
      with: x == best
      says: NaN is not equal to NaN
    - what: multiplies by a mask
      replace: where(won, grad / sum_to(won, best.shape()), 0)
      with: won * grad / sum_to(won, best.shape())
      says: Choose with where

- name: softmax
  title: A softmax that cannot overflow
  minutes: 15
  points: 15
  files: [gradus/softmax.cpp]
  tests: [Softmax]
  needs: [plan_reduction]
  task: |
    Write softmax and log_softmax from Tensor ops. The wrappers below them have seen to it that x
    is floating and not empty, and that `axis` is in range.
  hints:
    - Adding one number to all the scores of a row changes no probability. Which number makes
      every exp at most 1?
    - Take off the max along `axis`, of x.detach(). Every reduction here needs keepdims.
    - With z for the shifted scores, log(exp(z) / total) is z - log(total).
  mistakes:
    - what: does not shift the scores
      replace: exp(x - max(x.detach(), axis, keepdims))
      with: exp(x)
      says: Take the largest score off first
    - what: forgets keepdims
      replace: sum(weights, axis, keepdims)
      with: sum(weights, axis)
      says: a missing keepdims
    - what: takes the log of softmax
      replace: shifted - log(sum(exp(shifted), axis, keepdims))
      with: log(composed_softmax(shifted, axis))
      says: Cancel log against exp
    - what: adds the shift back before it subtracts
      replace: shifted - log(sum(exp(shifted), axis, keepdims))
      with: x - logsumexp(x, axis, keepdims)
      says: Subtract from the shifted scores

- name: wrong_slopes
  title: Mend three gradients that look right
  minutes: 15
  points: 15
  files: [practice/wrong_slopes.cpp]
  tests: [WrongSlopes]
  needs: [plan_reduction, mean_and_variance, max_gradient]
  task: |
    These four ops give the right numbers. Their author also tried sum(op(x)).backward() on a
    square matrix, and got exactly the right gradients. Yet three of the four gradients are wrong.
    practice/wrong_slopes.hpp says what each op should give: mend them, and leave the fourth alone.
  hints:
    - A sum sends back a gradient of all ones, and a square hides a wrong axis. Try a seed with a
      single 1 in it, or gradcheck on a [2, 3].
    - In each rule, write down the shape of grad, and ask where each of its elements must go. At
      each detach(), ask whether another value there would change the result.
    - One rule must move the gradient, and one must stand it in a column. A shift that is taken
      off and added back may be detached, but a scale may not.
  bugs:
    - {replace: "return mirrored(grad);", with: "return grad;"}
    - {replace: "grad.unsqueeze(1) * x", with: "grad * x"}
    - {replace: "x.std(1, keepdims)", with: "x.detach().std(1, keepdims)"}
  mistakes:
    - what: mirrors the gradient from top to bottom
      replace: return mirrored(grad);
      with: return grad[slice(none, none, -1)];
      says: Which element of x became the first of y?
    - what: makes grad and y agree by leaving both as rows
      replace: grad.unsqueeze(1) * x / y.unsqueeze(1)
      with: grad * x / y
      says: laid along that row
    - what: detaches the mean in place of the scale
      replace: x - x.mean(1, keepdims)
      with: x - x.detach().mean(1, keepdims)
      says: Detach neither
