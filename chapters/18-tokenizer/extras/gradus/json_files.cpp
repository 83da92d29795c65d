#include <algorithm>
#include <fstream>
#include <private/json_files.hpp>
#include <sstream>

namespace gradus::detail {

using nlohmann::json;

namespace {

// Not `read_text`, which would change a line end that is inside a token.
std::string bytes_in_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!is_there(path)) throw FileError("there is no such file");
  if (!std::filesystem::is_regular_file(path, ignored)) throw FileError("it is not a plain file");
  if (std::filesystem::file_size(path, ignored) > 100'000'000) {
    throw FileError("it is longer than the limit of 100,000,000 bytes");
  }
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw FileError("it cannot be opened");
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

json parsed(const std::string& text) {
  try {
    return json::parse(text);
  } catch (const json::parse_error& error) {
    const std::string_view read = std::string_view(text).substr(0, error.byte - 1);
    throw FileError("it stops being JSON, in UTF-8, on line {}",
                    std::count(read.begin(), read.end(), '\n') + 1);
  } catch (const json::out_of_range&) {
    throw FileError("it has a number that is too large");
  }
}

}  // namespace

json read_json_object(const std::filesystem::path& path) {
  return in_context("cannot read " + path.string(), [&] {
    json object = parsed(bytes_in_file(path));
    if (!object.is_object()) throw FileError("it is not a JSON object");
    return object;
  });
}

bool is_there(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

const json& setting(const json& settings, const std::string& name) {
  static const json null;
  return settings.contains(name) ? settings[name] : null;
}

void refuse_setting(const json& settings, const std::string& name, std::string_view wanted) {
  if (!settings.contains(name)) throw FileError("it has no {}", name);
  // A part of a tokenizer is best known by its type.
  const json& type = setting(settings[name], "type");
  const json& value = type.is_string() ? type : settings[name];
  std::string text = value.is_primitive() ? value.dump() : value.type_name();
  if (value.is_string()) text = value.get<std::string>();
  throw FileError("its {} is {}, and Gradus needs {}", name, excerpt(text), wanted);
}

void require_setting(const json& settings, const std::string& name, const json& wanted) {
  if (settings.contains(name) && settings[name] != wanted) {
    refuse_setting(settings, name, wanted.dump());
  }
}

void require_unset(const json& settings, const std::string& name) {
  const json& value = setting(settings, name);
  for (const json& unset : {json(false), json(0), json("")}) {
    if (value.empty() || value == unset) return;
  }
  refuse_setting(settings, name, value.is_boolean() ? "false" : "none");
}

bool flag_in(const json& settings, const std::string& name, bool fallback) {
  const json& value = setting(settings, name);
  if (value.is_null()) return fallback;
  if (!value.is_boolean()) refuse_setting(settings, name, "true or false");
  return value.get<bool>();
}

std::string text_in(const json& settings, const std::string& name) {
  if (!setting(settings, name).is_string()) refuse_setting(settings, name, "a string");
  return settings[name].get<std::string>();
}

}  // namespace gradus::detail
