// An op that has been put off, and the plan for doing it.
#pragma once

#include <functional>
#include <gradus/loop.hpp>
#include <set>

namespace gradus::detail {

// All that is needed to do an op later. It has either a `loop` or a `whole`.
struct Deferred {
  std::string_view op;
  std::vector<Array> inputs;
  Shape shape;
  DType dtype;
  InnerLoop* loop = nullptr;                                   // an elementwise op
  std::function<Array(const std::vector<Array>&)> whole = {};  // any other
  mutable int runs = 0;  // how many passes have had it as a step
};

// An array whose storage holds `work` in place of numbers. If an input could change without our
// hearing of it, the work is done at once.
Array defer(Deferred work);

// The work that the storage of `x` is waiting for, or null.
const Deferred* deferred_in(const Array& x);
const Deferred* deferred_in(const Storage& storage);

// Notes that one more library (+1), or one fewer (-1), can write to `storage` without asking. The
// work that is waiting to read it is done first.
void count_loans(Storage& storage, int change);

// Notes that this thread has put off the work of `result`.
void add_to_backlog(const std::shared_ptr<Storage>& result);

// Does all of this thread's waiting work, if that is keeping too much memory alive.
void limit_backlog();

// Puts off the gradients of small slices, whether or not this thread is lazy.
void fill_slice_slots();

// Whether this thread is in the middle of computing deferred work.
bool is_realizing();

// One pass over memory. Its values are numbered: first the `inputs`, then the result of each step.
struct Pass {
  struct Step {
    const Deferred* work;
    SmallVector<int, 3> operands;  // the numbers of the values that it reads
  };
  std::vector<Array> inputs;  // what must be in memory first
  std::vector<Step> steps;    // each after those that it reads; the last gives the result
};

// Work that has been a step of so many passes is stored the next time. A backward pass asks for
// each link of a chain in turn, and would otherwise compute the links before it again for each.
inline constexpr int max_runs = 2;

// The most steps in one pass.
inline constexpr int max_steps = 32;

// Whether the work that `input` is waiting for can become a step of an elementwise pass over
// `shape`: it is elementwise too, its result has that shape, and `input` reads all of that result
// in its own order. Nothing is computed.
bool can_fuse(const Array& input, const Shape& shape);

// The pass that does `work`, with as much of the work before it as can be fused. Work that is
// in `done` is taken to have been computed.
Pass plan_pass(const Deferred& work, const std::set<const Deferred*>& done = {});

// Computes the inputs of the pass that does `work`, and theirs, and returns that pass as
// plan_pass gives it afterwards. A longer chain of work takes no more of the call stack.
Pass prepare_pass(const Deferred& work);

// For each step but the last, the number of the block of scratch memory that it writes to: the
// lowest whose contents neither that step nor a later one still has to read.
std::vector<int> share_blocks(const Pass& pass);

// Does an elementwise pass whose inputs are in memory, one block of elements at a time.
void run_pass(const Pass& pass, std::byte* result);

}  // namespace gradus::detail
