- name: warm_up_and_cosine
  title: A schedule for the rate
  minutes: 5
  points: 5
  files: [gradus/schedule.cpp]
  tests: [Schedules]
  needs: []
  task: |
    Write the schedule that gradus/schedule.hpp describes. std::numbers::pi is at hand.
  hints:
    - Deal with the warm-up, a total of 0 and the steps from `total` on, and only then the fall.
    - In the fall, find how far along it is, from 0 at `warmup` to 1 at `total`, as a double.
    - (1 + cos(pi * progress)) / 2 goes from 1 to 0. Squeeze that between 1 and the floor.
  mistakes:
    - what: divides integers
      replace: static_cast<double>(step + 1) / warmup
      with: (step + 1) / warmup
      says: one integer divided by another
    - what: measures the fall from step 0
      replace: static_cast<double>(step - warmup) / (total - warmup)
      with: static_cast<double>(step) / total
      says: begins where the warm-up ends
    - what: lets the cosine go on
      replace: step >= total
      with: step == total
      says: rises again

- name: fit_and_judge
  title: Mend a training loop
  minutes: 10
  points: 10
  files: [practice/fit_and_judge.cpp]
  tests: [FitAndJudge]
  needs: []
  task: |
    This loop runs, and its loss even falls for a while. It has four faults, none of which raises
    an error. practice/fit_and_judge.hpp says what the two functions should do: mend them.
  hints:
    - What is in a weight's grad() when the second batch begins?
    - Each function must put the model in its own mode, whatever the other left it in.
    - A mean of the batches' means gives a short batch too much say. Weigh each by its size.
  bugs:
    - {replace: "  model.train();\n", with: ""}
    - {replace: "    optimizer.zero_grad();\n", with: ""}
    - {replace: "  model.eval();\n", with: ""}
    - {replace: ".item() * batch.size()", with: ".item()"}
    - {replace: "total / data.size()", with: "total / batches.size()"}
  mistakes:
    - what: clears the gradients just before the step
      replace: loss.free_graph();
      with: optimizer.zero_grad();
      says: step() needs them
    - what: weighs every batch as a full one
      replace: "* batch.size()"
      with: "* batch_size"
      says: the last batch may be short
    - what: evens out the batches by making only one
      replace: data.in_order(batch_size)
      with: data.in_order(data.size())
      says: might not fit in memory

- name: shuffled_batches
  title: Shuffle and deal
  minutes: 15
  points: 15
  files: [gradus/shuffle.cpp]
  tests: [Shuffling]
  needs: []
  task: |
    Write a fair shuffle, and then the function that finds the batch for any step.
    gradus/dataset.hpp describes both. generator.integer(low, high) never gives `high`.
  hints:
    - Fill the places from the left. Place i gets any one of the numbers from place i on.
    - Dividing the step by per_epoch() gives the epoch, and the remainder the batch within it.
    - A slice that runs past the end stops there. Give that slice of order_ to data_.select.
  mistakes:
    - what: swaps with any place at all
      replace: generator.integer(i, n)
      with: generator.integer(0, n)
      says: not yet filled
    - what: never lets a number stay where it is
      replace: generator.integer(i, n)
      with: generator.integer(std::min(i + 1, n - 1), n)
      says: stay where it is
    - what: shuffles only once
      replace: epoch != epoch_
      with: epoch_ < 0
      says: Shuffle again
    - what: shuffles again at every step
      replace: epoch_ = epoch;
      with: ""
      says: note its epoch in epoch_

- name: momentum
  title: Gradient descent with momentum
  minutes: 15
  points: 15
  files: [gradus/sgd.cpp]
  tests: [Momentum]
  needs: []
  task: |
    Write one step of SGD for one weight. SGDOptions, in gradus/optimizer.hpp, describes each
    setting. Use the lr and weight_decay that you are given, and the rest from options_.
  hints:
    - Get a plain step right first. Then work out a direction in stages, and step along it once.
    - memory["momentum_buffer"] is a Tensor& that lasts from step to step. Ask if it is defined().
    - The first velocity is a copy() of the direction. Later ones are momentum * velocity +
      direction. Nesterov's follows direction + momentum * velocity.
  mistakes:
    - what: updates a copy of the handle
      replace: Tensor& velocity
      with: Tensor velocity
      says: kept in `memory`
    - what: takes a running mean and not a sum
      replace: options_.momentum * velocity + direction
      with: options_.momentum * velocity + (1 - options_.momentum) * direction
      says: goes in whole
    - what: lets the velocity share the gradient's numbers
      replace: direction.copy()
      with: direction
      says: Keep a copy()
    - what: takes the rate from the options
      replace: weight - lr * direction
      with: weight - options_.lr * direction
      says: Use the arguments lr and weight_decay

- name: adam
  title: One step of Adam
  minutes: 20
  points: 20
  files: [gradus/adam.cpp]
  tests: [AdamSteps]
  needs: []
  task: |
    Write the step that Adam and AdamW share, on the arrays of an AdamStep, which
    gradus/optimizer.hpp describes. assign_(target, source) overwrites an array.
  hints:
    - Three arrays change. Update the two running means first, and then the weight.
    - The corrected means are only for this step. What you store in s.m and s.v is uncorrected.
    - The new weight is weight * (1 - lr * weight_decay) - lr * mean / (sqrt(mean_square) + eps).
  mistakes:
    - what: leaves out the correction
      replace: s.v / (1 - std::pow(s.beta2, s.t))
      with: s.v
      says: by 1 - beta^t
    - what: adds eps before the correction
      replace: sqrt(mean_square) + s.eps
      with: sqrt(mean_square) + s.eps / std::sqrt(1 - std::pow(s.beta2, s.t))
      says: Add eps last
    - what: decays without the rate
      replace: s.lr * s.weight_decay
      with: s.weight_decay
      says: loses lr * weight_decay
