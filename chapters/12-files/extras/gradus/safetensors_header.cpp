#include <algorithm>
#include <gradus/safetensors_header.hpp>
#include <nlohmann/json.hpp>

namespace gradus::detail {
namespace {

using nlohmann::json;

// Looks the text over before anything is built from it. Returns the number of outermost keys.
std::size_t count_shallow_keys(const std::string& text) {
  std::size_t keys = 0;
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    if (c == '{' || c == '[') ++depth;
    if (c == '}' || c == ']') --depth;
    if (c == ':' && depth == 1) ++keys;
    if (depth > 8) throw FileError("its header is nested more than 8 deep");
  }
  return keys;
}

Ints counts_in(const json& entry, const std::string& key) {
  const auto is_count = [](const json& x) {
    return x.is_number_unsigned() && x.get<std::uint64_t>() <= INT64_MAX;
  };
  const auto list = entry.find(key);
  if (list == entry.end() || !list->is_array() ||
      !std::all_of(list->begin(), list->end(), is_count)) {
    throw FileError("its {} must be a list of whole numbers, from 0 to 2^63 - 1", key);
  }
  Ints counts;
  for (const json& x : *list) counts.push_back(x.get<int64_t>());
  return counts;
}

TensorPlace place_from_json(const std::string& name, const json& entry) {
  const auto dtype = entry.find("dtype");
  if (dtype == entry.end() || !dtype->is_string()) throw FileError("it has no dtype");
  const auto& type_name = dtype->get_ref<const std::string&>();
  const ElementType* type = find_safetensors_type(type_name);
  if (type == nullptr) {
    throw FileError("it holds elements of type {}, which no dtype can", excerpt(type_name));
  }
  const Ints offsets = counts_in(entry, "data_offsets");
  if (offsets.size() != 2 || offsets[0] > offsets[1]) {
    throw FileError("its data_offsets must be a beginning and an end");
  }
  return {name, type, counts_in(entry, "shape"), static_cast<std::uint64_t>(offsets[0]),
          static_cast<std::uint64_t>(offsets[1])};
}

Metadata metadata_from_json(const json& notes) {
  if (notes.is_null()) return {};
  const auto is_string = [](const json& x) { return x.is_string(); };
  if (!notes.is_object() || !std::all_of(notes.begin(), notes.end(), is_string)) {
    throw FileError("its __metadata__ must map strings to strings");
  }
  return notes.get<Metadata>();
}

}  // namespace

SafetensorsHeader header_from_json(const std::string& text) {
  const std::size_t keys = count_shallow_keys(text);
  const json all = json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!all.is_object()) throw FileError("its header is not a valid JSON object");
  if (all.size() != keys) throw FileError("its header has a name twice");

  SafetensorsHeader header;
  for (const auto& item : all.items()) {
    if (item.key() == "__metadata__") {
      header.metadata = metadata_from_json(item.value());
    } else {
      header.places.push_back(in_context(
          excerpt(item.key()), [&] { return place_from_json(item.key(), item.value()); }));
    }
  }
  return header;
}

std::string header_to_json(const SafetensorsHeader& header) {
  json all = json::object();
  if (!header.metadata.empty()) all["__metadata__"] = header.metadata;
  for (const TensorPlace& place : header.places) {
    if (place.name == "__metadata__") throw FileError("a tensor cannot be called __metadata__");
    json& entry = all[place.name];
    entry["dtype"] = std::string(place.type->safetensors);
    entry["shape"] = std::vector<int64_t>(place.shape.begin(), place.shape.end());
    entry["data_offsets"] = {place.begin, place.end};
  }
  try {
    return all.dump();
  } catch (const json::type_error&) {
    throw FileError("its metadata is not UTF-8");
  }
}

}  // namespace gradus::detail
