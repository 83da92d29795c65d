- name: vector_dot
  title: A dot product in lanes
  minutes: 15
  points: 15
  files: [practice/vector_dot.cpp]
  tests: [VectorDot]
  needs: []
  task: |
    Write the dot product that practice/vector_dot.hpp describes, with the tools in <simd/vec.hpp>:
    Floats, lanes<float>, load, for_each_vector and across. Give across a lambda of your own
    that adds two `auto` arguments, since it is called on vectors of several widths.
  hints:
    - Start with one vector of totals and for_each_vector. Then only one test is left to pass.
    - load(a + i, n) reads n floats and makes the other lanes 0, which adds nothing to a total.
    - Keep Floats totals[4] = {}, and step by 4 * lanes<float> while that many are left. Finish
      with for_each_vector, and add the four totals together before you call across<float>.
  mistakes:
    - what: loads a whole vector for the tail
      replace: load(a + done + i, n) * load(b + done + i, n)
      with: load(a + done + i) * load(b + done + i + 0 * n)
      says: past the end
    - what: leaves out the tail
      replace: for_each_vector<float>(count - done,
      with: for_each_vector<float>((count - done) / width * width,
      says: do not fill a vector
    - what: adds everything to one vector
      replace: totals[k] +=
      with: totals[0] +=
      says: four vectors of totals
    - what: gives the totals no first value
      replace: "Floats totals[4] = {};"
      with: "Floats totals[4];"
      says: Do all the totals start at 0

- name: vector_exp2
  title: Two to the power of a vector
  minutes: 20
  points: 20
  files: [practice/vector_exp2.cpp]
  tests: [VectorExp2]
  needs: []
  task: |
    Write 2^x from arithmetic alone, in the four steps that practice/vector_exp2.hpp describes.
    bit_cast keeps the bits of a vector, and __builtin_convertvector(v, Floats) keeps its values.
  hints:
    - Converting to Bits rounds towards 0. To round to the nearest, add 0x1.8p23f, which leaves
      no bits for a fraction, and see by how much the bits of that constant have grown.
    - The series is 1 + r (1 + r/2 (1 + r/3 (...))). Work from the inside out, starting at r/7.
    - "Every comparison with NaN is false, so `x < -127 ? -127 : x` lets it through, as it should."
  mistakes:
    - what: rounds towards zero
      replace: bit_cast<Bits>(x + rounder) - bit_cast<Bits>(rounder)
      with: __builtin_convertvector(x + 0 * rounder, Bits)
      says: towards 0
    - what: takes too few terms
      replace: int k = 7
      with: int k = 5
      says: more terms
    - what: lets a large x overflow the exponent
      replace: "  x = x > 128 ? 128 : x;\n"
      with: ""
      says: only 8 bits
    - what: clamps NaN away
      replace: "x < -127 ? -127 : x"
      with: "x > -127 ? x : -127"
      says: comparison with NaN

- name: fused_rms_norm
  title: A whole norm in one kernel
  minutes: 15
  points: 15
  files: [practice/fused_rms_norm.cpp]
  tests: [FusedRmsNorm]
  needs: []
  task: |
    Made of ops, an RMS norm allocates three arrays as large as its input. Write the kernel that
    practice/fused_rms_norm.hpp describes, which allocates none, with the tools in <simd/vec.hpp>.
  hints:
    - All that the second pass needs from the first is one number.
    - for_each_vector<float>(count, body) calls body(i, n). Give that n to every load and store.
    - Add the squares to one vector, fold it with across<float>, and take 1 / sqrt(mean + eps).
      A vector times a float multiplies every lane.
  mistakes:
    - what: stores a whole vector for the tail
      replace: load(weight + i, n), n);
      with: load(weight + i, n));
      says: written past the end
    - what: adds eps after the root
      replace: static_cast<float>(count) + eps)
      with: static_cast<float>(count)) + eps
      says: under the root
    - what: works on a copy of the row
      replace: "  Floats squares = {};\n"
      with: "  const std::vector<float> row(x, x + count);\n  x = row.data();\n  Floats squares = {};\n"
      says: no temporary

- name: buffer_stock
  title: Keep buffers for the next array
  minutes: 15
  points: 15
  files: [gradus/buffer_stock.cpp]
  tests: [BufferStock]
  needs: []
  task: |
    Write the size classes and the stock of idle buffers that gradus/buffer_stock.hpp describes.
    A Memory is a shared pointer, so a buffer is freed when the last handle to it goes.
  hints:
    - Sizes above 64 and up to 128 go in steps of 8, those up to 256 in steps of 16, and so on.
    - shelves_[size] makes an empty shelf if there is none. Use it as a stack.
    - idle_bytes_ changes when you take a buffer, when you keep one, and when you clear the shelves.
  mistakes:
    - what: moves an exact size up a class
      replace: (size + step - 1) / step
      with: (size + step) / step
      says: already a class
    - what: leaves the buffer on its shelf
      replace: "  Memory buffer = std::move(shelf.back());\n  shelf.pop_back();\n"
      with: "  Memory buffer = shelf.back();\n"
      says: off its shelf
    - what: forgets the count when it clears the shelves
      replace: "    idle_bytes_ = 0;\n"
      with: ""
      says: starts again from 0
