// npz and safetensors, which both hold a StateDict, and IDX.
#include <gradus/reductions.hpp>
#include <tests/binary_files.hpp>
#include <tests/random_views.hpp>

using namespace gradus;
using namespace gradus::test;

namespace {

// From numpy.savez_compressed(file, a=numpy.array([1, 2, 3], "<i2")).
std::string deflated_npz() {
  return unhex(
      "504b03042d00000008000000210060820091ffffffffffffffff05001400612e6e707901001000860000000000"
      "00004a000000000000009bec17ea1b10c9c850c650ad9e925a9c5ca46ea5a06e9369a4aea3a09e965f54529498"
      "179f5f94920a12774bcc294e058a17672416a402f91ac63a9a3a0ab50a14002e46062606660600504b01022d03"
      "2d000000080000002100608200914a00000086000000050000000000000000000000800100000000612e6e7079"
      "504b0506000000000100010033000000810000000000");
}

// That archive, with the bytes at `offset` in its directory's one entry replaced.
std::string npz_with_entry_changed(size_t offset, const std::string& hex) {
  return deflated_npz().replace(0x81 + offset, unhex(hex).size(), unhex(hex));
}

// From Python's gzip.compress, of an IDX file of the bytes 7, 8 and 200.
std::string gzipped_idx() {
  return unhex("1f8b08000000000002036360e0606460606066e73801008b6a69560b000000");
}

std::string safetensors_of(const std::string& json, const std::string& hex = "") {
  return in_memory(json.size(), 8) + json + unhex(hex);
}

std::string json_entry(const std::string& name, const std::string& dtype, const std::string& shape,
                       const std::string& offsets) {
  return '"' + name + R"(":{"dtype":")" + dtype + R"(","shape":)" + shape + R"(,"data_offsets":)" +
         offsets + "}";
}

StateDict awkward_state() {
  Generator random(seed());
  StateDict state = {{"", tensor(2.5)},
                     {"empty", zeros({2, 0})},
                     {"größe/\"{x}\":\\", tensor({NAN, INFINITY}, float64)},
                     {"a.npy", tensor({1.0, 2.0}, requires_grad) * 2},
                     {"stretched", broadcast_to(arange(3), {2, 3})},
                     {"several blocks", arange(100000)}};
  for (const DType dtype : {boolean, uint8, int32, int64, float32, float64}) {
    state[to_string(dtype)] = arange(15).reshape({3, 5}).to(dtype).T();
    state["view " + std::to_string(state.size())] = random_view(random, random_shape(random));
  }
  return state;
}

void expect_same_tensors(const StateDict& loaded, const StateDict& saved) {
  ASSERT_EQ(loaded.size(), saved.size());
  for (const auto& [name, x] : saved) {
    EXPECT_SAME(loaded.at(name), x) << name;
    EXPECT_EQ(loaded.at(name).dtype(), x.dtype()) << name;
    EXPECT_FALSE(loaded.at(name).requires_grad()) << name;
  }
}

}  // namespace

TEST(Npz, WhatIsSavedComesBack) {
  const TestFile file;
  for (const StateDict& state : {awkward_state(), StateDict()}) {
    save_npz(file.path, state);
    expect_same_tensors(load_npz(file.path), state);
  }
}

TEST(Npz, AnEmptyArchiveIsItsLastRecordAlone) {
  const TestFile file;
  save_npz(file.path, StateDict());
  EXPECT_EQ(file.bytes(), "PK\5\6" + std::string(18, '\0')) << "NumPy knows it by this beginning.";
}

TEST(Npz, ADeflatedArchiveIsRead) {
  expect_same_tensors(load_npz(TestFile().holding(deflated_npz())),
                      {{"a", tensor({1, 2, 3}, int32)}});
}

TEST(Npz, AnArchiveWithEverySizeInAnExtensionIsRead) {
  // As the first release wrote it.
  const std::string bytes = unhex(
      "504b03042d000008000000002100ebc02b04ffffffffffffffff05001400612e6e7079010010008c000000000000"
      "008c00000000000000934e554d5059010076007b276465736372273a20273c6934272c2027666f727472616e5f6f"
      "72646572273a2046616c73652c20277368617065273a2028332c292c207d20202020202020202020202020202020"
      "20202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a01"
      "0000000200000003000000504b01022d002d000008000000002100ebc02b04ffffffffffffffff05001c00000000"
      "00000000000000ffffffff612e6e7079010018008c000000000000008c000000000000000000000000000000504b"
      "06062c000000000000002d002d000000000000000000010000000000000001000000000000004f00000000000000"
      "c300000000000000504b060700000000120100000000000001000000504b050600000000010001004f000000c300"
      "00000000");
  expect_same_tensors(load_npz(TestFile().holding(bytes)), {{"a", tensor({1, 2, 3}, int32)}});
}

