#include <gradus/bytes.hpp>
#include <tests/binary_files.hpp>
#include <tests/random_views.hpp>

using namespace gradus;
using namespace gradus::test;

TEST(ByteOrder, TheSameBytesSpellTwoNumbers) {
  EXPECT_EQ(decode_unsigned(unhex("01 02"), std::endian::little), 513U)
      << "Little-endian: the first byte counts the units, so this is 1 + 2 * 256.";
  EXPECT_EQ(decode_unsigned(unhex("01 02"), std::endian::big), 258U)
      << "Big-endian: the last byte counts the units, so this is 1 * 256 + 2.";
  EXPECT_EQ(decode_unsigned("", std::endian::big), 0U);
}

TEST(ByteOrder, AByteIsNeverNegative) {
  EXPECT_EQ(decode_unsigned(unhex("00 00 ea 60"), std::endian::big), 60000U)
      << "As a char, ea may be -22. Convert each byte to unsigned char first.";
}

TEST(ByteOrder, ANumberIsWrittenUnitsFirst) {
  EXPECT_EQ(little_endian(513, 2), unhex("01 02"));
  EXPECT_EQ(little_endian(118, 4), unhex("76 00 00 00"))
      << "A field has a fixed width, so its zeros are written too.";
  EXPECT_EQ(little_endian(513, 1), unhex("01"));
}

TEST(ByteOrder, AnyNumberIsReadInEitherOrder) {
  for_random_cases([](Generator& random) {
    const int64_t width = random.integer(1, 9);
    const std::uint64_t number = random.next() >> (64 - 8 * width);
    SCOPED_TRACE(testing::Message() << number << " in " << width << " bytes");
    const std::string bytes = in_memory(number, width);
    EXPECT_EQ(decode_unsigned(bytes, std::endian::little), number) << "An int has only 32 bits.";
    EXPECT_EQ(decode_unsigned(std::string(bytes.rbegin(), bytes.rend()), std::endian::big), number)
        << "Big-endian: the last byte counts the units.";
  });
}

TEST(ByteOrder, AnyNumberIsWrittenInAnyWidth) {
  for_random_cases([](Generator& random) {
    const auto width = static_cast<int>(random.integer(1, 9));
    const std::uint64_t bits = random.next(), number = bits >> random.integer(0, 48);
    EXPECT_EQ(little_endian(number, width), in_memory(number, width))
        << number << " in " << width
        << " bytes. An int has only 32 bits, and zeros are written too.";
  });
}

TEST(HalfFloats, ABfloat16IsTheTopOfAFloat) {
  EXPECT_EQ(from_bfloat16(0x3F80), 1.0F) << "Reinterpret the bits; do not convert their value.";
  EXPECT_EQ(from_bfloat16(0xC049), -3.140625F);
  EXPECT_EQ(from_bfloat16(0x7F80), INFINITY);
}

TEST(HalfFloats, AnOrdinaryFloat16HasALeadingOne) {
  EXPECT_EQ(from_float16(0x3C00), 1.0F) << "e is 15 and f is 0: (1 + 0) * 2^0.";
  EXPECT_EQ(from_float16(0x3E00), 1.5F) << "f is 512. Is f / 1024 a division of integers?";
  EXPECT_EQ(from_float16(0xC100), -2.5F) << "The top bit is the sign, and no part of the exponent.";
  EXPECT_EQ(from_float16(0x7BFF), 65504.0F);
}

TEST(HalfFloats, TheSmallestHaveNoLeadingOne) {
  EXPECT_EQ(from_float16(0x0000), 0.0F) << "With e = 0 there is no leading 1.";
  EXPECT_EQ(from_float16(0x0001), 0x1p-24F) << "With e = 0 the power is 2^-14, and not 2^-15.";
  EXPECT_TRUE(std::signbit(from_float16(0x8000))) << "Zero has a sign too.";
}

TEST(HalfFloats, TheLastExponentMeansInfinityOrNaN) {
  EXPECT_EQ(from_float16(0x7C00), INFINITY) << "e = 31 is no ordinary exponent.";
  EXPECT_EQ(from_float16(0xFC00), -INFINITY);
  EXPECT_TRUE(std::isnan(from_float16(0x7C01)));
}

TEST(HalfFloats, TheGapBetweenNeighboursDoublesEvery1024) {
  float gap = 0x1p-24F;
  for (int bits = 0; bits < 0x7BFF; ++bits) {
    if (bits >= 2048 && bits % 1024 == 0) gap *= 2;
    ASSERT_EQ(from_float16(bits + 1) - from_float16(bits), gap) << "after the bits " << bits;
    ASSERT_EQ(from_float16(bits + 0x8000), -from_float16(bits));
  }
}

TEST(HalfFloats, AnyFloatOfEightBinaryDigitsIsABfloat16) {
  for_random_cases([](Generator& random) {
    const auto digits = static_cast<float>(random.integer(-255, 256));
    const float value = std::ldexp(digits, static_cast<int>(random.integer(-120, 120)));
    const auto bits = static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(value) >> 16);
    EXPECT_EQ(from_bfloat16(bits), value) << "The bits are " << bits << ". Reinterpret them.";
  });
}

TEST(HalfFloats, AnyOrdinaryFloat16IsElevenDigitsTimesAPowerOfTwo) {
  for_random_cases([](Generator& random) {
    const int64_t negative = random.integer(0, 2), e = random.integer(1, 31);
    const int64_t digits = random.integer(1024, 2048);
    const std::uint16_t bits = negative << 15 | e << 10 | (digits - 1024);
    EXPECT_EQ(from_float16(bits), (negative ? -digits : digits) * std::exp2(e - 25))
        << "The sign is " << negative << ", e is " << e << " and f is " << digits - 1024
        << ". The sign is no part of the exponent, and f / 1024 is no division of integers.";
  });
}

TEST(HalfFloats, TheSmallestFloat16sAreEvenlySpaced) {
  for_random_cases([](Generator& random) {
    const int64_t steps = random.integer(-1023, 1024);
    EXPECT_EQ(from_float16(steps < 0 ? 0x8000 - steps : steps), steps * 0x1p-24)
        << "f is " << std::abs(steps)
        << ". With e = 0 there is no leading 1, and the power is 2^-14.";
  });
}
