#include "pages.hpp"

#include <algorithm>
#include <vector>

#include "strings.hpp"

namespace tutor {
namespace {

// Just past the code that the backticks at `at` open, be it a span or a fenced block.
std::size_t end_of_code(const std::string& page, std::size_t at) {
  const std::size_t start = std::min(page.find_first_not_of('`', at), page.size());
  const std::size_t end = page.find(page.substr(at, start - at), start);
  return end == std::string::npos ? start : end + (start - at);
}

// Just past the fold that opens at `at`, with any folds inside it.
std::size_t end_of_fold(const std::string& page, std::size_t at) {
  constexpr std::string_view fold_end = "</details>";
  for (int depth = 0; at < page.size(); ++at) {
    const std::string_view rest = std::string_view(page).substr(at);
    if (rest.starts_with("<details")) ++depth;
    if (rest.starts_with(fold_end) && --depth == 0) return at + fold_end.size();
  }
  return at;
}

bool opens_solution(std::string_view text) {
  // The summary's first word may be behind further tags, such as <b>.
  while (text.starts_with('<') && contains(text, ">")) {
    text.remove_prefix(std::min(text.find_first_not_of(" \n", text.find('>') + 1), text.size()));
  }
  return text.starts_with("Solution");
}

// Not an address, an anchor on the same page, or maths such as f[i](x).
bool is_relative_path(const std::string& path) {
  return contains_any(path, {".", "/"}) && !contains_any(path, {":", " ", "\n"});
}

}  // namespace

std::string without_solutions(std::string page, const Rewrite& remark) {
  for (std::size_t at = 0; (at = page.find("<details", at)) != std::string::npos; ++at) {
    if (!opens_solution(std::string_view(page).substr(at))) continue;
    const std::size_t size = end_of_fold(page, at) - at;
    page.replace(at, size, remark(page.substr(at, size)));
  }
  return page;
}

std::string with_links_mended(const std::string& page, const Rewrite& mend) {
  std::string result;
  std::vector<std::size_t> brackets;  // where those still open stand in `result`
  for (std::size_t at = 0, next = 0; at < page.size(); at = next) {
    next = page[at] == '`' ? end_of_code(page, at) : at + 1;
    result.append(page, at, next - at);
    if (page[at] == '[') brackets.push_back(result.size() - 1);
    if (page[at] != ']' || brackets.empty()) continue;
    const std::size_t open = brackets.back();
    brackets.pop_back();

    const std::size_t close = page.find(')', next);
    if (page[next] != '(' || close == std::string::npos) continue;
    const std::string target = page.substr(next + 1, close - next - 1);
    const std::string path = target.substr(0, target.find('#'));
    if (!is_relative_path(path)) continue;
    next = close + 1;
    if (const std::string mended = mend(path); !mended.empty()) {
      result += "(" + mended + target.substr(path.size()) + ")";
    } else {
      const std::size_t marks = open > 0 && result[open - 1] == '!' ? 2 : 1;
      result.pop_back();
      result.erase(open + 1 - marks, marks);
    }
  }
  return result;
}

}  // namespace tutor