TEST(Npz, OneWrongBitInTheElementsIsNoticed) {
  const TestFile file;
  save_npz(file.path, {{"w", tensor({65, 66, 67}, uint8)}});
  std::string bytes = file.bytes();
  expect_every_cut_refused(load_npz, bytes);
  bytes[bytes.find("ABC")] ^= 2;
  EXPECT_TRUE(refuses_bytes(load_npz, bytes, "'w.npy': it is damaged: CRC"));
}

TEST(Npz, ADirectoryIsNotTakenAtItsWord) {
  EXPECT_TRUE(refuses_bytes(load_npz, npz_with_entry_changed(8, "01"), "encrypted"));
  // Its method, its two sizes, and its name, none of which then agrees with the file's own header.
  for (const auto& [offset, hex] : std::vector<std::pair<size_t, std::string>>{
           {10, "0c"}, {20, "00000070"}, {24, "00000070"}, {24, "85"}, {46, "62"}}) {
    EXPECT_TRUE(
        refuses_bytes(load_npz, npz_with_entry_changed(offset, hex), "directory is damaged"));
  }
  // The size after unpacking, in both places.
  std::string boastful = npz_with_entry_changed(24, "00000070");
  EXPECT_TRUE(refuses_bytes(load_npz, boastful.replace(39, 4, unhex("00000070")), "at most 76368"));
  expect_every_cut_refused(load_npz, deflated_npz());
}

TEST(Npz, NoDamagedByteChangesTheAnswerInSilence) {
  const TestFile file;
  for (size_t i = 0; i < deflated_npz().size() * 8; ++i) {
    std::string bytes = deflated_npz();
    bytes[i / 8] = static_cast<char>(bytes[i / 8] ^ (1 << i % 8));
    try {
      expect_same_tensors(load_npz(file.holding(bytes)), {{"a", tensor({1, 2, 3}, int32)}});
    } catch (const FileError&) {
      continue;
    }
  }
}

TEST(Npz, PyTorchsPicklesAreRefused) {
  std::string bytes = deflated_npz();
  for (int i = 0; i < 2; ++i) bytes.replace(bytes.find(".npy"), 4, ".pkl");
  EXPECT_TRUE(refuses_bytes(load_npz, bytes, "pickle"));
}

TEST(Npz, WhatCannotBeSavedLeavesNoFile) {
  const TestFile file;
  for (const std::string& name : {std::string(65532, 'x'), unhex("61 00"), unhex("ff")}) {
    EXPECT_TRUE(throws_with<FileError>("name", [&] { save_npz(file.path, {{name, ones({})}}); }));
  }
  EXPECT_TRUE(throws_with<FileError>("'w' is undefined", [&] {
    save_npz(file.path, {{"w", {}}});
  }));
  EXPECT_EQ(file.files_in_folder(), 0);
}

TEST(Safetensors, WhatIsSavedComesBack) {
  const TestFile file;
  const Metadata notes = {{"step", "7"}, {"[[[[[[[[[\"", "ü\n\\"}};
  for (const StateDict& state : {awkward_state(), StateDict()}) {
    save_safetensors(file.path, state, notes);
    expect_same_tensors(load_safetensors(file.path), state);
    EXPECT_EQ(load_safetensors_metadata(file.path), notes);
  }
}

TEST(Safetensors, EveryElementIsAligned) {
  const TestFile file;
  save_safetensors(file.path, {{"a", tensor({7}, uint8)}, {"b", tensor({1}, int64)}});
  EXPECT_TRUE(file.bytes().ends_with(unhex("0100000000000000 07")));
  EXPECT_EQ((file.bytes().size() - 9) % 8, 0U);
}

TEST(Safetensors, TensorsMayLieInAnyOrderAndWiden) {
  const std::string json = "{" + json_entry("a", "BF16", "[]", "[2,4]") + "," +
                           json_entry("b", "F16", "[1]", "[0,2]") + "," +
                           json_entry("c", "I8", "[0]", "[0,0]") + R"(,"__metadata__":null}  )";
  const std::string bytes = safetensors_of(json, "00c1 803f");
  expect_same_tensors(load_safetensors(TestFile().holding(bytes)),
                      {{"a", tensor(1.0)}, {"b", tensor({-2.5})}, {"c", zeros({0}, int32)}});
  expect_every_cut_refused(load_safetensors, bytes);
  expect_every_cut_refused(load_safetensors_metadata, bytes);
}

