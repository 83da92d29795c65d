#include "exam/contract.hpp"

#include <algorithm>

#include "exercises/source.hpp"

namespace tutor::exam {
namespace {

bool uses(const Excerpt& function, const Excerpt& other) {
  Strings tokens = tokens_of(join(function.code, "\n"));
  std::erase_if(tokens, [](const std::string& token) { return token[0] == '"'; });
  const std::string code = " " + join(tokens, " ") + " ";
  const bool is_foreign = !other.owner.empty() && other.owner != function.owner;
  if (is_foreign && !is_one_of(other.owner, tokens)) return false;
  if (other.code[0].starts_with("extern Slot")) return false;
  const Strings names = other.names();
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    if (is_one_of(name, {function.names()[0], other.owner}) || (is_foreign && name.ends_with('_')))
      return false;
    if (is_foreign) return contains_any(code, {". " + name + " ", "- > " + name + " "});
    const bool is_local = contains_any(code, {" " + name + " = ", "& " + name + " "});
    return is_one_of(name, tokens) && (!is_local || !other.owner.empty());
  });
}

// What composed_softmax must do is said of softmax.
bool declares(const Excerpt& declaration, const Excerpt& definition) {
  const Strings names = definition.names();
  return !names.empty() && declaration.owner == definition.owner &&
         is_one_of(replaced(names[0], "composed_", ""), declaration.names());
}

// Of several declarations under one comment, only those that are wanted, and without their bodies.
Strings shown_part(const Excerpt& other, const Excerpt& function) {
  const bool is_secret = contains(join(other.whole(), ""), "EXERCISE");
  if (is_secret || (other.code.size() > 3 && other.code.back() == "}")) return other.promise();
  Strings lines = other.comment;
  for (const std::string& line : other.code) {
    const Excerpt one{{}, {line}, other.owner};
    if (line[0] == ' ' || one.names().empty()) return other.whole();
    if (!uses(function, one) && !declares(one, function)) continue;
    const std::size_t body = other.owner.empty() ? std::string::npos : line.find(" { return ");
    lines.push_back(body == std::string::npos ? line : line.substr(0, body) + ";");
  }
  return lines == other.comment ? other.whole() : lines;
}

}  // namespace

Excerpts declarations_for(const fs::path& chapter, const std::string& source) {
  Excerpts all;
  Strings headers = includes_in(source);
  for (std::size_t i = 0; i < headers.size(); ++i) {
    const std::string name = headers[i].substr(1, headers[i].size() - 2);
    for (const char* folder : {"", "gradus", "extras"}) {
      if (!fs::is_regular_file(chapter / folder / name)) continue;
      const std::string text = read_source(chapter / folder / name);
      for (const Excerpt& declaration : declarations_in(text)) all.push_back(declaration);
      for (const std::string& more : includes_in(text)) {
        if (!is_one_of(more, headers)) headers.push_back(more);
      }
    }
  }
  return all;
}

Strings contract_of(const Excerpt& function, const Excerpts& neighbours, const Excerpts& declared,
                    bool is_shader) {
  Strings lines;
  for (const Excerpt& other : neighbours) {
    const bool is_layout = is_shader && other.code.back() != "}";
    const bool has_header = std::any_of(declared.begin(), declared.end(),
                                        [&](const Excerpt& one) { return declares(one, other); });
    if (is_layout || (!has_header && uses(function, other)))
      append(lines, shown_part(other, function));
  }
  Strings own;
  Strings used;
  Strings without_overloads;
  Strings names;
  for (const Excerpt& other : declared) {
    if (declares(other, function)) {
      const bool is_wanted = own.empty() || !function.names()[0].starts_with("operator");
      if (is_wanted) append(own, shown_part(other, function));
    } else if (uses(function, other)) {
      append(used, shown_part(other, function));
      if (is_one_of(other.names()[0], names)) continue;
      append(without_overloads, shown_part(other, function));
      names.push_back(other.names()[0]);
    }
  }
  append(lines, used.size() <= 16 ? used : without_overloads);
  append(lines, own);
  append(lines, function.comment);
  return lines;
}

}  // namespace tutor::exam
