// Blocks of llama.cpp's other types are built here from chosen numbers, as ggml lays them out.
#include <tests/gguf_bytes.hpp>

namespace gradus::test {
namespace {

struct BuiltBlock {
  std::string bytes;
  std::vector<double> weights{};

  void put(int byte, int shift, int64_t bits) {
    bytes[byte] = static_cast<char>(bytes[byte] | bits << shift);
  }
};

// Q4_1, Q5_0 or Q5_1, with a scale of 0.5, and a least value of -3 if it has one.
BuiltBlock small_block(Generator& random, int bits, bool has_least) {
  BuiltBlock block{unhex(has_least ? "0038 00C2" : "0038")};
  const int fifths = has_least ? 4 : 2, nibbles = fifths + (bits == 5 ? 4 : 0);
  block.bytes.resize(nibbles + 16);
  for (int i = 0; i < 32; ++i) {
    const int64_t q = random.integer(0, 1 << bits);
    block.put(nibbles + i % 16, i < 16 ? 0 : 4, q & 15);
    block.put(fifths + i / 8, i % 8, q >> 4);
    block.weights.push_back(has_least ? 0.5 * q - 3 : 0.5 * (q - 16));
  }
  return block;
}

// Q4_K or Q5_K, whose scales count in halves and whose drops count in threes.
BuiltBlock k_block(Generator& random, int bits) {
  BuiltBlock block{unhex("0038 0042")};
  const int nibbles = bits == 5 ? 48 : 16;
  block.bytes.resize(nibbles + 128);
  for (int part = 0; part < 8; ++part) {
    const int64_t scale = random.integer(1, 64), drop = random.integer(0, 64);
    if (part < 4) {
      block.put(4 + part, 0, scale);
      block.put(8 + part, 0, drop);
    } else {
      block.put(8 + part, 0, (scale & 15) | (drop & 15) << 4);
      block.put(part, 6, scale >> 4);
      block.put(4 + part, 6, drop >> 4);
    }
    for (int i = 0; i < 32; ++i) {
      const int64_t q = random.integer(0, 1 << bits);
      block.put(nibbles + 32 * (part >> 1) + i, 4 * (part & 1), q & 15);
      block.put(16 + i, part, q >> 4);
      block.weights.push_back(0.5 * scale * q - 3.0 * drop);
    }
  }
  return block;
}

// Q6_K, whose signed scales count in halves.
BuiltBlock six_bit_block(Generator& random) {
  BuiltBlock block{std::string(208, '\0') + unhex("0038")};
  int64_t scale = 0;
  for (int i = 0; i < 256; ++i) {
    if (i % 16 == 0) scale = random.integer(-128, 128);
    const int64_t q = random.integer(0, 64);
    const int half = i / 128, place = i % 128;
    block.put(64 * half + place % 64, 4 * (place / 64), q & 15);
    block.put(128 + 32 * half + place % 32, 2 * (place / 32), q >> 4);
    block.put(192 + i / 16, 0, scale & 255);
    block.weights.push_back(0.5 * scale * (q - 32));
  }
  return block;
}

TEST(OtherBlocks, EachTypeIsRepackedIn8BitsToWithinHalfAStep) {
  Generator random(seed());
  const std::map<int, std::function<BuiltBlock()>> builders = {
      {3, [&] { return small_block(random, 4, true); }},
      {6, [&] { return small_block(random, 5, false); }},
      {7, [&] { return small_block(random, 5, true); }},
      {12, [&] { return k_block(random, 4); }},
      {13, [&] { return k_block(random, 5); }},
      {14, [&] { return six_bit_block(random); }}};
  for (const auto& [type, build] : builders) {
    std::string bytes;
    std::vector<double> weights;
    for (int i = 0; i < 6; ++i) {
      const BuiltBlock block = build();
      bytes += block.bytes;
      weights.insert(weights.end(), block.weights.begin(), block.weights.end());
    }
    const int64_t columns = std::ssize(weights) / 3;
    const PackedMatrix w = gguf_in(file_of_tensor({columns, 3}, type, bytes)).tensors.at("w");
    ASSERT_EQ(w.packing, Packing::q8_0);
    ASSERT_EQ((Shape{w.rows, w.columns, w.bytes.numel()}),
              (Shape{3, columns, 3 * columns / 32 * 34}));
    const std::vector<double> found = unpack(w).to_vector<double>();
    for (size_t first = 0; first < weights.size(); first += 32) {
      double largest = 0;
      for (size_t i = first; i < first + 32; ++i) largest = std::max(largest, std::abs(weights[i]));
      for (size_t i = first; i < first + 32; ++i) {
        ASSERT_NEAR(found[i], weights[i], 0.6 * largest / 127) << "type " << type << " at " << i;
      }
    }
  }
}

TEST(OtherBlocks, RefusalsGiveTheCause) {
  EXPECT_TRUE(refuses_bytes(load_gguf, file_of_tensor({48}, 3), "48 are not whole blocks of 32"));
  EXPECT_TRUE(
      refuses_bytes(load_gguf, file_of_tensor({32, 8}, 12), "32 are not whole blocks of 256"));
  EXPECT_TRUE(refuses_bytes(load_gguf, file_of_tensor({256}, 23), "its type is IQ4_XS"));
  EXPECT_TRUE(refuses_bytes(load_gguf, file_of_tensor({256}, 257), "its type is number 257"));
  for (const char* start : {"007C 0000", "003C 007E"}) {
    const std::string block = unhex(start) + std::string(16, '\x11');
    EXPECT_TRUE(refuses_bytes(load_gguf, file_of_tensor({32}, 3, block), "NaN or infinite"));
  }
}

}  // namespace
}  // namespace gradus::test
