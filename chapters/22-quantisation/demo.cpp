// What fewer bits cost in error, and what they buy in speed. It is also the tool, with `quantise`.
#include <fmt/format.h>

#include <demo/llama_commands.hpp>
#include <demo/main.hpp>
#include <demo/quantise_command.hpp>
#include <gradus/packed_part.hpp>
#include <gradus/reductions.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

// The root of the mean squared error, as a share of the weights' own size.
double error_of(const Array& weights, Packing packing) {
  const Array miss = unpack(pack(weights, packing)) - weights;
  return std::sqrt(mean(miss * miss).item() / mean(weights * weights).item());
}

void show_errors() {
  heading("How far rounding moves a weight");
  const Array bell = randn({256, 1024});
  const Array spiky = where(rand(bell.shape()) < 0.01, 10 * bell, bell);
  fmt::print("{:8}{:>14}{:>14}{:>16}\n", "", "bits a weight", "a bell curve", "with outliers");
  for (const Packing packing : packings) {
    fmt::print("{:8}{:14.1f}{:13.2f}%{:15.2f}%\n", to_string(packing), row_bytes(packing, 32) / 4.0,
               100 * error_of(bell, packing), 100 * error_of(spiky, packing));
  }
}

// Every part has the numbers of one small matrix again and again, since only the time matters.
nn::Llama stand_in(const LlamaConfig& config, Packing packing) {
  return {config, [&](const std::string&, const Shape& shape) -> std::shared_ptr<nn::Part> {
            if (shape.size() == 1) return std::make_shared<nn::RMSNorm>(shape[0]);
            const Array some = pack(0.02 * randn({64, shape[1]}), packing).bytes.flatten();
            const Array all = broadcast_to(some.unsqueeze(0), {shape[0] / 64, some.numel()}).copy();
            return std::make_shared<nn::PackedProjection>(
                PackedMatrix{packing, shape[0], shape[1], all});
          }};
}

void show_speeds(const LlamaConfig& config, int tokens) {
  heading(fmt::format("Writing, with {} million weights", config.parameter_count() / 1'000'000));
  for (const Packing packing : {Packing::f32, Packing::f16, Packing::q8_0, Packing::iq4_nl}) {
    nn::Llama model = stand_in(config, packing);
    const double bytes = row_bytes(packing, config.parameter_count());
    GPTCache cache;
    const Stopwatch watch;
    for (int i = 0; i < tokens; ++i) model.next_logits(full({1, 1}, i), &cache);
    const double seconds = watch.seconds() / tokens;
    fmt::print("{:8}{:4.0f} MB a token{:7.1f} ms{:7.1f} GB/s\n", to_string(packing), bytes / 1e6,
               1000 * seconds, bytes / 1e9 / seconds);
  }
}

void show(const Arguments& given) {
  show_errors();
  const LlamaConfig smollm2{
      .vocab_size = 49152, .layers = 30, .heads = 9, .key_heads = 3, .width = 576};
  show_speeds(given.has("--quick") ? LlamaConfig{.vocab_size = 64, .width = 192} : smollm2, 32);
  fmt::print("\nTo pack a real model: ./gradus lm quantise --bits 4 --out small.gguf\n");
}

}  // namespace

int main(int argc, char** argv) {
  Commands commands = gpt_commands();
  add_llama(commands);
  add_quantise(commands);
  return run_tool(
      argc, argv, commands,
      {"With no command, measures the error and the speed of each way to keep a weight.",
       {{"--quick", "time a tiny model"}}},
      show);
}
