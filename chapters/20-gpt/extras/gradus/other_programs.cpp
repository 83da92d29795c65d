#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <gradus/error.hpp>
#include <gradus/published.hpp>
#include <memory>
#include <private/other_programs.hpp>
#include <thread>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it

namespace gradus::detail {
namespace {

struct CloseOutput {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

// Returns its exit status, or -1. No shell reads these words, so none of them needs quoting.
int run_program(std::vector<std::string> words, int output,
                const std::function<void()>& meanwhile) {
  std::vector<char*> argv(words.size() + 1, nullptr);
  for (size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw FileError("it needs {}, which did not start ({})", words[0], std::strerror(error));
  }
  int status = -1;
  try {
    for (meanwhile(); waitpid(child, &status, WNOHANG) == 0; meanwhile()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  } catch (...) {
    kill(child, SIGTERM);
    waitpid(child, &status, 0);
    throw;
  }
  meanwhile();  // Ctrl-C reaches the other program too, and is then the cause to name
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace

void fetch_rest(const std::string& url, const std::filesystem::path& file, std::uintmax_t bytes,
                const std::function<void()>& meanwhile) {
  std::vector<std::string> words = {"curl", "--fail", "--location", "--silent", "--show-error"};
  words.insert(words.end(), {"--globoff", "--proto", "=http,https", "--connect-timeout", "30"});
  words.insert(words.end(), {"--speed-limit", "1", "--speed-time", "60"});  // or a stall would hang
  words.insert(words.end(), {"--continue-at", "-", "--max-filesize", std::to_string(bytes)});
  words.insert(words.end(), {"--output", file.string(), "--url", url});
  int status = run_program(words, STDERR_FILENO, meanwhile);
  if (constexpr int cannot_resume = 33; status == cannot_resume) {
    std::filesystem::remove(file);  // this server sends only whole files
    status = run_program(words, STDERR_FILENO, meanwhile);
  }
  if (status != 0) throw FileError("curl could not get all of {}", url);
}

std::string sha256_by_cmake(const std::filesystem::path& file) {
  const std::unique_ptr<std::FILE, CloseOutput> output(std::tmpfile());
  if (!output) throw FileError("cannot make a temporary file");
  run_program({"cmake", "-E", "sha256sum", file.string()}, fileno(output.get()), [] {});
  std::string digits(64, ' ');
  if (pread(fileno(output.get()), digits.data(), digits.size(), 0) != std::ssize(digits)) {
    throw FileError("cmake could not compute the SHA-256 of {}", file.string());
  }
  return digits;
}

}  // namespace gradus::detail
