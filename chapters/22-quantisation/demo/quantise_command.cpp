// `quantise`.
#include <fmt/format.h>

#include <demo/chosen_model.hpp>
#include <demo/llama_commands.hpp>
#include <demo/quantise_command.hpp>

namespace gradus::demo {
namespace {

Usage quantise_usage() {
  return {"Writes a model as a GGUF file, with fewer bits for each weight.",
          {model_parameter(default_chat_model),
           {"--bits N", "16, 8 or 4 (8)"},
           type_parameter(),
           {"--out FILE", "the new file, such as small.gguf"},
           download_parameter()}};
}

void quantise_command(const Arguments& given) {
  const Packing packing = chosen_packing(given, 8);
  const std::filesystem::path path = chosen_output(given);
  write_gguf(path, chosen_model(given, default_chat_model), packing);
}

}  // namespace

void add_quantise(Commands& commands) {
  commands.push_back(
      {"quantise", "make a model smaller and faster", quantise_usage, quantise_command});
}

Parameter type_parameter() {
  return {"--type NAME", "in place of --bits: f32, f16, bf16, q8_0, q4_0 or iq4_nl"};
}

Packing chosen_packing(const Arguments& given, int64_t usual_bits) {
  if (!given.has("--type")) return packing_of(given.integer("--bits", usual_bits));
  if (given.has("--bits")) throw ValueError("give --bits or --type, and not both");
  return packing_named(given.text("--type"));
}

std::filesystem::path chosen_output(const Arguments& given) {
  std::filesystem::path path = given.text("--out");
  if (path.empty()) throw ValueError("say where to write it, with --out");
  if (!path.has_filename()) path = path.parent_path();
  if (std::filesystem::exists(std::filesystem::symlink_status(path))) {
    throw FileError("{} exists, and will not be overwritten. Name another with --out",
                    path.string());
  }
  if (!std::filesystem::is_directory(std::filesystem::absolute(path).parent_path())) {
    throw FileError("there is no folder {}", path.parent_path().string());
  }
  return path;
}

void write_gguf(const std::filesystem::path& path, const PairedModel& model, Packing packing) {
  const Gguf file = to_gguf(model, packing);
  save_gguf(path, file);
  std::map<Packing, int64_t> counts;
  for (const auto& [name, tensor] : file.tensors)
    counts[tensor.packing] += tensor.rows * tensor.columns;
  for (const auto& [kind, count] : counts)
    fmt::print("{:12} weights in {}\n", count, to_string(kind));
  fmt::print("{} has {:.1f} MB.\n", path.string(), std::filesystem::file_size(path) / 1e6);
  if (file.settings.contains("gradus.tokenizer")) {
    fmt::print(stderr,
               "note: GGUF has no such tokenizer, so other programs can give this model only the "
               "numbers of tokens. One that is trained with --bpe can be given text\n");
  }
}

}  // namespace gradus::demo
