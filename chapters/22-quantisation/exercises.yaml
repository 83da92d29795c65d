- name: round_bfloat16
  title: Keep the upper half
  minutes: 10
  points: 10
  files: [gradus/to_bfloat16.cpp]
  tests: [ToBfloat16]
  needs: []
  task: |
    Write to_bfloat16, which gradus/halves.hpp describes. Work on the float's bits as a whole
    number: a larger size always has larger bits.
  hints:
    - The lower 16 bits are a fraction of a step, and 0x8000 is exactly half of one.
    - Adding 0x7FFF before you shift carries whenever they are more than half.
    - To carry at exactly half too, add 1 more. Do that only if the last bit that you keep is 1.
  mistakes:
    - what: cuts the bits off
      replace: bits + 0x7FFF + odd
      with: bits + 0 * odd
      says: Add about half a step first
    - what: always rounds a half up
      replace: 0x7FFF + odd
      with: 0x8000 + 0 * odd
      says: whose last bit is 0

- name: eight_bits
  title: A block of 8-bit weights
  minutes: 15
  points: 10
  files: [gradus/block8.cpp]
  tests: [EightBits]
  needs: []
  task: |
    Pack 32 weights into a Block8, and unpack them, as gradus/weight_blocks.hpp describes.
  hints:
    - Find the largest std::abs of any weight. That weight becomes 127 or -127.
    - A weight's steps are std::round(weight / scale). Look out for a scale of 0.
  mistakes:
    - what: takes the largest weight and not the largest size
      replace: std::abs(weight)
      with: weight
      says: may be that of a negative weight
    - what: converts without rounding
      replace: std::round(weights[i] / largest * 127)
      with: weights[i] / largest * 127
      says: Round to the nearest step
    - what: multiplies by the bits of the scale
      replace: from_float16(block.scale)
      with: block.scale
      says: the bits of a float16

- name: four_bits
  title: Two weights in a byte
  minutes: 25
  points: 20
  files: [gradus/block4.cpp]
  tests: [FourBits]
  needs: []
  task: |
    Find each weight's nearest level, pack the levels' numbers into a Block4, and unpack them, as
    gradus/weight_blocks.hpp describes.
  hints:
    - The levels are in order, and the boundary between two is half way from one to the other.
    - low | (high << 4) makes a byte. byte & 15 and byte >> 4 take it apart.
  mistakes:
    - what: takes the level above and not the nearest
      replace: (levels[level - 1] + levels[level]) / 2.0f
      with: levels[level - 1]
      says: is half way
    - what: puts neighbours in a byte
      replace: numbers[i] | (numbers[i + 16] << 4)
      with: numbers[2 * i] | (numbers[2 * i + 1] << 4)
      says: Weight 16 is number 10
    - what: takes the four bits for the number itself
      replace: levels[block.pairs[i] & 15]
      with: ((block.pairs[i] & 15) - 8)
      says: look them up

- name: fit_scale
  title: The scale that fits best
  minutes: 15
  points: 15
  files: [gradus/fit_scale.cpp]
  tests: [FitScale]
  needs: []
  task: |
    Write fit_scale, which gradus/weight_blocks.hpp describes. It is a line of calculus, and needs
    no search.
  hints:
    - The slope of w² (w - s q)² with respect to s is -2 w² q (w - s q). Set the sum of those to 0.
    - s is the sum of w³ q over the sum of w² q², unless that is 0.
  mistakes:
    - what: gives every weight the same say
      replace: above += w * w * w * q;
      with: above += w * q;
      and:
        - file: gradus/fit_scale.cpp
          replace: below += w * w * q * q;
          with: below += q * q;
      says: four times as hard
    - what: reports the error without its weighting
      replace: weights[i] * (weights[i] - fit.scale
      with: (weights[i] - fit.scale
      says: The error is weighted too
    - what: divides by 0
      replace: "below > 0 ? above / below : 0"
      with: above / below
      says: 0 / 0 is NaN

- name: block_dot
  title: Multiply without unpacking
  minutes: 10
  points: 10
  files: [gradus/block_dot.cpp]
  tests: [BlockDot]
  needs: []
  task: |
    Write both forms of block_dot, which gradus/weight_blocks.hpp describes.
  hints:
    - Add up the whole numbers times x, and multiply the total by from_float16(block.scale).
    - Byte i of a Block4 goes with x[i] and x[i + 16].
  mistakes:
    - what: forgets the scale
      replace: |-
        block.steps[i] * x[i];
          return from_float16(block.scale) * sum;
      with: |-
        block.steps[i] * x[i];
          return sum;
      says: the scale is 0.5
    - what: pairs the high half with the next number
      replace: x[i + 16]
      with: x[i + 1]
      says: belongs with x[i + 16]
