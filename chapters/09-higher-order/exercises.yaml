- name: jacobian
  title: One row at a time
  minutes: 15
  points: 15
  files: [gradus/jacobian.cpp]
  tests: [Jacobian]
  needs: []
  task: |
    Finish jacobian. The forward pass is done, and `shape` is the shape of the answer.
    detail::gradients(y, seed, {input}, recorded)[0] is the gradient of sum(seed * y).
  hints:
    - Which seed makes sum(seed * y) equal to one element of y? It needs the shape of y.
    - Make one backward pass for each element of y, row after row, and keep the results in a
      Tensors. Join them with a recorded op, so that they keep any history.
    - A row of eye(y.numel()), reshaped to y.shape(), is a seed. stack the gradients, and reshape.
  mistakes:
    - what: puts the gradients in columns
      replace: stack(rows)
      with: stack(rows, -1)
      says: Row i is the gradient of output i
    - what: never records the backward passes
      replace: "{input}, recorded)[0]"
      with: "{input}, CreateGraph::no)[0]"
      says: Is `recorded` passed on?

- name: hessian
  title: Two lines
  minutes: 5
  points: 5
  files: [gradus/hessian.cpp]
  tests: [Hessian]
  needs: [jacobian]
  task: |
    Write hessian and hvp. detail::gradient_of(f) is the UnaryFunction that gives the gradient of f.
  hints:
    - The Hessian of f is the Jacobian of another function. Which?
    - A Hessian is symmetric, so v times it equals it times v. Which function multiplies v by a
      Jacobian in one backward pass? Pass `recorded` on in both.
  mistakes:
    - what: takes the Jacobian of f itself
      replace: jacobian(detail::gradient_of(f), x
      with: jacobian(f, x
      says: the Jacobian of the gradient
    - what: makes the whole matrix
      replace: vjp(detail::gradient_of(f), x, v, recorded)
      with: matmul(hessian(f, x, recorded), v)
      and:
        - replace: "#include <gradus/derivatives.hpp>"
          with: "#include <gradus/higher_order.hpp>"
      says: Do not make the matrix

- name: newton
  title: Taylor and Newton
  minutes: 20
  points: 20
  files: [practice/newton.cpp]
  tests: [Newton]
  needs: []
  task: |
    Write taylor and newton, which practice/newton.hpp describes, with grad.
  hints:
    - tensor(at, float64, requires_grad) makes the leaf. A derivative can be differentiated again
      only if it was found with create_graph.
    - The second derivative of x * x is 2, which was not computed from x, so it does not
      requires_grad() and grad refuses it. Every derivative after such a one is 0.
    - In newton, keep the position in a double. At each step make a leaf of it, and take grad of
      f, with create_graph, and then grad of that.
  mistakes:
    - what: leaves out the factorial
      replace: grad(term, x, create_graph) / k
      with: grad(term, x, create_graph)
      says: over k!
    - what: differentiates a constant
      replace: "term.requires_grad() ? grad(term, x, create_graph) / k : term * 0"
      with: grad(term, x, create_graph) / k
      says: grad refuses a constant
    - what: multiplies by the curvature
      replace: slope.item() / grad
      with: slope.item() * grad
      says: Divide the slope by the curvature
    - what: keeps the factorial in an integer
      replace: grad(term, x, create_graph) / k
      with: grad(term, x, create_graph)
      and:
        - replace: coefficients.push_back(term.item());
          with: |-
            int64_t factorial = 1;
            for (int i = 2; i <= k; ++i) factorial *= i;
            coefficients.push_back(term.item() / factorial);
      says: An int holds 12! at most

- name: jvp
  title: Forwards, by going backwards twice
  minutes: 25
  points: 25
  files: [gradus/products.cpp]
  tests: [Jvp]
  needs: []
  task: |
    Finish jvp. A backward pass multiplies a vector by the Jacobian J from the left, as vjp shows.
    Get the product from the right, J v, out of two of them.
  hints:
    - A backward pass with the seed u gives u J. Think of that as a function of u. What is its
      Jacobian, and what does a backward pass through it do to the seed v?
    - u must be a leaf that requires a gradient, with the shape and dtype of y. Its numbers do not
      matter. The first pass must always be recorded, or the second has nothing to walk.
    - First go from y, with the seed u, to `input`, under create_graph. Then go from that result,
      with the seed v, to u, under `recorded`.
  mistakes:
    - what: records the first pass only on request
      replace: "{input}, create_graph)"
      with: "{input}, recorded)"
      says: the first pass was not recorded
    - what: always records the second pass
      replace: "{u}, recorded)"
      with: "{u}, create_graph)"
      says: Only the first pass is always recorded
    - what: makes the leaf in the default dtype
      replace: ones(y.shape(), y.dtype())
      with: ones(y.shape())
      says: the dtype of y
