#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <demo/writing.hpp>
#include <gradus/unicode.hpp>

namespace gradus::demo {

constexpr int64_t line_width = 50;

Usage writing_usage(const std::string& summary, std::vector<Parameter> own,
                    const GenerateOptions& usual) {
  using fmt::format;
  const SamplingOptions& how = usual.sampling;
  own.insert(
      own.end(),
      {{"--tokens N", format("the most to write ({})", usual.max_tokens)},
       {"--temperature T",
        format("higher is bolder; 0 always takes the likeliest token ({})", how.temperature)},
       {"--top-k K", format("choose among only the K likeliest; 0 for all ({})", how.top_k)},
       {"--top-p P", "and among only the fewest whose chances add up to P (1)"},
       {"--seed N", "the same seed gives the same text (0)"},
       download_parameter()});
  return {summary, own};
}

GenerateOptions chosen_writing(const Arguments& given, const GenerateOptions& usual) {
  const SamplingOptions how{given.real("--temperature", usual.sampling.temperature, 0),
                            given.integer("--top-k", usual.sampling.top_k),
                            given.real("--top-p", 1, 0, 1)};
  how.validate();
  return {given.integer("--tokens", usual.max_tokens), how, given.integer("--seed", 0)};
}

std::vector<int64_t> opening_of(const PairedModel& model) {
  for (int64_t id = 0; id < model.tokenizer->vocab_size(); ++id) {
    if (model.tokenizer->token(id) == "\n") return {id};
  }
  return {0};  // it has never seen a line end, and the least character is usually a space
}

void write_with(PairedModel& model, const std::vector<int64_t>& prompt,
                const GenerateOptions& options, const std::function<void(std::string_view)>& show) {
  TextStream stream(*model.tokenizer);
  generate(*model.network, prompt, options, [&](int64_t token) {
    if (std::count(model.end_tokens.begin(), model.end_tokens.end(), token) > 0) return false;
    if (token < model.tokenizer->vocab_size()) show(stream.push(token));  // else it is padding
    return true;
  });
  show(stream.finish());
}

void print_at_once(std::string_view text) {
  // An untrained model writes any byte, and a terminal would obey some of them.
  for (const char byte : text) {
    const bool control = static_cast<unsigned char>(byte) < ' ' && byte != '\n' && byte != '\t';
    if (!control) std::fputc(byte, stdout);
  }
  if (std::fflush(stdout) != 0) throw FileError("cannot write the output");
}

std::string one_line_of(std::string_view text) {
  std::u32string line = to_code_points(text).substr(0, line_width);
  for (char32_t& character : line) {
    if (character < ' ') character = character == '\n' ? U'¶' : ' ';
  }
  return to_utf8(line);
}

std::string one_line_by(PairedModel& model, uint64_t seed) {
  std::string text;
  write_with(model, opening_of(model),
             {.max_tokens = line_width, .sampling = {.temperature = 0.8}, .seed = seed},
             [&](std::string_view piece) { text += piece; });
  return one_line_of(text);
}

}  // namespace gradus::demo
