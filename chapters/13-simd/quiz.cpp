// Pencil questions on vectors, rounding and buffers.
#include <demo/quiz.hpp>
#include <gradus/buffer_stock.hpp>
#include <simd/maths.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question turns() {
  const int64_t count = 4 * pick(5, 30) + pick(1, 3);
  int64_t calls = 0, last = 0;
  simd::for_each_vector<float>(count, [&](int64_t /*i*/, int64_t n) {
    ++calls;
    last = n;
  });
  return {
      format("A register holds {} bytes. How many times does `for_each_vector` call its body for "
             "{} floats, and how many lanes does the last call use? Answer as [calls, lanes].",
             simd::vector_bytes, count),
      format("[{}, {}]", calls, last),
      format("A vector has {} lanes. There are {} whole vectors, and then the tail.",
             simd::lanes<float>, calls - 1)};
}

Question mask() {
  const Ints numbers = shuffled(pick(1, 5), 4);
  const std::vector<float> values(numbers.begin(), numbers.end());
  const float limit = *std::min_element(values.begin(), values.end()) + pick(1, 3);
  const simd::Bits below = simd::load(values.data(), 4) < limit;
  return {
      format(
          "The lanes of the vector `x` hold {}. Which four integers do the lanes of `x < {}` hold?",
          to_string(numbers), limit),
      to_string(Ints{below[0], below[1], below[2], below[3]}),
      "A comparison gives a mask. A lane where it holds has every bit set, which is -1."};
}

Question split() {
  const int64_t x = pick(2, 7) * (pick(0, 1) == 0 ? 1 : -1);
  const int n = simd::split_exp(simd::splat(static_cast<float>(x))).n[0];
  return {format("Our `exp` takes e^x apart as 2^n e^r, with r as near 0 as it can be. What is n "
                 "for x = {}? Take ln 2 as 0.693.",
                 x),
          fmt::to_string(n),
          format("It is the whole number nearest to x / ln 2, which is {:.2f}.",
                 static_cast<double>(x) / std::numbers::ln2)};
}

Question exponent_bits() {
  const auto n = static_cast<int>(pick(-3, 9));
  const float value = simd::two_to_the(simd::splat(n))[0];
  return {
      format("What is the value of the float that has the same bits as the integer `{} << 23`?",
             n + 127),
      format("{}", value),
      format("The sign and the fraction are 0, and the exponent is {} - 127 = {}.", n + 127, n)};
}

Question buffer_size() {
  const int64_t power = 256 << pick(0, 3), count = power / 4 + pick(1, power / 4 - 1);
  return {format("There are eight size classes from each power of two to the next, evenly spaced. "
                 "How many bytes has the buffer for {} floats?",
                 count),
          fmt::to_string(size_class(4 * count)),
          format("They need {} bytes, and from {} to {} the classes are {} apart.", 4 * count,
                 power, 2 * power, power / 8)};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {turns, mask, split, exponent_bits, buffer_size});
}
