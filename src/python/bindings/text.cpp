// Chapter 18's tokenizers, and those of chapter 20's functions that need no model.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/variant.h>

#include <glue/package.hpp>
#include <glue/threads.hpp>
#include <gradus/gpt2.hpp>
#include <gradus/heartbeat.hpp>
#include <gradus/next_token.hpp>
#include <gradus/sampling.hpp>
#include <gradus/tokenizer.hpp>

namespace gradus::python {
namespace {

using Text = std::variant<nb::str, nb::bytes>;

// The bytes as they are, or a str as UTF-8. They last as long as `text` does.
std::string_view bytes_of(const Text& text) {
  if (const auto* bytes = std::get_if<nb::bytes>(&text)) return {bytes->c_str(), bytes->size()};
  Py_ssize_t size = 0;
  const char* start = PyUnicode_AsUTF8AndSize(std::get<nb::str>(text).ptr(), &size);
  if (start == nullptr) throw nb::python_error();
  return {start, static_cast<std::size_t>(size)};
}

nb::bytes to_bytes(const std::string& text) { return nb::bytes(text.data(), text.size()); }

nb::str decode(const Tokenizer& tokenizer, Operand ids) {
  return nb::str(to_bytes(tokenizer.decode(to_ids(ids.value))).attr("decode")("utf-8", "replace"));
}

// What pickle and copy keep of a tokenizer: itself, and the attributes of a subclass.
nb::tuple state_of_tokenizer(nb::pointer_and_handle<Tokenizer> self) {
  return nb::make_tuple(self.p->serialise(), nb::getattr(self.h, "__dict__", nb::none()));
}

template <class Kind>
void restore_tokenizer(nb::pointer_and_handle<Kind> self, const nb::tuple& state) {
  const auto parsed = parse_tokenizer(bytes_of(nb::cast<Text>(state[0])));
  if (!state[1].is_none()) self.h.attr("__dict__").attr("update")(state[1]);
  new (self.p) Kind(std::move(dynamic_cast<Kind&>(*parsed)));
}

// A stream, and the Python object whose tokenizer it reads.
struct HeldStream {
  HeldStream(nb::handle held, std::string waiting)
      : tokenizer(nb::borrow(held)), stream(nb::cast<const Tokenizer&>(held), std::move(waiting)) {}

  nb::object tokenizer;
  TextStream stream;
};

void bind_stream(nb::module_& text) {
  nb::class_<HeldStream>(text, "TextStream", "Decodes tokens that may split a character.")
      .def(
          "__init__",
          [](HeldStream* self, nb::handle_t<Tokenizer> given) { new (self) HeldStream(given, ""); },
          "tokenizer"_a)
      .def(
          "push", [](HeldStream& self, int64_t token) { return self.stream.push(token); },
          "token"_a, "The characters that this token completes.")
      .def(
          "finish", [](HeldStream& self) { return self.stream.finish(); },
          "Gives up on any character that is unfinished.")
      .def("__getstate__",
           [](const HeldStream& self) {
             return nb::make_tuple(self.tokenizer, to_bytes(self.stream.waiting()));
           })
      .def("__setstate__", [](HeldStream* self, const nb::tuple& state) {
        new (self) HeldStream(state[0], std::string(bytes_of(nb::cast<Text>(state[1]))));
      });
}

void bind_tokenizers(nb::module_& text) {
  using Any = const Tokenizer&;
  nb::class_<Tokenizer>(text, "Tokenizer", "The base of every tokenizer.")
      .def_prop_ro("vocab_size", &Tokenizer::vocab_size, "How many tokens it has.")
      .def(
          "encode", [](Any self, const Text& given) { return self.encode(bytes_of(given)); },
          "text"_a, "The ids of tokens that spell the text. None is a special token.")
      .def("decode", decode, "ids"_a, "The tokens as a str. A broken character becomes U+FFFD.")
      .def(
          "decode_bytes",
          [](Any self, Operand ids) { return to_bytes(self.decode(to_ids(ids.value))); }, "ids"_a,
          "The tokens' bytes, exactly.")
      .def("save", &Tokenizer::save, "folder"_a, "Writes the files that load_tokenizer reads.")
      .def("serialise", &Tokenizer::serialise, "The whole of it as text, for parse_tokenizer.")
      .def("__getstate__", state_of_tokenizer);

  nb::class_<CharTokenizer, Tokenizer>(text, "CharTokenizer", "One token for each character.")
      .def(
          "__init__",
          [](CharTokenizer* self, const Text& given) { new (self) CharTokenizer(bytes_of(given)); },
          "text"_a)
      .def("__setstate__", restore_tokenizer<CharTokenizer>);

  nb::class_<BpeTokenizer, Tokenizer>(text, "BpeTokenizer", "Byte-pair encoding, as in GPT-2.")
      .def_static(
          "train",
          [](const Text& given, int64_t vocab_size, const std::vector<std::string>& specials) {
            return BpeTokenizer::train(bytes_of(given), vocab_size, {specials});
          },
          "text"_a, "vocab_size"_a, "special_tokens"_a = std::vector<std::string>(),
          "Learns up to vocab_size tokens, counting the 256 bytes and the special tokens.")
      .def(
          "encode_with_specials",
          [](const BpeTokenizer& self, const Text& given) {
            return self.encode_with_specials(bytes_of(given));
          },
          "text"_a, "Like encode, but a special token's spelling becomes that token.")
      .def(
          "special_id",
          [](const BpeTokenizer& self, const Text& name) {
            return self.special_id(bytes_of(name));
          },
          "spelling"_a, "The id of a special token, such as '<|endoftext|>'.")
      .def_prop_ro("merges", &BpeTokenizer::merges, "Pairs of ids, the earliest first.")
      .def_prop_ro("special_tokens", &BpeTokenizer::special_tokens, "Their spellings, by id.")
      .def("__setstate__", restore_tokenizer<BpeTokenizer>);

  text.def("load_tokenizer", load_tokenizer, "folder"_a, "Reads either kind, or GPT-2's own.");
  text.def(
      "parse_tokenizer", [](const Text& given) { return parse_tokenizer(bytes_of(given)); },
      "text"_a, "The tokenizer whose serialise gave this text.");
}

}  // namespace

void bind_text(Package& package) {
  // A tokenizer keeps the GIL while it works.
  detail::on_heartbeat = [] {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();  // such as Ctrl-C
  };
  bind_tokenizers(package.text);
  bind_stream(package.text);
  package.text.def("load_end_tokens", load_end_tokens, "folder"_a,
                   "The eos_token_id of a model's folder, as a list. None if it does not say.");
  package.text.def(
      "random_windows",
      [](const Tensor& tokens, int64_t count, int64_t length) {
        const Scope kept = keep_gil();
        const Dataset drawn = random_windows(tokens, count, length);
        return std::pair(drawn.inputs, drawn.targets);
      },
      "tokens"_a, "count"_a, "length"_a,
      "Stretches [count, length] of tokens [N], and the same stretches one token later.");
  package.text.def(
      "next_token_chances",
      [](const Tensor& logits, double temperature, int64_t top_k, double top_p) {
        return next_token_chances(logits, {temperature, top_k, top_p});
      },
      "logits"_a, nb::kw_only(), "temperature"_a = 1.0, "top_k"_a = 0, "top_p"_a = 1.0,
      "The chance with which generate would choose each token, given logits [V].");
}

}  // namespace gradus::python
