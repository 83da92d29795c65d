// What Python's GPT takes from chapter 20: its first weights, its sampling and its loss on a text.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>

#include <glue/package.hpp>
#include <glue/threads.hpp>
#include <gradus/gpt2.hpp>
#include <gradus/next_token.hpp>
#include <gradus/sampling.hpp>

namespace gradus::python {
namespace {

using nn::Bias;
using nn::GPT;

Gelu to_gelu(const std::string& approximate) {
  if (approximate == "none") return Gelu::exact;
  if (approximate == "tanh") return Gelu::tanh;
  throw ValueError("approximate is 'none' or 'tanh', not '{}'", approximate);
}

nb::dict settings_of(const GPT& model) {
  const GPTConfig& config = model.config();
  nb::dict settings;
  settings["vocab_size"] = config.vocab_size;
  settings["context"] = config.context;
  settings["layers"] = config.layers;
  settings["heads"] = config.heads;
  settings["width"] = config.width;
  settings["bias"] = config.bias == Bias::yes;
  settings["approximate"] = config.gelu == Gelu::tanh ? "tanh" : "none";
  settings["dropout"] = config.dropout;
  settings["eps"] = config.eps;
  return settings;
}

void bind_gpt_weights(nb::module_& compiled) {
  nb::class_<GPT>(compiled, "GPT")
      .def(
          "__init__",
          [](GPT* self, int64_t vocab_size, int64_t context, int64_t layers, int64_t heads,
             int64_t width, bool bias, const std::string& approximate, double dropout, double eps) {
            new (self) GPT({vocab_size, context, layers, heads, width, Bias{bias},
                            to_gelu(approximate), dropout, eps});
          })
      .def("settings", settings_of)
      .def("weights", [](const GPT& model) { return model.named_parameters(); })
      .def("is_training", [](const GPT& model) { return model.is_training(); });
  compiled.def("load_gpt2", load_gpt2);
}

// Chooses tokens with the same draws as `generate`.
struct Sampler {
  SamplingOptions options;
  Generator generator;
};

void bind_sampler(nb::module_& compiled) {
  const auto construct = [](Sampler* self, double temperature, int64_t top_k, double top_p,
                            std::optional<uint64_t> given) {
    const SamplingOptions options{temperature, top_k, top_p};
    options.validate();
    const Seed seed = given || temperature == 0 ? Seed(given.value_or(0)) : Seed();
    new (self) Sampler{options, Generator(seed)};
  };
  nb::class_<Sampler>(compiled, "Sampler")
      .def("__init__", construct, "temperature"_a, "top_k"_a, "top_p"_a, "seed"_a.none())
      .def("choose", [](Sampler& self, const Tensor& logits) {
        return pick_token(next_token_chances(logits, self.options), self.generator.uniform());
      });
  compiled.def("ids", [](nb::handle tokens) { return to_ids(tokens); });
}

// `loss` is written in Python, which looks for Ctrl-C whenever it runs.
double loss_on_text(nb::handle loss, const Tensor& text, int64_t length, int64_t vocab_size,
                    int64_t context, int64_t width) {
  const auto on = [&](const Dataset& windows) {
    return to_tensor(call(loss, nb::make_tuple(windows.inputs, windows.targets))).item();
  };
  return detail::text_loss(on, {.vocab_size = vocab_size, .context = context, .width = width}, text,
                           length);
}

}  // namespace

void bind_compiled(Package& package) {
  nb::module_ compiled = package.top.def_submodule("_compiled", "For gradus.nn.transformer.");
  bind_gpt_weights(compiled);
  bind_sampler(compiled);
  compiled.def("text_loss", loss_on_text);
}

}  // namespace gradus::python
