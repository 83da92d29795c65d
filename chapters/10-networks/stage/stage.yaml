- name: activations
  title: Bend and rescale
  adds:
    - Tensor relu(Tensor x)
    - Tensor layer_norm(Tensor x)
  hints:
    - >-
      relu needs a rule, or a mask to multiply by. layer_norm can be made of ops that you have, but
      for the root.
    - Add a sqrt, whose slope is 1 / (2 y). Or note that 1 / sqrt(v) is exp(-log(v) / 2).
  mistakes:
    - what: leaves out epsilon
      replace: variance + constant(1e-5)
      with: variance
      says: "1e-5"
    - what: detaches the variance
      replace: log(variance +
      with: log(variance.detach() +
      says: part of the graph

- name: cross_entropy
  title: Say how wrong a guess is
  adds:
    - Tensor cross_entropy(Tensor logits, Ints targets)
  hints:
    - >-
      Start from log_softmax along axis 1. You want one element of each row, without leaving the
      graph.
    - Multiply by an array that is -1 / N at each target and 0 elsewhere, and sum it all.
  mistakes:
    - what: sums the rows
      replace: "-1.0 / std::ssize(targets)"
      with: "-1.0"
      says: not the sum

- name: linear
  title: Own some weights
  adds:
    - void assign(Tensor leaf, Array values)
    - Linear::Linear(int64_t inputs, int64_t outputs, std::mt19937& random)
    - Tensor Linear::operator()(Tensor x)
    - std::vector<Tensor> Linear::parameters()
  hints:
    - matmul takes two matrices. What can you do with the leading axes of x?
    - >-
      Reshape x to [everything else, inputs], and the result back. std::normal_distribution<double>
      bell(0, deviation) gives a number for each bell(random).
  mistakes:
    - what: starts the weights too large
      replace: "1 / std::sqrt(inputs)"
      with: "1"
      says: "1 / sqrt(inputs)"
    - what: assigns to a new leaf
      replace: leaf.node()->data = values;
      with: |-
        Tensor copy = leaf;
          copy = Tensor(values);
      says: not one handle
