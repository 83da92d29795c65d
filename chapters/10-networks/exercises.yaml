- name: dropout
  title: Dropout
  minutes: 10
  points: 10
  files: [gradus/dropout.cpp]
  tests: [Dropping]
  needs: []
  task: |
    Write dropout, which gradus/functional.hpp describes, from Tensor ops. It needs no gradient
    rule. rand(shape) gives numbers from 0 up to, but not including, 1.
  hints:
    - How often is a number from rand below p?
    - If a share 1 - p of the elements survive, what must each be multiplied by?
    - Use where(rand(x.shape()) < p, 0, x * scale), and see that scale is finite when p is 1.
  mistakes:
    - what: takes p for the chance of being kept
      replace: x.device()) < p
      with: x.device()) > p
      says: chance of being dropped
    - what: does not scale the survivors
      replace: "p < 1 ? 1 / (1 - p) : 0"
      with: "1"
      says: must count four times
    - what: divides by 0 when p is 1
      replace: "p < 1 ? 1 / (1 - p) : 0"
      with: 1 / (1 - p)
      says: is infinite here

- name: layer_norm
  title: Layer norm
  minutes: 10
  points: 10
  files: [gradus/layer_norm.cpp]
  tests: [Normalising]
  needs: []
  task: |
    Write the heart of layer_norm, which gradus/functional.hpp describes, from Tensor ops. The
    wrapper below it has made x a matrix of floats [N, D], and the weight and the bias [D].
  hints:
    - Each row is one example, and has a mean and a variance of its own. Both meet x again.
    - The variance here is the plain mean of the squared distances from the mean.
    - Divide the centred rows by sqrt(variance + eps). Ask defined() before using weight or bias.
  mistakes:
    - what: uses var, which divides by n - 1
      replace: mean(centred * centred, 1, keepdims)
      with: var(x, 1, keepdims)
      says: divides by n
    - what: adds eps outside the root
      replace: sqrt(mean(centred * centred, 1, keepdims) + eps)
      with: (sqrt(mean(centred * centred, 1, keepdims)) + eps)
      says: under the root
    - what: forgets keepdims
      replace: x.mean(1, keepdims)
      with: x.mean(1)
      says: with keepdims

- name: named_parameters
  title: Find every weight
  minutes: 20
  points: 20
  files: [gradus/parameters.cpp]
  tests: [Parameters]
  needs: []
  task: |
    Write the walk that finds every tensor in a tree of modules, and then the list of weights that
    is made from it. gradus/module.hpp has Entry, Child and is_same.
  hints:
    - A child can list what is inside it, if it is told what to put in front of each name.
    - Call child.module->entries(prefix + child.name + "."), and append what it returns.
    - In named_parameters, skip an entry if it is a buffer, or is_same as one that you have kept.
  mistakes:
    - what: drops the prefix on the way down
      replace: prefix + child.name + "."
      with: child.name + "."
      says: Pass the prefix on
    - what: lists a tied weight twice
      replace: is_same(earlier.second, entry.tensor)
      with: earlier.first == entry.name
      says: would be updated twice
    - what: trains the buffers too
      replace: entry.is_parameter && std::none_of
      with: std::none_of
      says: Look at is_parameter

- name: side_road
  title: Mend a forgetful module
  minutes: 5
  points: 5
  files: [practice/side_road.cpp]
  tests: [SideRoad]
  needs: [dropout, named_parameters]
  task: |
    This module gives results of the right shape, and a network of them even learns a little. But
    it has lost track of three of its parts. Register them, under the names that they have.
  hints:
    - A module knows only of what went through register_parameter or register_module.
    - "`up` is right. The layer that is not a weight needs registering too, or eval() misses it."
    - Make `gain`, `drop` and `down` references, each to what a register_ function returns.
  bugs:
    - replace: Tensor& gain = register_parameter("gain", ones({width}));
      with: Tensor gain = tensor(ones({width}), requires_grad);
    - replace: nn::Dropout& drop = register_module("drop", nn::Dropout(0.5));
      with: nn::Dropout drop = nn::Dropout(0.5);
    - replace: nn::Linear& down = register_module("down", nn::Linear(4 * width, width));
      with: nn::Linear down = nn::Linear(4 * width, width);
  mistakes:
    - what: registers the gain as a buffer
      replace: register_parameter("gain"
      with: register_buffer("gain"
      says: Only register_parameter
    - what: calls the function dropout, which knows nothing of modes
      replace: drop(relu(up(x)))
      with: dropout(relu(up(x)))
      says: eval() reaches only

- name: cross_entropy
  title: Cross-entropy, with targets to ignore
  minutes: 25
  points: 25
  files: [gradus/cross_entropy.cpp]
  tests: [CrossEntropy]
  needs: []
  task: |
    Write the loss of each row, and then the function that ignores some rows and reduces the rest.
    gradus/losses.hpp describes both. Use no loop over the rows.
  hints:
    - x[{rows, columns}], with two arrays of indices, picks one element for each pair.
    - The slot cannot take a class of -100. Lend those rows a class that exists, and throw their
      losses away afterwards.
    - With wanted = classes != ignore_index, use `where` once on the classes and once on the
      losses. The mean divides by sum(wanted).
  mistakes:
    - what: counts the ignored targets in the mean
      replace: losses.sum() / sum(wanted)
      with: losses.mean()
      says: targets that are not ignored
    - what: takes the log of softmax
      replace: -log_softmax(logits)[
      with: -log(softmax(logits))[
      says: Use log_softmax
    - what: multiplies by a mask
      replace: where(wanted, slots::cross_entropy(rows, where(wanted, classes, 0)), 0)
      with: slots::cross_entropy(rows, where(wanted, classes, 0)) * Tensor(wanted)
      says: Choose with where
    - what: picks the right class with a one-hot row
      replace: "-log_softmax(logits)[{arange(classes.numel()), classes}]"
      with: "-(log_softmax(logits) * one_hot(classes, logits.size(1))).sum(1)"
      says: Pick the right class by indexing
