// The header is a Python literal. We read only the little of Python that it needs.
#include <algorithm>
#include <charconv>
#include <gradus/npy.hpp>
#include <set>

namespace gradus::detail {
namespace {

class PythonText {
 public:
  explicit PythonText(std::string_view text) : rest_(text) {}

  bool at_end() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_.empty();
  }

  // Moves past `word`, if it comes next.
  bool accept(std::string_view word) {
    if (at_end() || !rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word)) fail(excerpt(word));
  }

  std::string string() {
    const bool single = accept("'");
    if (!single && !accept("\"")) fail("a string");
    const std::size_t end = rest_.find(single ? '\'' : '"');
    if (end == std::string_view::npos) fail("a closing quote");
    std::string inside(rest_.substr(0, end));
    rest_.remove_prefix(end + 1);
    return inside;
  }

  bool boolean() {
    if (accept("True")) return true;
    if (!accept("False")) fail("True or False");
    return false;
  }

  Shape tuple() {
    Shape shape;
    expect("(");
    while (!accept(")")) {
      shape.push_back(integer());
      if (accept(",")) continue;
      if (shape.size() == 1) fail("','");  // (3) is only a number in brackets
      expect(")");
      break;
    }
    return shape;
  }

  [[noreturn]] void fail(std::string_view wanted) const {
    throw FileError("its header is damaged: expected {} at {}", wanted,
                    rest_.empty() ? "the end" : excerpt(rest_.substr(0, 20)));
  }

 private:
  int64_t integer() {
    int64_t value = 0;
    if (at_end()) fail("an extent");
    const auto [end, problem] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (problem != std::errc()) fail("an extent");
    rest_.remove_prefix(end - rest_.data());
    accept("L");  // Python 2 wrote (3L,)
    return value;
  }

  std::string_view rest_;
};

}  // namespace

NpyHeader parse_npy_header(std::string_view text) {
  PythonText python(text);
  NpyHeader header;
  std::set<std::string> missing = {"descr", "fortran_order", "shape"};
  python.expect("{");
  while (!missing.empty()) {
    if (python.accept("}")) throw FileError("its header has no '{}'", *missing.begin());
    const std::string key = python.string();
    if (missing.erase(key) == 0) throw FileError("its header has an extra key, {}", excerpt(key));
    python.expect(":");
    if (key == "descr") {
      if (python.accept("[")) throw FileError("it holds structured records, which no dtype can");
      header.descr = python.string();
    }
    if (key == "fortran_order") header.fortran_order = python.boolean();
    if (key == "shape") header.shape = python.tuple();
    python.accept(",");
  }
  python.expect("}");
  if (!python.at_end()) python.fail("nothing more");
  return header;
}

}  // namespace gradus::detail
