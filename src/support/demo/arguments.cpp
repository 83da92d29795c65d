#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <demo/arguments.hpp>
#include <gradus/error.hpp>
#include <utility>

namespace gradus::demo {
namespace {

// "-3" and a lone "-" are ordinary words.
bool looks_like_option(const std::string& word) {
  return word.size() > 1 && word[0] == '-' &&
         (word[1] == '-' || std::isalpha(static_cast<unsigned char>(word[1])) != 0);
}

template <typename Number>
Number in_range(const std::string& name, Number value, Number least, Number most) {
  if (value < least) {
    throw ValueError("{} must be at least {}, not {}", name, least, value);
  }
  if (value > most) {
    throw ValueError("{} must be at most {}, not {}", name, most, value);
  }
  return value;
}

}  // namespace

std::string help_text(const Usage& usage) {
  std::vector<Parameter> rows = usage.parameters;
  rows.push_back({"--help", "show this text"});
  std::size_t width = 0;
  for (const Parameter& row : rows) {
    width = std::max(width, row.form.size());
  }
  std::string text = usage.summary + "\n\n";
  for (const Parameter& row : rows) {
    text += fmt::format("  {:<{}}  {}\n", row.form, width, row.help);
  }
  return text;
}

Arguments::Arguments(const Usage& usage, const std::vector<std::string>& words) {
  std::vector<std::string> positional_names;
  for (const Parameter& parameter : usage.parameters) {
    const std::string name = parameter.form.substr(0, parameter.form.find(' '));
    if (looks_like_option(name)) {
      entries_[name].kind = name == parameter.form ? Kind::flag : Kind::option;
    } else {
      positional_names.push_back(name);
    }
  }
  for (const std::string& name : positional_names) {
    entries_[name].kind = Kind::positional;
  }
  auto next_positional = positional_names.begin();
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (looks_like_option(words[i])) {
      i = read_option(words, i);
    } else if (next_positional != positional_names.end()) {
      entries_[*next_positional++] = {Kind::positional, true, words[i]};
    } else {
      throw ValueError("unexpected argument '{}'; --help lists what this demo takes", words[i]);
    }
  }
}

std::size_t Arguments::read_option(const std::vector<std::string>& words, std::size_t i) {
  const std::size_t equals = words[i].find('=');
  const std::string name = words[i].substr(0, equals);
  if (!entries_.contains(name)) {
    throw ValueError("unknown option {}; --help lists what this demo takes", name);
  }
  Entry& option = entries_[name];
  const bool is_repeat = std::exchange(option.given, true);
  if (option.kind == Kind::flag) {
    if (equals != std::string::npos) {
      throw ValueError("{} takes no value", name);
    }
    return i;
  }
  const std::string earlier = std::exchange(option.value, "");
  if (equals != std::string::npos) {
    option.value = words[i].substr(equals + 1);
  } else if (i + 1 < words.size() && !words[i + 1].starts_with("--")) {
    option.value = words[++i];
  }
  if (option.value.empty()) {
    throw ValueError("{} needs a value", name);
  }
  if (is_repeat && option.value != earlier) {
    throw ValueError("{} is given twice, as '{}' and '{}'; give one", name, earlier, option.value);
  }
  return i;
}

const Arguments::Entry& Arguments::entry(const std::string& name) const {
  if (!entries_.contains(name)) {
    throw ValueError("the demo asks for {}, which its Usage does not declare", name);
  }
  return entries_.at(name);
}

bool Arguments::has(const std::string& name) const { return entry(name).given; }

std::string Arguments::text(const std::string& name, const std::string& fallback) const {
  return has(name) ? entry(name).value : fallback;
}

int64_t Arguments::integer(const std::string& name, int64_t fallback, int64_t least,
                           int64_t most) const {
  if (!has(name)) {
    return fallback;
  }
  const std::string& word = entry(name).value;
  const char* end = word.data() + word.size();
  int64_t value = 0;
  const std::from_chars_result parsed = std::from_chars(word.data(), end, value);
  if (parsed.ec == std::errc::result_out_of_range) {
    throw ValueError("{} must be from {} to {}, not {}", name, least, most, word);
  }
  if (parsed.ec != std::errc() || parsed.ptr != end) {
    throw ValueError("{} needs a whole number, not '{}'", name, word);
  }
  return in_range(name, value, least, most);
}

double Arguments::real(const std::string& name, double fallback, double least, double most) const {
  if (!has(name)) {
    return fallback;
  }
  const std::string& word = entry(name).value;
  char* end = nullptr;
  const double value = std::strtod(word.c_str(), &end);
  if (word.empty() || *end != '\0' || !std::isfinite(value)) {
    throw ValueError("{} needs a finite number such as 0.5, not '{}'", name, word);
  }
  return in_range(name, value, least, most);
}

}  // namespace gradus::demo
