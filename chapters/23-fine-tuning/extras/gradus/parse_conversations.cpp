#include <algorithm>
#include <cctype>
#include <gradus/conversations.hpp>
#include <private/json_files.hpp>
#include <sstream>

namespace gradus {
namespace {

using nlohmann::json;

// People write "User" and "Role" too.
std::string in_lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  return text;
}

json with_lower_case_names(const json& object) {
  if (!object.is_object())
    throw FileError("it is a JSON {}, and not an object", object.type_name());
  json lowered = json::object();
  for (const auto& item : object.items()) {
    const bool is_new = lowered.emplace(in_lower_case(item.key()), item.value()).second;
    if (!is_new) throw FileError("it has {} twice", detail::excerpt(item.key()));
  }
  return lowered;
}

Message message_from(const json& given) {
  const json entry = with_lower_case_names(given);
  detail::require_unset(entry, "tool_calls");
  detail::require_setting(entry, "weight", 1);
  Message message{in_lower_case(detail::text_in(entry, "role")), detail::text_in(entry, "content")};
  if (message.role != "system" && message.role != "user" && message.role != "assistant") {
    detail::refuse_setting(entry, "role", "system, user or assistant");
  }
  return message;
}

bool is_answer(const Message& message) { return message.role == "assistant"; }

Conversation conversation_from(const json& given) {
  const json entry = with_lower_case_names(given);
  detail::require_unset(entry, "tools");
  Conversation turns;
  if (detail::setting(entry, "messages").is_array()) {
    detail::require_unset(entry, "system");  // it belongs among the messages
    for (const json& message : entry["messages"]) {
      const std::string where = "message " + std::to_string(turns.size() + 1);
      turns.push_back(detail::in_context(where, [&] { return message_from(message); }));
    }
  } else if (entry.contains("prompt")) {
    if (entry.contains("system")) turns.push_back({"system", detail::text_in(entry, "system")});
    turns.push_back({"user", detail::text_in(entry, "prompt")});
    turns.push_back({"assistant", detail::text_in(entry, "completion")});
  } else {
    throw FileError(R"(it has neither a list of "messages" nor a "prompt" and a "completion")");
  }
  if (std::none_of(turns.begin(), turns.end(), is_answer)) {
    throw FileError("the conversation has no answer: no message has the role assistant");
  }
  for (const Message& turn : turns) {
    if (is_answer(turn) && turn.content.find_first_not_of(" \t\n") == std::string::npos) {
      throw FileError("the conversation has an answer with no words in it");
    }
  }
  return turns;
}

// The next value, which may run over several lines.
json next_value(std::istream& stream) {
  try {
    json value;
    stream >> value;
    return value;
  } catch (const json::exception&) {
    throw FileError("what starts there is not JSON. Is a quote, a comma or a bracket missing?");
  }
}

}  // namespace

std::vector<Conversation> parse_conversations(const std::string& text, const std::string& source) {
  std::vector<Conversation> all;
  std::istringstream stream(text);
  int64_t line = 1;
  for (auto counted = text.begin(); !(stream >> std::ws).eof();) {
    const auto start = text.begin() + stream.tellg();
    line += std::count(std::exchange(counted, start), start, '\n');
    detail::in_context("line " + std::to_string(line) + " of " + source, [&] {
      const json value = next_value(stream);
      if (!value.is_array()) return all.push_back(conversation_from(value));
      for (size_t i = 0; i < value.size(); ++i) {
        const std::string where = "item " + std::to_string(i + 1) + " of the list";
        all.push_back(detail::in_context(where, [&] { return conversation_from(value[i]); }));
      }
    });
  }
  if (all.empty()) throw FileError("{} has no conversation in it", source);
  return all;
}

}  // namespace gradus
