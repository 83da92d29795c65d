#include "exercises/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

namespace tutor {
namespace {

// Rewrites the start of EXPECT_EQ(actual, expected)'s message:
//   Expected equality of these values: / code / "Which is: value" / code / "Which is: value"
Strings plain_equality(const Strings& lines) {
  std::size_t next = 1;
  const auto operand = [&] {
    const std::string code = next < lines.size() ? trimmed(lines[next++]) : "";
    const std::string label = "    Which is: ";
    const bool has_value = next < lines.size() && lines[next].starts_with(label);
    return std::pair(code, has_value ? lines[next++].substr(label.size()) : code);
  };
  const auto actual = operand();
  const auto expected = operand();
  Strings plain = {actual.first, "expected " + expected.second, "  actual " + actual.second};
  plain.insert(plain.end(), lines.begin() + static_cast<std::ptrdiff_t>(next), lines.end());
  return plain;
}

// The same for EXPECT_NEAR(actual, expected, bound), whose message begins with four lines:
//   The difference ... which exceeds ... / three times "code evaluates to value"
Strings plain_nearness(const Strings& lines) {
  const std::string label = " evaluates to ";
  const auto has_value = [&](const std::string& line) { return contains(line, label); };
  if (lines.size() < 4 || !std::all_of(lines.begin() + 1, lines.begin() + 4, has_value)) {
    return lines;
  }
  const auto value = [&](const std::string& line) {
    return std::strtod(line.substr(line.rfind(label) + label.size()).c_str(), nullptr);
  };
  Strings plain = {lines[1].substr(0, lines[1].rfind(label)),
                   fmt::format("expected {}, to within {}", value(lines[2]), value(lines[3])),
                   fmt::format("  actual {}", value(lines[1]))};
  plain.insert(plain.end(), lines.begin() + 4, lines.end());
  return plain;
}

std::string cause_of(const Outcome& outcome, const std::string& output) {
  if (outcome.timed_out) return "It did not finish in time. Is there a loop that never ends?";
  if (outcome.flooded) return "It printed too much, and was stopped. Is there a print in a loop?";
  if (contains_any(
          output, {"out of bounds", "buffer-overflow", "buffer-underflow", "__n < this->size()"})) {
    return "It went out of bounds: it used an element that is not there. Check each index and "
           "limit.";
  }
  if (contains_any(output, {"!this->empty()", "!empty()"}))
    return "It took an element from an empty list.";
  if (contains(output, "use-after-")) {
    return "It used something that no longer exists. Does a lambda or a pointer outlive its "
           "variable?";
  }
  if (contains(output, "stack-overflow"))
    return "It overflowed the stack. Does it recurse too deeply?";
  if (contains_any(output,
                   {"rss limit", "out-of-memory", "allocation-size-too-big", "bad_alloc"})) {
    return "It ran out of memory. Does a list grow without end?";
  }
  if (contains(output, ": FPE") || outcome.status == 128 + SIGFPE)
    return "It divided an integer by 0.";
  if (contains(output, ": SEGV") || outcome.status == 128 + SIGSEGV) {
    return "It crashed on memory that is not its own: a reference that outlived its variable, an "
           "index far out of bounds, a null pointer or endless recursion.";
  }
  if (outcome.status > 128 || contains(output, "Sanitizer")) return "It crashed.";
  return fmt::format("The program left in the middle of the test, with status {}.", outcome.status);
}

// The innermost frame of the sanitizer's stack that is in a source file of a chapter.
std::string crash_site(const Strings& output) {
  for (const std::string& line : output) {
    if (!trimmed(line).starts_with("#") ||
        !contains(line, contains(line, "/mine/") ? "pp:" : ".cpp:"))
      continue;
    if (!contains_any(line, {"/gradus/", "/practice/", "/mine/"}) || contains(line, "src/support/"))
      continue;
    const std::size_t path = line.find(" /");
    if (path != std::string::npos) return line.substr(path + 1);
  }
  return "";
}

}  // namespace

Strings plain_message(const Strings& message) {
  const auto trace = std::find(message.begin(), message.end(), "Google Test trace:");
  Strings body(message.begin(), trace);
  if (body.empty()) return body;
  if (body[0] == "Expected equality of these values:") body = plain_equality(body);
  if (body[0].starts_with("The difference between ")) body = plain_nearness(body);
  body[0] = replaced(body[0], "C++ exception with description \"", "It threw: ");
  body.back() = replaced(body.back(), "\" thrown in the test body.", "");

  Strings plain;
  for (auto line = trace + (trace == message.end() ? 0 : 1); line != message.end(); ++line) {
    const std::size_t label = line->find("pp:");
    const std::size_t text = label == std::string::npos ? label : line->find(": ", label);
    plain.push_back(text == std::string::npos ? *line : "with " + line->substr(text + 2));
  }
  plain.insert(plain.end(), body.begin(), body.end());
  std::erase(plain, "");
  return plain;
}

void explain_stop(const Outcome& outcome, TestRun& run) {
  run.message = {cause_of(outcome, join(run.printed, "\n"))};
  run.crashed = !outcome.timed_out && !outcome.flooded;
  run.place = crash_site(run.printed);
  const auto report = std::find_if(run.printed.begin(), run.printed.end(), [](const auto& line) {
    return contains_any(line, {"==========", "AddressSanitizer", "Assertion '", "rss limit"});
  });
  run.printed.erase(report, run.printed.end());
}

// The sanitizer cannot be relied on for this: it does not see the library follow the reference.
void blame_dangling_rule(const fs::path& source, TestRun& run) {
  const std::string text = read_file(source);
  const Strings lines = contains(text, "record(") ? lines_of(text) : Strings();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string code = lines[i].substr(0, lines[i].find("//"));
    const bool is_rule = contains_any(code, {"wrt(", " grad)", " grad,"});
    if (!is_rule || !contains_any(code, {"[&", ", &"})) continue;
    if (run.crashed) run.message = {};
    append(
        run.message,
        {fmt::format("The rule at {}:{} captures by reference.", source.string(), i + 1),
         "It runs in backward, when those variables are gone. Capture copies: [n], or for a tensor "
         "[b = saved(b)]."});
    return;
  }
}

}  // namespace tutor
