// Reading and writing are each held to the bytes of the format, and never to one another.
#include <tests/gguf_bytes.hpp>

namespace gradus::test {
namespace {

using SpeltSettings = std::vector<std::pair<std::string, GgufValue>>;

std::string bytes_saved(const Gguf& file) {
  const TestFile saved;
  save_gguf(saved.path, file);
  return saved.bytes();
}

TEST(GgufReading, EachTypeOfSettingHasItsWidthAndItsSign) {
  const SpeltSettings cases = {
      {setting_entry("n", 0, unhex("FE")), int64_t{254}},
      {setting_entry("n", 1, unhex("FE")), int64_t{-2}},
      {setting_entry("n", 2, unhex("01FF")), int64_t{0xFF01}},
      {setting_entry("n", 3, unhex("01FF")), int64_t{-255}},
      {setting_entry("n", 4, unhex("000000FF")), int64_t{0xFF000000}},
      {setting_entry("n", 5, unhex("000000FF")), int64_t{-0x1000000}},
      {setting_entry("n", 5, unhex("0100007F")), int64_t{0x7F000001}},
      {setting_entry("n", 6, unhex("000020C0")), -2.5},
      {setting_entry("n", 7, unhex("00")), false},
      {setting_entry("n", 7, unhex("01")), true},
      {setting_entry("n", 8, gguf_string("abc")), std::string("abc")},
      {setting_entry("n", 10, unhex("01000000 00000040")), int64_t{0x4000000000000001}},
      {setting_entry("n", 11, unhex("00000000 FFFFFFFF")), int64_t{-0x100000000}},
      {setting_entry("n", 12, unhex("9A999999 9999B93F")), 0.1},
      {list_entry("n", 1, 3, unhex("01 FF 02")), Integers{1, -1, 2}},
      {list_entry("n", 4, 0, ""), Integers{}},
      {list_entry("n", 6, 2, unhex("0000803F 000020C0")), std::vector{1.0, -2.5}},
      {list_entry("n", 7, 2, unhex("01 00")), Integers{1, 0}},
      {list_entry("n", 8, 2, gguf_string("") + gguf_string("x")), Strings{"", "x"}},
      {list_entry("n", 12, 1, unhex("9A999999 9999B93F")), std::vector{0.1}}};
  for (const auto& [entry, value] : cases) {
    EXPECT_TRUE(gguf_in(gguf_header({entry})).settings.at("n") == value)
        << testing::PrintToString(entry);
  }
}

TEST(GgufReading, ASettingIsRefusedIfUnknownNestedRepeatedOrCutShort) {
  const std::string flag = setting_entry("n", 7, unhex("01"));
  EXPECT_TRUE(
      refuses_bytes(load_gguf, gguf_header({setting_entry("n", 13, "")}), "unknown type 13"));
  EXPECT_TRUE(refuses_bytes(load_gguf, gguf_header({list_entry("n", 9, 1, "")}), "list of lists"));
  EXPECT_TRUE(refuses_bytes(load_gguf, gguf_header({flag, flag}), "twice"));
  EXPECT_TRUE(refuses_bytes(load_gguf, gguf_header({setting_entry("n", 4, "abc")}),
                            "cut short, in its header"));
}

TEST(GgufReading, OnlyVersions2And3AreRead) {
  const auto of_version = [](int n) { return gguf_header({}).replace(4, 4, in_memory(n, 4)); };
  EXPECT_NO_THROW(gguf_in(of_version(2)));
  EXPECT_TRUE(refuses_bytes(load_gguf, of_version(4), "version 4"));
}

TEST(GgufReading, AHeaderMayTake100MillionBytesAndNoMore) {
  const auto load_header_of = [](int64_t size) {
    const TestFile file;
    const int64_t before_text = std::ssize(gguf_header({setting_entry("n", 8, gguf_string(""))}));
    file.holding(gguf_header({setting_entry("n", 8, in_memory(size - before_text, 8))}));
    std::filesystem::resize_file(file.path, size);
    return load_gguf(file.path);
  };
  EXPECT_NO_THROW(load_header_of(100'000'000));
  EXPECT_TRUE(
      throws_with<FileError>("longer than the limit", [&] { return load_header_of(100'000'001); }));
}

TEST(GgufReading, ATensorHasOneToFourAxesAndAllButTheFirstCountRows) {
  const PackedMatrix w =
      gguf_in(file_of_tensor({5, 2, 1, 3}, 0, std::string(120, '\0'))).tensors.at("w");
  EXPECT_EQ((Shape{w.rows, w.columns}), (Shape{6, 5}));
  EXPECT_TRUE(refuses_bytes(load_gguf, file_of_tensor({}, 0), "has 0 axes"));
  EXPECT_TRUE(refuses_bytes(load_gguf, file_of_tensor({1, 1, 1, 1, 1}, 0), "has 5 axes"));
}

TEST(GgufReading, ATensorHasFrom1To2ToThe48Weights) {
  EXPECT_TRUE(refuses_bytes(load_gguf, file_of_tensor({2, 0}, 0), "an extent of 0"));
  EXPECT_TRUE(refuses_bytes(load_gguf, file_of_tensor({1 << 20, 1 << 18, 1024}, 0), "cut short"));
  EXPECT_TRUE(
      refuses_bytes(load_gguf, file_of_tensor({1 << 20, 1 << 18, 1025}, 0), "an extent of 1025"));
}

TEST(GgufReading, EachTensorStartsAtTheNextMultipleOfTheAlignment) {
  for (const int alignment : {8, 24, 64, 1 << 20}) {
    const std::string header =
        gguf_header({setting_entry("general.alignment", 4, in_memory(alignment, 4))},
                    {tensor_entry("a", {1, 3}, 1), tensor_entry("b", {2}, 30, alignment),
                     tensor_entry("c", {1}, 0, 2 * alignment)});
    const Gguf file =
        gguf_in(aligned(header, alignment) + aligned(unhex("003C 0040 0042"), alignment) +
                aligned(unhex("803F 20C0"), alignment) + unhex("0000003F"));
    EXPECT_SAME(unpack(file.tensors.at("a")), arange(1, 4).reshape({3, 1}));
    EXPECT_SAME(unpack(file.tensors.at("b")), {{1, -2.5}});
    EXPECT_EQ(unpack(file.tensors.at("c")).item(), 0.5);
  }
}

TEST(GgufReading, TheAlignmentIsAMultipleOf8From8To2ToThe20) {
  Strings entries = {setting_entry("general.alignment", 8, gguf_string("32"))};
  for (const int alignment : {-8, 0, 12, (1 << 20) + 8}) {
    entries.push_back(setting_entry("general.alignment", 5, in_memory(alignment, 4)));
  }
  for (const std::string& entry : entries) {
    EXPECT_TRUE(refuses_bytes(load_gguf, gguf_header({entry}), "not a small multiple of 8"));
  }
}

TEST(GgufReading, ALaterTensorIsRefusedIfRepeatedMisplacedOrCutShort) {
  const auto with_second = [](const std::string& name, int offset, size_t size) {
    return aligned(
               gguf_header({}, {tensor_entry("a", {1}, 0), tensor_entry(name, {2}, 0, offset)})) +
           std::string(size, '\0');
  };
  EXPECT_TRUE(refuses_bytes(load_gguf, with_second("a", 32, 40), "it comes twice"));
  EXPECT_TRUE(refuses_bytes(load_gguf, with_second("b", 4, 40), "does not start"));
  EXPECT_TRUE(refuses_bytes(load_gguf, with_second("b", 32, 39),
                            "it has 135 bytes, and this tensor ends at 136"));
}

TEST(GgufWriting, ACountIsU32AndAListI32UnlessTheyDoNotFit) {
  const int64_t low = INT32_MIN, high = INT32_MAX;
  const SpeltSettings cases = {
      {setting_entry("n", 4, unhex("00000000")), int64_t{0}},
      {setting_entry("n", 4, unhex("FFFFFFFF")), int64_t{0xFFFFFFFF}},
      {setting_entry("n", 11, unhex("00000000 01000000")), int64_t{0x100000000}},
      {setting_entry("n", 11, unhex("FFFFFFFF FFFFFFFF")), int64_t{-1}},
      {list_entry("n", 5, 2, unhex("00000080 FFFFFF7F")), Integers{low, high}},
      {list_entry("n", 11, 2, in_memory(0, 8) + in_memory(low - 1, 8)), Integers{0, low - 1}},
      {list_entry("n", 11, 1, in_memory(high + 1, 8)), Integers{high + 1}},
      {setting_entry("n", 6, unhex("000020C0")), -2.5},
      {setting_entry("n", 7, unhex("01")), true},
      {setting_entry("n", 8, gguf_string("abc")), std::string("abc")},
      {list_entry("n", 6, 1, unhex("0000803F")), std::vector{1.0}},
      {list_entry("n", 8, 1, gguf_string("x")), Strings{"x"}}};
  for (const auto& [entry, value] : cases) {
    EXPECT_EQ(bytes_saved({{{"n", value}}, {}}), aligned(gguf_header({entry})));
  }
}

TEST(GgufWriting, ALoneRowHasOneAxisAndEverythingIsAlignedTo32) {
  const Gguf file{{{"general.alignment", int64_t{64}}},
                  {{"a", pack(ones({1, 3}), Packing::f16)},
                   {"b", pack(ones({2, 1}), Packing::bf16)},
                   {"c", pack(zeros({3, 5}), Packing::f32)},
                   {"d", pack(ones({1, 1}), Packing::f32)}}};
  const std::string header =
      gguf_header({}, {tensor_entry("a", {3}, 1), tensor_entry("b", {1, 2}, 30, 32),
                       tensor_entry("c", {5, 3}, 0, 64), tensor_entry("d", {1}, 0, 128)});
  EXPECT_EQ(bytes_saved(file), aligned(header) + aligned(unhex("003C 003C 003C")) +
                                   aligned(unhex("803F 803F")) + std::string(64, '\0') +
                                   aligned(unhex("0000803F")));
}

}  // namespace
}  // namespace gradus::test
