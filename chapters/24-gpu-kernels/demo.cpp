// The ladder of matrix products, on this machine's GPU.
#include <fmt/format.h>

#include <demo/main.hpp>
#include <gradus/reductions.hpp>
#include <gradus/shaders.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

// Of one run, once the driver has compiled the shader.
double seconds_for(const std::function<void()>& queue_work) {
  queue_work();
  gpu::wait();
  const Stopwatch clock;
  int runs = 0;
  for (; runs == 0 || clock.seconds() < 0.2; ++runs) {
    queue_work();
    gpu::wait();  // or we should time only the asking
  }
  return clock.seconds() / runs;
}

void climb(const Arguments& given) {
  const gpu::Card& card = gpu::card();
  const int n =
      given.integer("--size", card.is_software ? 256 : 2048, 1, card.is_software ? 512 : 4096);
  heading(fmt::format("{0} by {0}, on {1}", n, card.name));
  const Array a = randn({n, n}, float32), b = randn({n, n}, float32);
  const gpu::Buffer left = gpu::upload(a), right = gpu::upload(b), result(4 * a.numel());
  const Array last_row = matmul(a[-1], b);

  fmt::print("{:20}{:>22}{:>18}\n", "shader", "products for a fetch", "speed");
  const auto try_rung = [&](const char* name, gpu::Rung rung, double reuse) {
    const double seconds = seconds_for([&] { gpu::multiply(rung, result, left, right, n, n, n); });
    const bool is_right = max(abs(gpu::download(result, {n, n})[-1] - last_row)).item() < 1e-2;
    fmt::print("{:20}{:22}{:10.1f} GFLOP/s{}\n", name, reuse, 2e-9 * n * n * n / seconds,
               is_right ? "" : "  but WRONG");
  };
  try_rung("naive", {shaders::matmul_naive}, 0.5);
  try_rung("tiled", {shaders::matmul_tiled}, 8);
  try_rung("registers, 4 by 4", {shaders::matmul_registers, 4}, 32);
  try_rung("registers, 8 by 8", {shaders::matmul_registers, 8}, 64);

  if (!card.is_software) return;
  fmt::print(
      "\nThis GPU is only software: your processor is playing the part. Its results are right,\n"
      "but its speeds say nothing about a real card.\n");
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv,
             {"Times three ways to multiply matrices on the GPU.",
              {{"--size N", "rows and columns (2048; in software 256)"}}},
             climb);
}
