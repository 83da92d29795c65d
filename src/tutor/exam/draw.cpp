// Which questions go on which paper. The versions grow together, by one question each at a time.
#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "exam/excerpt.hpp"
#include "exam/problem.hpp"

namespace tutor::exam {
namespace {

std::string squeezed(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
  return replaced(replaced(text, "{", "["), "}", "]");
}

// A single number, a word or a scrap of code is found anywhere, and gives nothing away.
bool gives_away(const Problem& shown, const Problem& asked) {
  const Strings lines = without_comments(asked.answer);
  const std::string text = squeezed(shown.text());
  return std::any_of(lines.begin(), lines.end(), [&](const std::string& line) {
    const std::string bare = squeezed(line);
    const bool tells = asked.kind == Kind::pencil ? contains(bare, ",") : bare.size() >= 16;
    return tells && contains(text, bare);
  });
}

bool fits(const Problem& problem, const Problems& paper) {
  return std::none_of(paper.begin(), paper.end(), [&](const Problem& other) {
    return other.source == problem.source || other.ask == problem.ask ||
           gives_away(other, problem) || gives_away(problem, other);
  });
}

// The same question with other numbers, or code that is within a third of the size.
bool is_like(const Problem& model, const Problem& other) {
  if (model.kind == Kind::pencil) return other.source == model.source;
  return 3 * std::max(model.size, other.size) <= 4 * std::min(model.size, other.size);
}

using Choice = std::vector<const Problem*>;
using Uses = std::map<const Problem*, int>;  // on all the papers

// For each paper, the least used of these that fits there. None if some paper has no room for any.
Choice one_for_each(const std::vector<Problems>& papers, Choice alike, Uses uses) {
  Choice chosen;
  for (const Problems& paper : papers) {
    std::stable_sort(alike.begin(), alike.end(), [&](auto a, auto b) { return uses[a] < uses[b]; });
    const auto next = std::find_if(alike.begin(), alike.end(),
                                   [&](const Problem* other) { return fits(*other, paper); });
    if (next == alike.end()) return {};
    chosen.push_back(*next);
    ++uses[*next];
  }
  return chosen;
}

// The same from questions that are all alike, and if it can be, differ on the first two papers.
Choice alike_for_each(const std::vector<Problems>& papers, const Choice& choice, const Uses& uses) {
  Choice fallback;
  for (const Problem* model : choice) {
    Choice alike = choice;
    std::erase_if(alike, [&](const Problem* other) { return !is_like(*model, *other); });
    const Choice chosen = one_for_each(papers, alike, uses);
    if (chosen.empty()) continue;
    if (chosen.size() == 1 || (chosen[0] != chosen[1] && !uses.contains(chosen[1]))) return chosen;
    fallback = chosen;
  }
  return fallback;
}

}  // namespace

std::vector<Problems> draw_papers(const Problems& bank, std::size_t versions, std::int64_t seed) {
  std::mt19937_64 random(seed);
  Strings chapters;
  Choice shuffled;  // by hand, since std::shuffle differs between systems
  for (const Problem& problem : bank) {
    if (!is_one_of(problem.chapter, chapters)) chapters.push_back(problem.chapter);
    shuffled.push_back(&problem);
    std::swap(shuffled.back(), shuffled[random() % shuffled.size()]);
  }
  std::vector<Problems> papers(versions);
  std::map<std::string, int> points;
  Uses uses;
  // To the chapter with the fewest points, and of those the nearest to `place`, from 0 to 1.
  const auto add = [&](Kind kind, double place) {
    std::multimap<std::pair<int, double>, std::string> by_need;
    for (std::size_t i = 0; i < chapters.size(); ++i) {
      const double distance = std::abs((i + 0.5) / chapters.size() - place);
      by_need.insert({{points[chapters[i]], distance}, chapters[i]});
    }
    for (const auto& entry : by_need) {
      Choice choice = shuffled;
      std::erase_if(choice, [&](const Problem* other) {
        return other->kind != kind || other->chapter != entry.second;
      });
      const Choice chosen = alike_for_each(papers, choice, uses);
      if (chosen.empty()) continue;
      for (std::size_t i = 0; i < versions; ++i) {
        papers[i].push_back(*chosen[i]);
        ++uses[chosen[i]];
      }
      points[entry.second] += papers[0].back().points();
      return;
    }
  };
  const auto spread = [&](Kind kind, std::size_t count) {
    const double shift = static_cast<double>(random() % 100) / 100;
    for (std::size_t i = 0; i < count; ++i) add(kind, (i + shift) / count);
  };
  // A single chapter has too few exercises for two functions to write and bugs besides.
  spread(Kind::code, chapters.size() == 1 ? 1 : 2);
  spread(Kind::bug, chapters.size() == 1 ? 3 : 4);
  spread(Kind::pencil, std::max<std::size_t>(16, chapters.size()) - papers[0].size());
  for (Problems& paper : papers) {
    std::stable_sort(paper.begin(), paper.end(), [](const Problem& a, const Problem& b) {
      return std::tie(a.kind, a.chapter) < std::tie(b.kind, b.chapter);
    });
  }
  return papers;
}

}  // namespace tutor::exam