TEST(Safetensors, AHeaderIsNotTakenAtItsWord) {
  const std::string a = json_entry("a", "U8", "[1]", "[0,1]");
  for (const auto& [entries, cause] :
       Metadata{{a, "too long"},
                {a + "," + a, "a name twice"},
                {a + "," + json_entry("b", "U8", "[2]", "[0,2]"), "'b': it overlaps"},
                {json_entry("a", "U8", "[1]", "[1,2]"), "gap"},
                {json_entry("a", "U8", "[3]", "[0,2]"), "do not fit"},
                {json_entry("a", "U8", "[1000000000000]", "[0,1000000000000]"), "cut short"},
                {json_entry("a", "U8", "[4294967296,4294967296]", "[0,0]"), "too many elements"},
                {json_entry("a", "U8", "[-2]", "[0,2]"), "shape must be"},
                {json_entry("a", "U8", "[2.5]", "[0,2]"), "shape must be"},
                {json_entry("a", "U8", "[2]", "[2]"), "a beginning and an end"},
                {json_entry("a", "F8_E4M3", "[2]", "[0,2]"), "'F8_E4M3'"},
                {R"("a":3)", "no dtype"},
                {R"("a")", "JSON"},
                {R"("__metadata__":{"step":7})", "strings to strings"},
                {R"("a":)" + std::string(100000, '[') + std::string(100000, ']'), "nested"}}) {
    EXPECT_TRUE(
        refuses_bytes(load_safetensors, safetensors_of("{" + entries + "}", "0102"), cause));
  }
  EXPECT_TRUE(refuses_bytes(load_safetensors, unhex("ffffffffffffffff 7b"), "the limit is"));
  EXPECT_TRUE(refuses_bytes(load_safetensors, deflated_npz(), "looks like a zip archive"));
}

TEST(Safetensors, WhatCannotBeSavedLeavesTheOldFile) {
  const TestFile file;
  const auto refused = [&](const std::string& cause, const StateDict& state,
                           const Metadata& notes) {
    return throws_with<FileError>(cause, [&] { save_safetensors(file.path, state, notes); });
  };
  file.holding("old");
  EXPECT_TRUE(refused("__metadata__", {{"__metadata__", ones({})}}, {}));
  EXPECT_TRUE(refused("undefined", {{"w", {}}}, {}));
  EXPECT_TRUE(refused("not UTF-8", {{"\xFF", ones({})}}, {}));
  EXPECT_TRUE(refused("not UTF-8", {}, {{"note", "\xFF"}}));
  EXPECT_EQ(file.bytes(), "old");
}

TEST(Idx, ExtentsAndElementsAreBigEndian) {
  const std::string bytes = unhex("00000b02 00000001 00000002 0102 fffe");
  EXPECT_SAME(load_idx(TestFile().holding(bytes)), {{258, -2}});
  EXPECT_SAME(load_idx(TestFile().holding(unhex("00000d00 c0200000"))), -2.5);
  expect_every_cut_refused(load_idx, bytes);
  EXPECT_TRUE(refuses_bytes(load_idx, bytes + "x", "more bytes than its header"));
  EXPECT_TRUE(refuses_bytes(load_idx, unhex("00000801 ffffffff"), "needs 4294967295 bytes"));
  EXPECT_TRUE(refuses_bytes(load_idx, unhex("00000a00 00"), "not an IDX file"));
  EXPECT_TRUE(refuses_bytes(load_idx, "<!DOCTYPE html>", "a web page"));
}

TEST(Idx, GzipIsKnownByItsBytesAndChecked) {
  const Tensor x = load_idx(TestFile().holding(gzipped_idx()));
  EXPECT_SAME(x, {7, 8, 200});
  EXPECT_EQ(x.dtype(), uint8);
  expect_every_cut_refused(load_idx, gzipped_idx());
  std::string damaged = gzipped_idx();
  damaged[damaged.size() - 8] ^= 1;
  EXPECT_TRUE(refuses_bytes(load_idx, damaged, "damaged"));
  EXPECT_TRUE(refuses_bytes(load_idx, gzipped_idx() + gzipped_idx(), "more bytes"));
}
