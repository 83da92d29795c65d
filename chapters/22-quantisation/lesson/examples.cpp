#include <gradus/more_maths.hpp>
#include <gradus/networks.hpp>
#include <gradus/packed.hpp>
#include <gradus/print.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;

EXAMPLE(two_halves) {
  const Array x = array({0.1, 257.0, 100000.0, 1e-8});
  fmt::print("float16  {:.6g}\n", fmt::join(x.to(float16).to_vector(), "  "));
  fmt::print("bfloat16 {:.6g}\n", fmt::join(x.to(bfloat16).to_vector(), "  "));
}

EXAMPLE(lost_updates) {
  for (const DType dtype : {float32, bfloat16}) {
    const Tensor weight = ones({}, dtype);
    for (int step = 0; step < 1000; ++step) weight.assign_(weight + 0.001);
    fmt::print("{}: {:.2f}\n", dtype, weight.item());
  }
}

EXAMPLE(one_scale) {
  const Array weights = 0.02 * randn({1, 4096});
  for (const double first : {0.02, 20.0}) {
    weights.set({0, 0}, first);
    const Tensor scale = max(abs(weights)) / 127;
    const Tensor shared = round(weights / scale) * scale;
    const Tensor in_blocks = unpack(pack(weights, Packing::q8_0));
    fmt::print("first weight {:5}: {:2.0f}% become 0 with one scale, and {:.0f}% in blocks\n",
               first, 100 * mean(shared == 0).item(), 100 * mean(in_blocks == 0).item());
  }
}

EXAMPLE(better_levels) {
  const std::vector<float> all = randn({1000 * block_size}).to_vector<float>();
  const auto error = [&](const Levels& levels, auto choose_scale) {
    double squares = 0;
    for (auto first = all.begin(); first != all.end(); first += block_size) {
      Weights w{};
      std::copy_n(first, block_size, w.begin());
      const Weights back = unpack4(pack4(w, choose_scale(w, levels), levels), levels);
      for (int i = 0; i < block_size; ++i) squares += std::pow(back[i] - w[i], 2);
    }
    return 100 * std::sqrt(squares / all.size());
  };
  fmt::print("even levels:             {:.1f}%\n", error(even_levels, plain_scale));
  fmt::print("bell levels:             {:.1f}%\n", error(bell_levels, plain_scale));
  fmt::print("and a search for scales: {:.1f}%\n", error(bell_levels, best_scale));
}
