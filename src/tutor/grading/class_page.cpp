#include "grading/class_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grading/likeness.hpp"

namespace tutor {
namespace {

constexpr const char* page_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; width: 100% }
td, th { text-align: left; padding: .15rem .6rem .15rem 0; border-bottom: 1px solid #8884 }
.bars td:first-child { overflow-wrap: anywhere }
.bars td:nth-child(2) { width: 3em; text-align: right }
.bars td:last-child { width: 25% }
.bars div { height: .8em; background: #3b82c4 }
h3 small { font-weight: normal }
pre { overflow-x: auto; padding: .8rem; background: #8882 }
</style>
)";

using Counts = std::vector<std::pair<std::string, int>>;

std::string bars(const Counts& counts, std::size_t whole) {
  std::string html = "<table class=bars>\n";
  for (const auto& [label, count] : counts) {
    html +=
        fmt::format("<tr><td>{}<td>{}<td><div style=\"width:{}%\"></div>\n", as_markup(label),
                    count, 100 * static_cast<std::size_t>(count) / std::max<std::size_t>(whole, 1));
  }
  return html + "</table>\n";
}

Counts commonest_first(const std::map<std::string, int>& counted) {
  Counts counts(counted.begin(), counted.end());
  std::stable_sort(counts.begin(), counts.end(),
                   [](auto& a, auto& b) { return a.second > b.second; });
  return counts;
}

std::string spread(const Results& results) {
  std::vector<double> totals;
  for (const Paper& paper : results.papers) {
    if (const std::optional<double> total = paper.total(results.policy)) totals.push_back(*total);
  }
  if (totals.empty()) return "<p>Nobody has a total yet.\n";
  std::sort(totals.begin(), totals.end());
  const int most = results.policy.out_of();
  Counts counts = {{"100%", 0}};
  for (int tenth = 9; tenth > 0; --tenth)
    counts.emplace_back(fmt::format("{0}0 to {0}9%", tenth), 0);
  counts.emplace_back("under 10%", 0);
  for (const double total : totals)
    ++counts.at(10 - static_cast<int>(10 * total / most + 1e-9)).second;
  return fmt::format("<p>{} of {} students have a total. The median is {:g} of {} points.\n{}",
                     totals.size(), results.papers.size(),
                     (totals[(totals.size() - 1) / 2] + totals[totals.size() / 2]) / 2, most,
                     bars(counts, totals.size()));
}

// How many failed the exercise, and its part of the page.
std::pair<int, std::string> exercise_part(const Results& results, std::size_t index) {
  std::map<std::string, int> by_test;
  std::map<std::string, int> by_first;
  std::map<std::string, std::string> examples;
  int failed = 0;
  int marked = 0;
  for (const Paper& paper : results.papers) {
    if (paper.marks.empty()) continue;
    const Mark& mark = paper.marks[index];
    ++marked;
    if (mark.failed.empty()) continue;
    ++failed;
    for (const std::string& test : mark.failed) ++by_test[test];
    if (mark.failed.front().starts_with("not ")) continue;
    ++by_first[mark.failed.front()];
    examples.emplace(mark.failed.front(), mark.feedback);
  }
  std::string html = fmt::format("<h3>{} <small>{} of {} fail</small></h3>\n{}",
                                 as_markup(results.assignment.exercises[index].name), failed,
                                 marked, bars(commonest_first(by_test), marked));
  if (by_first.empty()) return {failed, html};
  const auto [test, count] = commonest_first(by_first).front();
  return {failed,
          html + fmt::format("<details><summary>The commonest first failure, for {}: {}</summary>\n"
                             "<pre>{}</pre></details>\n",
                             count, as_markup(test), as_markup(examples[test]))};
}

std::string likeness_part(const Results& results, const std::string& work) {
  std::string rows;
  for (const Likeness& likeness : find_likenesses(results)) {
    rows += fmt::format("<tr><td>{}<td>{}<td>{}<td>{}\n", as_markup(likeness.exercise),
                        likeness.tokens, likeness.is_ours ? "our solution" : "each other",
                        as_markup(join(likeness.students, "; ")));
  }
  return fmt::format(
      "<h2>Equal but for names and comments</h2>\n{0}<p>Short answers are equal by chance, so read "
      "before you ask. For a closer look:\n<pre>java -jar jplag.jar -l cpp -bc {1}/starter "
      "{1}/students\n"
      "moss -l cc -d $(printf -- '-b %s ' {1}/starter/*) {1}/students/*/*</pre>\n",
      rows.empty()
          ? "<p>No work is.\n"
          : "<table><tr><th>exercise<th>tokens<th>equal to<th>students\n" + rows + "</table>\n",
      as_markup(work));
}

}  // namespace

std::string class_page(const Results& results, const Notices& notices, const std::string& work) {
  std::string html = page_head + fmt::format("<title>{0}</title>\n<h1>{0}</h1>\n{1}",
                                             results.assignment.name(), spread(results));
  for (const auto& [heading, lines] : notices) {
    if (lines.empty()) continue;
    html += "<h3>" + as_markup(heading) + "</h3>\n<ul>\n";
    for (const std::string& line : lines) html += "<li>" + as_markup(line) + "\n";
    html += "</ul>\n";
  }
  std::multimap<int, std::string, std::greater<>> parts;
  for (std::size_t i = 0; i < results.assignment.exercises.size(); ++i)
    parts.insert(exercise_part(results, i));
  html += "<h2>Exercises and tests, by how many failed</h2>\n";
  for (const auto& [failed, part] : parts) html += part;
  return html + likeness_part(results, work);
}

}  // namespace tutor
