#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <demo/main.hpp>
#include <exception>
#include <gradus/unicode.hpp>
#include <new>

namespace gradus::demo {
namespace {

int status_or(int usual) { return interrupted != 0 ? 128 + interrupted : usual; }

// The next file to be opened would take the number of a closed stream, and get what is printed.
// Output that is lost is an error, but remarks that are lost are none.
void plug_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) >= 0) continue;
    open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
  }
}

int fail(const char* message) {
  static_cast<void>(std::fflush(stdout));  // so that the error comes last in a shared log
  static_cast<void>(std::fprintf(stderr, "error: %s\n", message));
  return status_or(2);
}

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

}  // namespace

int run(int argc, const char* const* argv, const Usage& usage,
        const std::function<void(const Arguments&)>& body) {
  plug_closed_streams();
  try {
    const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    if (std::any_of(words.begin(), words.end(), asks_for_help)) {
      fmt::print("{}", help_text(usage));
    } else {
      body(Arguments(usage, words));
    }
  } catch (const std::bad_alloc&) {
    return fail("out of memory");
  } catch (const std::exception& error) {
    return fail(error.what());
  }
  return std::fflush(stdout) == 0 ? status_or(0) : fail("cannot write the output");
}

void heading(std::string_view text) {
  const std::u32string rule(to_code_points(text).size(), U'─');
  fmt::print("\n{}\n{}\n", text, to_utf8(rule));
}

}  // namespace gradus::demo
