// Reading and checking the settings of a kind of model, which errors name.
#pragma once

#include <gradus/file_errors.hpp>
#include <map>
#include <private/json_files.hpp>
#include <sstream>

namespace gradus::detail {

// The limits are far beyond any real model, and keep the count of weights from overflowing.
inline void check_count(const char* kind, std::string_view name, int64_t count, int64_t most) {
  if (count >= 1 && count <= most) return;
  throw ValueError("{}: {} must be from 1 to {}, not {}", kind, name, most, count);
}

// Words of the form name=value, each of which can be taken once.
class WrittenSettings {
 public:
  WrittenSettings(const char* kind, std::string_view text) : kind_(kind) {
    std::istringstream words{std::string(text)};
    for (std::string word; words >> word;) {
      const size_t equals = word.find('=');
      if (equals == std::string::npos ||
          !values_.emplace(word.substr(0, equals), word.substr(equals + 1)).second) {
        throw ValueError("{}: {} is not a new setting, as name=value", kind_, excerpt(word));
      }
    }
  }

  template <class T>
  T take(const std::string& name) {
    const auto found = values_.extract(name);
    if (found.empty()) throw ValueError("{}: the setting {} is missing", kind_, name);
    std::istringstream text(found.mapped());
    text.imbue(std::locale::classic());
    T value{};
    if (text >> std::boolalpha >> value && text.peek() == EOF) return value;
    throw ValueError("{}: {} cannot be {}", kind_, name, excerpt(found.mapped()));
  }

  void expect_no_more() const {
    if (values_.empty()) return;
    throw ValueError("{}: there is no setting {}", kind_, excerpt(values_.begin()->first));
  }

 private:
  const char* kind_;
  std::map<std::string, std::string> values_;
};

// A setting of config.json that is a whole number above 0.
inline int64_t count_in(const nlohmann::json& settings, const std::string& name) {
  if (!setting(settings, name).is_number_unsigned() || settings[name].get<int64_t>() < 1) {
    refuse_setting(settings, name, "a whole number above 0, with no quotes or point");
  }
  return settings[name].get<int64_t>();
}

// One that is any number, or is left out.
inline double number_in(const nlohmann::json& settings, const std::string& name, double fallback) {
  if (!settings.contains(name)) return fallback;
  if (!settings[name].is_number()) refuse_setting(settings, name, "a number");
  return settings[name].get<double>();
}

}  // namespace gradus::detail
