// Reading the JSON files of a model's folder. Users of the library need no JSON package, so this
// header is not among theirs.
#pragma once

#include <filesystem>
#include <gradus/file_errors.hpp>
#include <nlohmann/json.hpp>

namespace gradus::detail {

// The object that a file holds. Throws a FileError that names the file.
nlohmann::json read_json_object(const std::filesystem::path& path);

// False also if the path cannot be examined.
bool is_there(const std::filesystem::path& path);

// The member of that name, or null if there is none, or if `settings` is not an object.
const nlohmann::json& setting(const nlohmann::json& settings, const std::string& name);

// Throws "its NAME is VALUE, and Gradus needs WANTED".
[[noreturn]] void refuse_setting(const nlohmann::json& settings, const std::string& name,
                                 std::string_view wanted);

// The setting may be left out, and otherwise must have this value.
void require_setting(const nlohmann::json& settings, const std::string& name,
                     const nlohmann::json& wanted);

// The setting must be left out, null, false, 0 or empty.
void require_unset(const nlohmann::json& settings, const std::string& name);

// Each refuses a setting of another type. A flag that is left out, or null, is `fallback`.
bool flag_in(const nlohmann::json& settings, const std::string& name, bool fallback);
std::string text_in(const nlohmann::json& settings, const std::string& name);

}  // namespace gradus::detail
