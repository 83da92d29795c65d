#include <gradus/npy.hpp>
#include <tests/binary_files.hpp>
#include <tests/random_views.hpp>

using namespace gradus;
using namespace gradus::test;

namespace {

std::string npy_with_header(const std::string& header, const std::string& hex = "",
                            char major = 1) {
  return std::string("\x93NUMPY") + major + '\0' + in_memory(header.size(), major == 1 ? 2 : 4) +
         header + unhex(hex);
}

std::string npy_of(const std::string& descr, const std::string& shape, const std::string& hex = "",
                   const std::string& fortran = "False") {
  return npy_with_header(
      "{'descr': '" + descr + "', 'fortran_order': " + fortran + ", 'shape': " + shape + ", }\n",
      hex);
}

Tensor from_npy(const std::string& bytes) { return load_npy(TestFile().holding(bytes)); }

}  // namespace

TEST(Preamble, BeginsWithTheMagicAndTheVersion) {
  EXPECT_EQ(detail::npy_preamble("<f4", {2, 3}).substr(0, 8), unhex("93 4e 55 4d 50 59 01 00"))
      << "A string literal ends at its first zero byte. Append the char '\\0' by itself.";
}

TEST(Preamble, TheLengthCountsAllThatFollowsIt) {
  const std::string bytes = detail::npy_preamble("<f4", {2, 3});
  EXPECT_EQ(bytes.substr(8, 2), in_memory(bytes.size() - 10, 2))
      << "The length includes the spaces and the newline, but not the first ten bytes.";
  EXPECT_TRUE(bytes.ends_with('\n')) << "The newline comes after the spaces.";
}

TEST(Preamble, ATupleOfOneHasAComma) {
  const std::string header = detail::npy_preamble("<f4", {3}).substr(10);
  EXPECT_NE(header.find("(3,"), std::string::npos) << "To Python (3) is 3, and (3,) is a tuple.";
  EXPECT_EQ(detail::parse_npy_header(header).shape, Shape{3});
}

TEST(Preamble, AnyShapeIsReadBackAndEndsOnAMultipleOf64) {
  for_random_cases([](Generator& random) {
    Shape shape;
    for (int64_t i = random.integer(0, 33); i > 0; --i) shape.push_back(random.integer(0, 200));
    SCOPED_TRACE("the shape is " + to_string(shape));
    const std::string descr = random.integer(0, 2) == 0 ? "<f8" : "|u1";
    const std::string bytes = detail::npy_preamble(descr, shape);
    ASSERT_EQ(bytes.size() % 64, 0U) << "Count the first ten bytes and the newline too.";
    EXPECT_EQ(bytes.substr(8, 2), in_memory(bytes.size() - 10, 2))
        << "A longer shape makes a longer header, so measure it each time.";
    const detail::NpyHeader header = detail::parse_npy_header(bytes.substr(10));
    EXPECT_EQ(header.descr, descr);
    EXPECT_EQ(header.shape, shape);
    EXPECT_FALSE(header.fortran_order);
  });
}

TEST(Npy, EachTypeLoadsExactlyInEitherByteOrder) {
  const std::vector<std::tuple<std::string, std::string, DType, double>> cases = {
      {"b1", "01", boolean, 1},
      {"u1", "fe", uint8, 254},
      {"i1", "fe", int32, -2},
      {"i2", "fffe", int32, -2},
      {"u2", "fffe", int32, 65534},
      {"i4", "fffffffe", int32, -2},
      {"u4", "fffffffe", int64, 4294967294.0},
      {"i8", "fffffffffffffffe", int64, -2},
      {"u8", "4000000000000000", int64, 0x1p62},
      {"f2", "c100", float32, -2.5},
      {"f4", "c0200000", float32, -2.5},
      {"f8", "c004000000000000", float64, -2.5}};
  for (const auto& [type, hex, dtype, value] : cases) {
    const std::string big = unhex(hex);
    for (const Tensor& x :
         {from_npy(npy_of(">" + type, "()") + big),
          from_npy(npy_of("<" + type, "()") + std::string(big.rbegin(), big.rend()))}) {
      EXPECT_EQ(x.dtype(), dtype) << type;
      EXPECT_SAME(x, value) << type;
    }
  }
}

TEST(Npy, AnyByteButZeroIsAProperTrue) {
  const Tensor x = from_npy(npy_of("|b1", "(3,)", "00 02 ff"));
  EXPECT_EQ(detail::bytes_of(x.data()), unhex("00 01 01"));
}

