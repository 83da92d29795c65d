#include <gradus/keeper.hpp>
#include <tests/expect.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus::test {
namespace {

// Makes its numbers, which are sevens, when they are first asked for, and notes each question.
struct Sevens : Keeper {
  void before_read(Memory& memory) override { answer('r', memory); }
  void before_write(Memory& memory) override { answer('w', memory); }

  void answer(char question, Memory& memory) {
    questions += question;
    if (!memory) memory = Memory(numbers.storage(), numbers.write<std::byte>());
  }

  Array numbers = full({6}, 7.0);
  std::string questions;
};

TEST(Storage, OnlyWritingChangesTheVersion) {
  const Array a = zeros({2, 3});
  const int64_t before = a.storage()->version();
  const Array row = a.T().T().reshape({3, 2})[1];
  EXPECT_SAME(row, {0, 0});
  EXPECT_EQ(a.storage()->version(), before);
  row.set({0}, 1);
  EXPECT_EQ(a.storage()->version(), before + 1) << "A view shares the version with its base.";
}

TEST(Storage, AViewKeepsTheMemoryAlive) {
  std::array<float, 3> numbers = {1, 2, 3};
  bool released = false;
  Memory borrowed(reinterpret_cast<std::byte*>(numbers.data()), [&](auto) { released = true; });
  Array a(std::make_shared<Storage>(sizeof numbers, std::move(borrowed)), float32, {3}, {1}, 0);
  a = a[2];
  a.set({}, 9);
  EXPECT_EQ(numbers[2], 9) << "Borrowed memory is used in place.";
  EXPECT_FALSE(released);
  a = Array();
  EXPECT_TRUE(released);
}

TEST(Storage, AKeeperIsAskedBeforeEachReadAndWrite) {
  const auto storage = std::make_shared<Storage>(24, Memory());
  Keeper::appoint(*storage, std::make_unique<Sevens>());
  const std::string& questions = static_cast<Sevens*>(Keeper::of(*storage))->questions;
  const Array column = Array(storage, float32, {2, 3}, {3, 1}, 0).T()[1];
  EXPECT_EQ(questions, "") << "Making a view reads nothing.";
  EXPECT_EQ(column.at({0}), 7);
  column.set({1}, 9);
  EXPECT_EQ(column.at({1}), 9);
  EXPECT_EQ(questions, "rwr");
  EXPECT_EQ(storage->version(), 1);
}

TEST(Storage, AllocatedMemoryIsAlignedTo64Bytes) {
  for (const int64_t size : {17, 100, 5000}) {
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(Storage(size).read()) % 64, 0U);
  }
}

int64_t bytes_allocated = 0;

Memory allocate_and_count(int64_t size) {
  bytes_allocated += size;
  return slots::allocate.plain()(size);
}

TEST(Slots, AllocateCanBeReplaced) {
  bytes_allocated = 0;
  {
    const ToyKernels toy("counting", [] { slots::allocate.fill(allocate_and_count); });
    zeros({10, 10}).T()[1].unsqueeze(0);
    EXPECT_EQ(bytes_allocated, 400) << "Views allocate nothing.";
  }
  zeros({10, 10});
  EXPECT_EQ(bytes_allocated, 400) << "The toy has left.";
}

Array sevens(const Array& source, DType dtype) { return full(source.shape(), 7, dtype); }

TEST(Slots, EveryCopyGoesThroughOneSlot) {
  const Array a = eye(2);
  {
    const ToyKernels toy("sevens", [] { slots::copy.fill(sevens); });
    EXPECT_EQ(a.copy().at({0, 0}), 7);
    EXPECT_EQ(a.to(int32).at({0, 0}), 7);
    EXPECT_EQ(a.T().contiguous().at({0, 0}), 7);
  }
  EXPECT_EQ(a.copy().at({0, 0}), 1);
}

}  // namespace
}  // namespace gradus::test
