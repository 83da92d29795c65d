#include "exam/print.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exam/excerpt.hpp"

namespace tutor::exam {
namespace {

// No size of page is named, so that the printer's is used. A line of 100 characters fits either.
constexpr const char* style = R"(
@page { margin: 15mm; @bottom-right { content: counter(page) " of " counter(pages) } }
@page { font: 9pt serif }
body { font: 10.5pt/1.3 Georgia, serif; color: #000; background: #fff; max-width: 180mm; margin: auto }
h1 { font-size: 16pt; margin: 0 0 2mm }
article + article { break-before: page }
section { break-inside: avoid; margin-top: 5mm }
h2 { font-size: 11pt; margin: 0; border-top: 1pt solid; padding-top: 1mm }
h2 span { float: right; font-weight: normal }
p { margin: 1.5mm 0 }
pre, code { font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace }
code { font-size: 9pt; display: inline-block }
pre { font-size: 7.8pt; line-height: 1.35; margin: 1.5mm 0; white-space: pre-wrap; overflow-wrap: anywhere }
pre div { padding-left: 8ch; text-indent: -8ch }
pre i { font-style: normal; color: #555; display: inline-block; width: 4ch; text-indent: 0 }
.task { font-weight: bold }
.listing { border: 0.5pt solid; padding: 1.5mm }
.rule { height: 8mm; border-bottom: 0.5pt dotted #555; display: flex; align-items: end }
pre .rule { margin-left: 4ch }
.pencil { display: grid; grid-template-columns: 8mm 1fr 55mm; gap: 2mm; margin-top: 3mm; min-height: 15mm }
.pencil p { margin: 0 }
.pencil .box { border: 0.5pt solid; height: 11mm; padding: 0.5mm 1mm; font-size: 8pt; text-align: right }
)";

// `Backquotes` become code, and so does a paragraph that is indented.
std::string prose(const std::string& text) {
  std::string html;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find("\n\n", at), text.size());
    const std::string part = as_markup(text.substr(at, end - at));
    at = end + 2;
    std::string marked;
    bool in_code = false;
    for (const char c : part) {
      marked += c != '`' ? std::string(1, c) : (in_code = !in_code) ? "<code>" : "</code>";
    }
    html += part.starts_with("  ") ? "<pre>" + part + "</pre>\n"
                                   : "<p>" + marked + (in_code ? "</code>" : "") + "</p>\n";
  }
  return html;
}

std::string plain_code(const Strings& lines) {
  return lines.empty() ? "" : "<pre>" + as_markup(join(lines, "\n")) + "</pre>\n";
}

std::string rule(const std::string& label = "") { return "<div class=rule>" + label + "</div>"; }

std::string listing(const Problem& problem) {
  std::string html;
  int number = 0;
  for (const std::string& line : problem.listing) {
    if (!line.empty()) html += fmt::format("<div><i>{}</i>{}</div>", ++number, as_markup(line));
    // A line of handwriting holds about ten tokens.
    for (std::size_t i = 0; line.empty() && i < 3 + problem.size / 12; ++i) html += rule();
  }
  return "<pre class=listing>" + html + "</pre>\n";
}

std::string heading(std::size_t number, const Problem& problem, const std::string& title) {
  return fmt::format("<h2>{}. {} <span>{} points</span></h2>\n", number, as_markup(title),
                     problem.points());
}

std::string question(std::size_t number, const Problem& problem) {
  if (problem.kind == Kind::pencil) {
    return fmt::format(
        "<section class=pencil><b>{}.</b><div>{}</div><div class=box>{} points</div></section>\n",
        number, prose(problem.ask), problem.points());
  }
  const bool is_bug = problem.kind == Kind::bug;
  std::string html =
      heading(number, problem, (is_bug ? "Find the bug: " : "Write the code: ") + problem.title);
  html += prose("From the exercise: " + problem.ask) + plain_code(problem.given);
  std::string task = (is_bug ? "This was the task for " : "Write only ") + problem.task;
  if (!problem.names.empty()) task += " You may need `" + join(problem.names, "`, `") + "`.";
  html += "<div class=task>" + prose(task) + "</div>";
  html += listing(problem);
  if (is_bug) {
    html += rule("The line, or where one is missing:") + rule("What goes wrong:") + rule() +
            rule("The mended code:") + rule();
  }
  return "<section>" + html + "</section>\n";
}

std::string answer(std::size_t number, const Problem& problem) {
  std::string html = heading(number, problem, problem.chapter + ": " + problem.source);
  if (problem.kind == Kind::pencil) {
    html += prose("`" + problem.answer[0] + "`: " + problem.why);
  } else if (problem.kind == Kind::bug) {
    html += prose(problem.place + ". The code " + problem.why + ". " +
                  (problem.answer.empty() ? "Take it out." : "It should have:")) +
            plain_code(problem.answer);
    for (const std::string& remark : problem.remarks) html += prose("A test says: " + remark);
  } else {
    html += plain_code(problem.answer);
    for (const std::string& remark : problem.remarks) html += prose("A slip: it " + remark + ".");
  }
  return "<section>" + html + "</section>\n";
}

std::string page(const std::string& title, const std::string& body) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n<title>{}</title>\n"
      "<style>{}</style>\n{}</html>\n",
      as_markup(title), style, body);
}

}  // namespace

