// The one function that the page calls, and what the library expects of any program.
#include <demo/spelling.hpp>
#include <map>

#include "live.hpp"

namespace gradus {

void install_kernels() {}

// The page has seen to that, since the browser knows Unicode.
std::string demo::standard_spelling(std::string_view text) { return std::string(text); }

}  // namespace gradus

namespace gradus::live {
namespace {

std::map<std::string, Json (*)(const Json&)>& questions() {
  static std::map<std::string, Json (*)(const Json&)> all;
  return all;
}

}  // namespace

Question::Question(const std::string& name, Json (*answer)(const Json&)) {
  questions()[name] = answer;
}

// The text lasts until the next call. It holds either an "answer" or an "error".
extern "C" const char* answer(const char* name, const char* given) {
  static std::string text;
  Json reply;
  try {
    reply = {{"answer", questions().at(name)(Json::parse(given))}};
  } catch (const std::exception& error) {
    reply = {{"error", error.what()}};
  }
  text = reply.dump(-1, ' ', false, Json::error_handler_t::replace);
  return text.c_str();
}

}  // namespace gradus::live
