// `export`.
#include <fmt/format.h>

#include <demo/chosen_model.hpp>
#include <demo/quantise_command.hpp>
#include <demo/tuning_commands.hpp>
#include <gradus/save_folder.hpp>

namespace gradus::demo {

Usage export_usage() {
  return {"Writes a model for transformers or for llama.cpp, with its adapters merged.",
          {model_parameter(default_tuned),
           {"--out NAME", "a new folder, or a new file whose name ends in .gguf"},
           {"--bits N", "32 or 16, or in GGUF also 8 or 4 (32 in a folder, 16 in GGUF)"},
           type_parameter(),
           download_parameter()}};
}

void export_command(const Arguments& given) {
  const std::filesystem::path path = chosen_output(given);
  const bool as_gguf = path.extension() == ".gguf" || path.extension() == ".GGUF";
  const Packing packing = chosen_packing(given, as_gguf ? 16 : 32);
  if (!as_gguf && has_blocks(packing)) {
    throw ValueError("a folder cannot hold {}. End the name in .gguf", packing);
  }
  const PairedModel model = chosen_model(given, default_tuned);
  if (as_gguf) return write_gguf(path, model, packing);

  save_folder(path, model, dtype_for(packing));
  fmt::print("The model is in {}.\n", path.string());
  if (dynamic_cast<const CharTokenizer*>(model.tokenizer.get()) != nullptr) {
    fmt::print(
        stderr,
        "note: only Gradus reads its tokenizer. A token's number is its character's place in "
        "characters.json. One that is trained with --bpe has a tokenizer.json\n");
  }
}

}  // namespace gradus::demo