int points_of(const Problems& paper) {
  int points = 0;
  for (const Problem& problem : paper) points += problem.points();
  return points;
}

int minutes_of(const Problems& paper) {
  int minutes = 0;
  for (const Problem& problem : paper) minutes += problem.minutes();
  return minutes;
}

std::string paper_page(const std::string& range, std::size_t version, const Problems& paper) {
  const std::string title = fmt::format("Exam on {}, version {}", range, version);
  // So that a sheet which comes loose finds its key.
  std::string body = fmt::format(
      "<style>@page {{ @bottom-left {{ content: 'Version {}' }} }}</style>\n<h1>{}</h1>\n{}\n",
      version, as_markup(title), rule("Name:"));
  body += prose(fmt::format(
      "There are {} questions, for {} points. Write each short answer in its box.\n\n"
      "A question on code recalls an exercise, but asks only about the function in the frame. What "
      "you need of the other files is printed above it, and is right. A function with a bug "
      "compiles, "
      "and has one mistake, which may only waste time or memory. `Ints`, `Shape` and `Strides` "
      "work "
      "like a `std::vector` of integers. Small slips of syntax cost nothing.",
      paper.size(), points_of(paper)));
  for (std::size_t i = 0; i < paper.size(); ++i) body += question(i + 1, paper[i]);
  return page(title, body);
}

std::string key_page(const std::string& range, std::int64_t seed,
                     const std::vector<Problems>& papers) {
  std::string body;
  for (std::size_t version = 0; version < papers.size(); ++version) {
    body +=
        fmt::format("<article>\n<h1>Key to {}, version {}</h1>\n", as_markup(range), version + 1);
    body += prose(fmt::format(
        "{} points. Made with `--versions {} --seed {}`.\n\n"
        "Short answers: 2 if right, in any notation; 1 if the working is right but for one "
        "slip.\n\n"
        "Bugs: 1 for the place, 1 for what goes wrong, and 2 for a mend that works. A mend on "
        "another line earns the point for the place too.\n\n"
        "Code: 3 for a method that can work, 3 for the details, less 1 for each slip, and 1 for "
        "code that is nearly fit to compile. Ours is only one right answer.",
        points_of(papers[version]), papers.size(), seed));
    for (std::size_t i = 0; i < papers[version].size(); ++i) {
      body += answer(i + 1, papers[version][i]);
    }
    body += "</article>\n";
  }
  return page("Key to " + range, body);
}

std::string bank_page(const std::string& range, const Problems& bank) {
  const std::string title = "Every question on " + range;
  std::string body = "<h1>" + as_markup(title) + "</h1>\n";
  for (std::size_t i = 0; i < bank.size(); ++i) {
    body += question(i + 1, bank[i]) + answer(i + 1, bank[i]);
  }
  return page(title, body);
}

}  // namespace tutor::exam
