// ./gradus book [--out DIR]: the lessons and the manual as a website.
#include <fmt/format.h>
#include <unistd.h>

#include "build.hpp"
#include "learner/workspace.hpp"
#include "python.hpp"
#include "reader/reader.hpp"
#include "status.hpp"

namespace tutor {
namespace {

// With whichever opener the system has: macOS's, WSL's or a Linux desktop's. It is not waited for.
void open_in_browser(const std::filesystem::path& page) {
  const char* script = R"sh(
    if [ "$(uname)" = Darwin ]; then open "$1"
    elif command -v wslpath; then explorer.exe "$(wslpath -w "$1")"
    elif [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then xdg-open "$1"
    fi </dev/null >/dev/null 2>&1 &)sh";
  run({{"sh", "-c", script, "sh", page}});
}

}  // namespace

int book_command(const Course& course, const Arguments& arguments) {
  if (!std::filesystem::exists(course.root / "src/book")) {
    throw UsageError(
        "an assignment comes without the book. Each lesson is its chapter's README.md.");
  }
  const bool elsewhere = arguments.has("--out");
  if (elsewhere && arguments.text("--out").empty()) throw UsageError("--out needs a folder");
  const auto out =
      elsewhere ? std::filesystem::absolute(arguments.text("--out")) : course.build / "book";
  build(course, {"book"});
  const std::string python = python_with(course, "src/book/requirements.txt", "book-venv");
  Command command = book_tool(course, python, "website");
  command.arguments.insert(command.arguments.end(), {"--out", out});
  // A workspace lacks a few files that the manual links to, and the warnings are for authors.
  const Outcome outcome = workspace_of(course) ? capture(command) : run(command);
  if (!outcome.ok()) fmt::print(stderr, "{}", excerpt(outcome.lines, 20));
  if (!outcome.ok()) return exit_like(outcome.status);

  if (!std::filesystem::exists(out / "assets/library.js")) {
    fmt::print("Still pictures stand in for the live figures, which need Emscripten (em++).\n");
  }
  fmt::print("The book is at file://{}\n", (out / "index.html").string());
  if (!elsewhere && isatty(STDOUT_FILENO) != 0) open_in_browser(out / "index.html");
  return exit_done;
}

}  // namespace tutor
