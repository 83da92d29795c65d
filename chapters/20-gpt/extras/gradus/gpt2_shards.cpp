// Hugging Face's weights, which a large model spreads over several files.
#include <gradus/gpt2.hpp>
#include <private/json_files.hpp>

namespace gradus {
namespace {

// For each file, the names of the weights that the index puts in it.
using Shards = std::map<std::string, std::vector<std::string>>;

Shards shards_in(const nlohmann::json& index) {
  const nlohmann::json& homes = detail::setting(index, "weight_map");
  if (!homes.is_object()) detail::refuse_setting(index, "weight_map", "an object");
  Shards shards;
  for (const auto& item : homes.items()) {
    const std::string file = detail::text_in(homes, item.key());
    if (std::filesystem::path(file).has_parent_path()) {
      detail::refuse_setting(homes, item.key(), "the name of a file in this folder");
    }
    shards[file].push_back(item.key());
  }
  return shards;
}

StateDict joined_shards(const std::filesystem::path& index_path, SafetensorsReader* read) {
  const nlohmann::json index = detail::read_json_object(index_path);
  return detail::in_context("cannot follow " + index_path.string(), [&] {
    StateDict all;
    for (const auto& [file, names] : shards_in(index)) {
      const StateDict shard = read(index_path.parent_path() / file);
      for (const std::string& name : names) {
        if (!shard.contains(name)) throw FileError("{} lacks {}", file, detail::excerpt(name));
      }
      for (const auto& [name, weight] : shard) {
        if (all.contains(name)) throw FileError("two shards have {}", detail::excerpt(name));
        all[name] = weight;
      }
    }
    return all;
  });
}

}  // namespace

StateDict load_published_weights(const std::filesystem::path& folder, SafetensorsReader* read) {
  const std::filesystem::path whole = folder / "model.safetensors";
  const std::filesystem::path index = folder / "model.safetensors.index.json";
  if (detail::is_there(whole)) return read(whole);
  if (detail::is_there(index)) return joined_shards(index, read);
  throw FileError(
      "{} has no model.safetensors, whole or in shards. If it has a pytorch_model.bin, which is a "
      "pickle, load that in transformers and call save_pretrained",
      folder.string());
}

}  // namespace gradus
