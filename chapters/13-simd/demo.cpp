// What one core of this machine can do, and two ladders that climb towards it.
#include <cstring>
#include <demo/ladder.hpp>
#include <demo/main.hpp>
#include <demo/sum_rungs.hpp>
#include <gradus/kernels.hpp>
#include <gradus/print.hpp>
#include <gradus/reductions.hpp>
#include <simd/fast.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

constexpr int64_t kilobyte = 1024;
constexpr int64_t megabyte = 1024 * kilobyte;

void show_limits(double arithmetic) {
  heading("The limits of one core");
  print_rung("arithmetic", arithmetic, arithmetic, "GFLOP/s");
  const double nearest = reading_limit(16 * kilobyte);
  print_rung("reading 16 KB", nearest, nearest, "GB/s");
  print_rung("reading 256 KB", reading_limit(256 * kilobyte), nearest, "GB/s");
  print_rung("reading 4 MB", reading_limit(4 * megabyte), nearest, "GB/s");
  print_rung("reading 256 MB", reading_limit(256 * megabyte), nearest, "GB/s");
}

void climb_sum(double arithmetic) {
  constexpr int64_t count = 4096;
  heading(fmt::format("Adding up {} floats", count));
  const Array numbers = arange(count).to(float32);
  const float* x = numbers.read<float>();
  const double limit = arithmetic / 2;  // half of those operations are multiplications
  const auto rung = [&](std::string_view name, SumRungs::Sum* add_up) {
    if (add_up(x, count) != 0.5f * count * (count - 1)) throw Error("{}: the sum is wrong", name);
    print_rung(name, count / seconds_for([&] { add_up(x, count); }) / 1e9, limit, "GFLOP/s");
  };
  const SumRungs& rungs = detail::table_for<SumRungs>(instruction_sets().back());
  rung("a number at a time", rungs.one_number);
  rung("a vector at a time", rungs.one_vector);
  rung("four vectors at a time", rungs.four_vectors);
  print_rung("the limit: arithmetic", limit, limit, "GFLOP/s");
}

// Times softmax with whatever is in the slots, once it is seen to agree with the plain loops.
class SoftmaxTimer {
 public:
  explicit SoftmaxTimer(const Array& scores) : scores_(scores) {
    set_kernels("reference");
    expected_ = softmax(scores_, -1).data();
    const Array other = empty(scores.shape(), float32);
    auto* to = other.write<float>();
    const auto* from = scores.read<float>();
    limit_ = rate_of([&] { std::memcpy(to, from, scores.numel() * sizeof(float)); });
  }

  void rung(std::string_view name) const {
    const double error = max(abs(softmax(scores_, -1) / expected_ - 1)).item();
    if (!(error < 1e-4)) throw Error("{}: softmax is out by a share of {}", name, error);
    print_rung(name, rate_of([&] { softmax(scores_, -1); }), limit_, "GB/s");
  }

  void print_limit() const { print_rung("the limit: a copy", limit_, limit_, "GB/s"); }

 private:
  // Only the bytes that have to move count: each score in, and each probability out.
  double rate_of(FunctionRef<void()> work) const {
    return 2.0 * sizeof(float) * static_cast<double>(scores_.numel()) / seconds_for(work) / 1e9;
  }

  Tensor scores_;
  Array expected_;
  double limit_ = 0;
};

// Takes three things out of the best kernels' slots, and puts them back one at a time.
void climb_softmax(const SoftmaxTimer& timer) {
  set_kernels("reference");
  timer.rung("plain loops");

  set_kernels(available_kernels().back());
  Slot<InnerLoop>& exp_loop = builtin::exp.loop(float32);
  InnerLoop* vector_exp = exp_loop.fill(exp_loop.plain());
  slots::allocate.fill(slots::allocate.plain());
  slots::softmax.fill(slots::softmax.plain());
  timer.rung("vectors");
  slots::allocate.fill(fast::allocate);
  timer.rung("and buffers reused");
  exp_loop.fill(vector_exp);
  timer.rung("and our own exp");
  slots::softmax.fill(fast::softmax);
  timer.rung("and fused");
  timer.print_limit();
}

void climb(const Arguments& arguments) {
  const int64_t rows = arguments.integer("--rows", 10000, 1, 50000);
  const double arithmetic = arithmetic_limit();
  show_limits(arithmetic);
  climb_sum(arithmetic);

  heading(fmt::format("Softmax of [{}, 1000]", rows));
  const SoftmaxTimer timer(rand({rows, 1000}) * 10);
  climb_softmax(timer);

  heading("The top rung, with each instruction set that this machine has");
  for (const InstructionSet set : instruction_sets()) {
    set_kernels(name_of(set));
    timer.rung(name_of(set));
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Usage usage{"Measures the limits of one core, and takes a sum and a softmax towards them.",
                    {{"--rows N", "how many rows of 1000 scores the softmax has (10000)"}}};
  return run(argc, argv, usage, climb);
}
