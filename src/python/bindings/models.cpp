// Part V: any model that ./gradus lm can open, and a chat with it.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>

#include <glue/package.hpp>
#include <glue/threads.hpp>
#include <gradus/chat.hpp>
#include <gradus/evaluating.hpp>
#include <gradus/gguf.hpp>
#include <gradus/next_token.hpp>
#include <gradus/packed_part.hpp>
#include <gradus/save_folder.hpp>
#include <gradus/tuned_model.hpp>
#include <gradus/tuning.hpp>

namespace gradus::python {
namespace {

using Model = const PairedModel&;

void look_for_ctrl_c() {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

// A listener stops the text by returning False.
bool goes_on(nb::handle listener, const nb::object& news) {
  look_for_ctrl_c();
  if (listener.is_none()) return true;
  const nb::object answer = call(listener, nb::make_tuple(news));
  return !nb::cast<bool>(nb::module_::import_("gradus.nn.transformer").attr("is_false")(answer));
}

nn::Llama& llama_of(Model model) {
  auto* llama = dynamic_cast<nn::Llama*>(model.network.get());
  if (llama == nullptr) throw ValueError("this works only on a Llama");
  return *llama;
}

PairedModel open_by_name(const std::string& name, bool download, bool trainable,
                         nb::handle sha256_of) {
  DownloadOptions how{.meanwhile = look_for_ctrl_c};
  how.allow = [download](const std::string& offer) {
    if (download) return true;
    throw FileError("the model is not here yet. Pass download=True to fetch {}", offer);
  };
  how.sha256_of = [&](const std::filesystem::path& file) {
    return nb::cast<std::string>(call(sha256_of, nb::make_tuple(file)));
  };
  PairedModel model = open_model(name, {.to_train = trainable, .download = how});
  model.network->eval();
  return model;
}

PairedModel new_llama(const Tokenizer& tokenizer, int64_t context, int64_t layers, int64_t heads,
                      std::optional<int64_t> key_heads, int64_t width) {
  const LlamaConfig config{tokenizer.vocab_size(),    context, layers, heads,
                           key_heads.value_or(heads), width};
  return paired(std::make_shared<nn::Llama>(config), parse_tokenizer(tokenizer.serialise()));
}

GenerateOptions writing(int64_t most, double temperature, int64_t top_k, double top_p,
                        std::optional<uint64_t> seed) {
  return {most, {temperature, top_k, top_p}, seed ? Seed(*seed) : Seed()};
}

Tokens generate_with(Model model, Operand prompt, int64_t most, double temperature, int64_t top_k,
                     double top_p, std::optional<uint64_t> seed, nb::handle on_token) {
  const auto ends = [&](int64_t id) {
    return std::count(model.end_tokens.begin(), model.end_tokens.end(), id) > 0;
  };
  Tokens written =
      generate(*model.network, to_ids(prompt.value), writing(most, temperature, top_k, top_p, seed),
               [&](int64_t id) { return !ends(id) && goes_on(on_token, nb::cast(id)); });
  if (!written.empty() && ends(written.back())) written.pop_back();
  return written;
}

double loss_over_text(Model model, Operand tokens, int64_t length) {
  const detail::Evaluating evaluating(*model.network);
  const auto loss = [&](const Dataset& windows) {
    look_for_ctrl_c();
    return next_token_loss(*model.network, windows).item();
  };
  return detail::text_loss(loss, model.network->sizes(), to_tensor(tokens.value), length);
}

Tensor loss_on_answers(Model model, nb::handle messages, bool recompute) {
  const nb::object line =
      nb::module_::import_("json").attr("dumps")(nb::builtins()["dict"]("messages"_a = messages));
  const Conversation conversation =
      parse_conversations(nb::cast<std::string>(line), "the messages")[0];
  const Example example = example_of(conversation, chat_format_of(model));
  return answer_loss(llama_of(model), example, Activations{recompute}) / example.marked();
}

void export_model(Model model, const std::filesystem::path& path,
                  const std::optional<std::string>& type) {
  if (path.extension() == ".gguf")
    return save_gguf(path, to_gguf(model, packing_named(type.value_or("f16"))));
  const Packing packing = packing_named(type.value_or("f32"));
  if (has_blocks(packing))
    throw ValueError("a folder cannot hold {}. End the name in .gguf", packing);
  save_folder(path, model, dtype_for(packing));
}

struct HeldChat {
  Chat chat;
  bool is_busy = false;  // another thread may come in meanwhile, or a listener
};

std::string reply_to(HeldChat& held, const std::string& text, int64_t most, double temperature,
                     int64_t top_k, double top_p, std::optional<uint64_t> seed,
                     nb::handle on_text) {
  if (held.is_busy) throw ValueError("this chat is in the middle of an answer");
  const Scope busy(held.is_busy, true);
  return held.chat.reply(text, writing(most, temperature, top_k, top_p, seed),
                         [&](std::string_view piece) {
                           return goes_on(on_text, nb::str(piece.data(), piece.size()));
                         });
}

void bind_chat(nb::module_& text) {
  nb::class_<HeldChat>(text, "Chat", "A conversation, which keeps its cache between turns.")
      .def(
          "__init__",
          [](HeldChat* self, Model model, const std::optional<std::string>& system,
             int64_t context) {
            new (self) HeldChat{Chat(model, {system, context})};
          },
          "model"_a, "system"_a = nb::none(), "context"_a = 0)
      .def("reply", reply_to, "text"_a, "max_new_tokens"_a = 512, nb::kw_only(),
           "temperature"_a = 0.3, "top_k"_a = 40, "top_p"_a = 1.0, "seed"_a = nb::none(),
           "on_text"_a = nb::none(),
           "Says the text, and returns the answer. on_text hears each piece of it.")
      .def_prop_ro(
          "tokens", [](const HeldChat& held) { return held.chat.tokens(); },
          "All that it remembers.");
}

void bind_language_model(nb::module_& text) {
  nb::class_<PairedModel>(text, "LanguageModel",
                          "A network and its tokenizer, from open_model or new_llama.")
      .def_prop_ro(
          "tokenizer", [](Model self) { return self.tokenizer; },
          "What turns its texts into tokens.")
      .def_ro("end_tokens", &PairedModel::end_tokens, "Any of these ends what it writes.")
      .def_prop_ro("context", &PairedModel::context, "The most tokens that it can read at once.")
      .def("__repr__", [](Model self) { return "LanguageModel(" + self.network->settings() + ")"; })
      .def(
          "__call__",
          [](Model self, Operand tokens) { return self.network->forward(to_tensor(tokens.value)); },
          "tokens"_a)
      .def(
          "parameters",
          [](Model self) {
            Tensors weights = self.network->parameters();
            std::erase_if(weights, [](const Tensor& weight) { return !weight.requires_grad(); });
            return weights;
          },
          "The weights that can learn.")
      .def("generate", generate_with, "prompt"_a, "max_new_tokens"_a = 100, nb::kw_only(),
           "temperature"_a = 1.0, "top_k"_a = 0, "top_p"_a = 1.0, "seed"_a = nb::none(),
           "on_token"_a = nb::none(),
           "Continues one row of tokens up to an end token, and returns only the new ones.")
      .def("text_loss", loss_over_text, "tokens"_a, "length"_a = 0,
           "The mean loss over tokens [N], in windows of that length, or of the whole context.")
      .def(
          "quantised",
          [](PairedModel self, int64_t bits) {
            self.network = std::make_shared<nn::Llama>(quantised(llama_of(self), packing_of(bits)));
            return self;
          },
          "bits"_a, "The same Llama with 16, 8 or 4 bits for a weight.")
      .def(
          "with_adapters",
          [](Model self, int64_t rank, double alpha) {
            return with_adapters(self, {rank, alpha});
          },
          "rank"_a = 8, "alpha"_a = 16.0, "Freezes a Llama, and returns it with LoRA's adapters.")
      .def("answer_loss", loss_on_answers, "messages"_a, nb::kw_only(), "recompute"_a = false,
           "The mean loss over the assistant's tokens, in a list of {'role': ..., 'content': ...}.")
      .def(
          "export", export_model, "path"_a, "type"_a = nb::none(),
          "Writes a .gguf file or a new folder. The type is f32, f16, bf16, q8_0, q4_0 or iq4_nl.");
}

}  // namespace

void bind_models(Package& package) {
  bind_language_model(package.text);
  bind_chat(package.text);
  package.text.def("_open_model", open_by_name);
  package.text.def("new_llama", new_llama, "tokenizer"_a, nb::kw_only(), "context"_a = 64,
                   "layers"_a = 4, "heads"_a = 4, "key_heads"_a = nb::none(), "width"_a = 128,
                   "A Llama with random weights.");
}

}  // namespace gradus::python
