- name: arithmetic
  title: Combine two arrays
  adds:
    - Array operator+(Array a, Array b)
    - Array operator-(Array a, Array b)
    - Array operator*(Array a, Array b)
    - Array operator/(Array a, Array b)
  hints:
    - The four differ in one character. Write the rest once, as a function that takes a lambda.
    - >-
      Stretch both with broadcast_to. Their to_vector()s then have the same length and the same
      order.
  mistakes:
    - what: stretches only the second operand
      replace: const Ints shape = broadcast_shapes(a.shape(), b.shape());
      with: const Ints shape = a.shape();
      says: only stretch
    - what: writes into its first operand
      replace: const Array result(broadcast_to(a, shape).to_vector(), shape);
      with: const Array result = broadcast_to(a, shape);
      says: a is still

- name: maths
  title: Apply a function to each element
  adds:
    - Array exp(Array a)
    - Array log(Array a)
    - Array tanh(Array a)
  hints:
    - This is the last step again, with one operand.
    - >-
      Inside namespace mine, your exp hides the one for doubles. Call that as std::exp, from a
      lambda.
  mistakes:
    - what: builds tanh from exp
      replace: return std::tanh(x);
      with: return (std::exp(2 * x) - 1) / (std::exp(2 * x) + 1);
      says: overflows

- name: matmul
  title: Multiply matrices
  adds:
    - Array matmul(Array a, Array b)
  hints:
    - Three loops. Element [i, j] is the sum over k of a[i, k] * b[k, j].
    - >-
      Training will spend its time here. Take both operands out with to_vector(), and loop over i,
      then k, then j, so that the innermost loop walks along memory.
  mistakes:
    - what: overwrites the sum
      replace: product[i * columns + j] += factor
      with: product[i * columns + j] = factor
      says: sum over k

- name: sum_to
  title: Undo broadcasting
  adds:
    - Array sum_to(Array array, Ints shape)
  hints:
    - Which total does the element at [i, j] belong to? The one that broadcasting would put there.
    - >-
      Make zeros of the small shape, and broadcast_to the large one. Then add each element into that
      view, at its own index.
  mistakes:
    - what: keeps only the last term
      replace: a.shape()), a, std::plus());
      with: a.shape()), a, [](double, double x) { return x; });
      says: adds to the total