TEST(Npy, FortranOrderRunsDownTheColumns) {
  const Tensor x = from_npy(npy_of("|u1", "(2, 3)", "01 02 03 04 05 06", "True"));
  EXPECT_SAME(x, {{1, 3, 5}, {2, 4, 6}});
  EXPECT_TRUE(x.is_contiguous());
}

TEST(Npy, EveryVersionAndSpellingIsRead) {
  for (const char major : {1, 2, 3}) {
    const std::string header = R"({"shape":(1L, 2L,),"fortran_order":False,"descr":"u1"})";
    EXPECT_SAME(from_npy(npy_with_header(header, "07 08", major)), {{7, 8}});
  }
  EXPECT_TRUE(refuses_bytes(load_npy, npy_with_header("{}", "", 4), "version 4.0"));
}

TEST(Npy, WhatNoDtypeHoldsIsRefusedByName) {
  for (const auto& [descr, name] : Metadata{{"<c8", "complex"},
                                            {"<U3", "strings"},
                                            {"|S3", "strings"},
                                            {"|O", "pickles"},
                                            {"<M8[s]", "dates"},
                                            {"<f16", "'<f16'"},
                                            {"", "type ''"},
                                            {"\x1B[2J", "'?[2J'"}}) {
    EXPECT_TRUE(refuses_bytes(load_npy, npy_of(descr, "()"), name));
  }
  EXPECT_TRUE(refuses_bytes(load_npy, npy_with_header("{'descr': [('x', '<f4')]}"), "records"));
  EXPECT_TRUE(refuses_bytes(load_npy, npy_of(">u8", "()", "8000000000000000"),
                            "9223372036854775808, which is too large"));
}

TEST(Npy, ABadHeaderIsRefusedBeforeAnythingIsAllocated) {
  for (const auto& [shape, cause] : Metadata{{"(1000000000000,)", "needs 4000000000000 bytes"},
                                             {"(4294967296, 4294967296)", "too many elements"},
                                             {"(99999999999999999999,)", "expected an extent"},
                                             {"(-1,)", "negative"},
                                             {"(3)", "expected ','"},
                                             {"(), 'x': 1", "expected '}'"}}) {
    EXPECT_TRUE(refuses_bytes(load_npy, npy_of("<f4", shape), cause));
  }
  EXPECT_TRUE(refuses_bytes(load_npy, npy_with_header("{'shape': ()}"), "no 'descr'"));
  EXPECT_TRUE(refuses_bytes(load_npy, unhex("934e554d5059 0200 ffffffff"), "the limit is 65535"));
  expect_every_cut_refused(load_npy, npy_of("<i2", "(2,)", "01 00 02 00"));
}

TEST(Npy, WhatIsNotAnNpyFileIsNamed) {
  EXPECT_TRUE(refuses_bytes(load_npy, "", "empty"));
  EXPECT_TRUE(refuses_bytes(load_npy, "PK\3\4", "zip archive"));
  EXPECT_TRUE(refuses_bytes(load_npy, "\x80\4", "pickle"));
  EXPECT_TRUE(refuses_bytes(load_npy, "version https://git-lfs", "Git LFS"));
  const TestFile file;
  EXPECT_TRUE(throws_with<FileError>("no such file", [&] { load_npy(file.path); }));
  EXPECT_TRUE(throws_with<FileError>("a folder", [&] { load_npy(file.folder); }));
  EXPECT_TRUE(throws_with<FileError>("name is empty", [] { load_npy(""); }));
}

TEST(Npy, AViewIsSavedAsItsElements) {
  const TestFile file;
  save_npy(file.path, array({{1, 2}, {3, 4}}, uint8).T());
  EXPECT_TRUE(file.bytes().ends_with(unhex("0a 01 03 02 04")));
  EXPECT_NE(file.bytes().find("'|u1'"), std::string::npos);
  EXPECT_TRUE(throws_with<FileError>("undefined", [&] { save_npy(file.path, Tensor()); }));
  Generator random(seed());
  for (int i = 0; i < 20; ++i) {  // few, since each save waits for the disk
    const Array view = random_view(random, random_shape(random));
    save_npy(file.path, view);
    EXPECT_SAME(load_npy(file.path), view) << layout(view);
  }
}
