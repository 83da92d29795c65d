// Pencil questions on weights of few bits.
#include <demo/quiz.hpp>
#include <gradus/packed.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question top_speed() {
  const int64_t millions = 100 * (1 << pick(0, 2)), rate = 8 * pick(1, 5);
  return {format("A model has {} million weights of 16 bits, and memory delivers {} GB a second. "
                 "At most how many "
                 "tokens can it write in a second?",
                 millions, rate),
          fmt::to_string(rate * 1000 / row_bytes(Packing::f16, millions)),
          "Each token reads every weight once, at 2 bytes each."};
}

Question bytes() {
  const int64_t rows = 10 * pick(1, 5), columns = 32 * pick(2, 5);
  const Packing packing = pick(0, 1) == 0 ? Packing::q8_0 : Packing::q4_0;
  return {format("How many bytes does a matrix [{}, {}] take as {}?", rows, columns,
                 to_string(packing)),
          fmt::to_string(pack(ones({rows, columns}), packing).size()),
          "A block of 32 weights has 2 bytes of scale, and 32 or 16 bytes more."};
}

Question rounding() {
  const float x = 257 + 2 * pick(0, 20);
  return {
      format("From 256 to 512, the bfloat16s are 2 apart. What does {} become?", x),
      format("{}", from_bfloat16(to_bfloat16(x))),
      "It is half way, so it goes to the one whose last bit is 0, which here is a multiple of 4."};
}

Question steps() {
  const float scale = pick(2, 5), weight = scale * pick(-9, 9) + 0.75F;
  return {
      format("The weight of the largest size in a `Block8` is {}. How many steps does a weight of "
             "{} become?",
             -127 * scale, weight),
      fmt::to_string(int{pack8({weight, -127 * scale}).steps[0]}),
      format("The scale is {}, and the weight over that is rounded to the nearest whole number.",
             scale)};
}

Question nibbles() {
  const Block4 block{to_float16(pick(2, 5)), {static_cast<uint8_t>(pick(16, 255))}};
  const Weights weights = unpack4(block, even_levels);
  return {format("A `Block4` has the levels -8 to 7 and the scale {}. Its first byte is 0x{:X}. "
                 "What are weights 0 and 16?",
                 from_float16(block.scale), block.pairs[0]),
          format("[{}, {}]", weights[0], weights[16]),
          "The last hexadecimal digit is weight 0, and the first is weight 16. Take 8 from each, "
          "and scale it."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {top_speed, bytes, rounding, steps, nibbles});
}
