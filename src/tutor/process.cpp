#include "process.hpp"

#include <fcntl.h>
#include <grp.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <gradus/scope.hpp>
#include <mutex>
#include <system_error>

#include "seccomp.hpp"

namespace tutor {
namespace {

thread_local bool in_spare = false;
thread_local std::function<bool()> spare_time_is_over;
struct Dropped {};

[[noreturn]] void fail(const char* action) {
  throw std::system_error(errno, std::generic_category(), action);
}

// Owns a file descriptor, which child processes do not inherit.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) { fcntl(number, F_SETFD, FD_CLOEXEC); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  int number() const { return number_; }
  void close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
  }

 private:
  int number_;
};

void impose(const Limits& limits) {
  // In a group of its own, one signal reaches its children too.
  if (limits.wall_seconds > 0 || in_spare) setpgid(0, 0);
  if (limits.wall_seconds == 0 && in_spare) setpriority(PRIO_PROCESS, 0, 19);
  if (limits.wall_seconds == 0) return;
  // Ctrl-C now reaches only us, so a program that waits for ever needs another way to end.
  alarm(limits.wall_seconds + 5);
  const auto limit = [](auto resource, rlim_t soft, rlim_t hard) {
    const rlimit bounds = {soft, hard};
    setrlimit(resource, &bounds);
  };
  constexpr rlim_t largest_file = rlim_t{1} << 29;
  limit(RLIMIT_CORE, 0, 0);
  limit(RLIMIT_FSIZE, largest_file, largest_file);
  if (limits.cpu_seconds > 0) limit(RLIMIT_CPU, limits.cpu_seconds, limits.cpu_seconds + 1);
  if (limits.memory_bytes > 0) limit(RLIMIT_AS, limits.memory_bytes, limits.memory_bytes);
  const unsigned user = limits.user;
  if (user != 0 && (setgroups(0, nullptr) != 0 || setgid(user) != 0 || setuid(user) != 0)) {
    std::perror("sandbox: cannot give up root");
    _exit(127);
  }
  if (limits.childless) become_childless();
}

[[noreturn]] void become(Command command) {
  impose(command.limits);
  for (const auto& [name, value] : command.environment) setenv(name.c_str(), value.c_str(), 1);
  std::vector<char*> argv;
  argv.reserve(command.arguments.size() + 1);
  for (std::string& argument : command.arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  if (!command.directory.empty() && chdir(command.directory.c_str()) != 0) {
    std::perror(command.directory.c_str());
  } else {
    execvp(argv[0], argv.data());
    std::perror(argv[0]);
  }
  _exit(127);
}

pid_t start(const Command& command, const Descriptor* output = nullptr) {
  std::fflush(nullptr);  // so that our output precedes the child's
  const pid_t child = fork();
  if (child < 0) fail("cannot start a process");
  if (child > 0) return child;

  if (output != nullptr) {
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output->number(), STDOUT_FILENO);
    dup2(output->number(), STDERR_FILENO);
  }
  become(command);
}

// Returns false if the child is still running, which `options` may allow.
bool wait_for(pid_t child, Outcome& outcome, int options = 0) {
  int status = 0;
  pid_t ended = 0;
  while ((ended = waitpid(child, &status, options)) < 0) {
    if (errno != EINTR) fail("cannot wait for a process");
  }
  if (ended == 0) return false;
  outcome.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  outcome.status = outcome.signal != 0 ? 128 + outcome.signal : WEXITSTATUS(status);
  // The status also covers a wrapper, such as a sandbox, that passes its child's on.
  if (outcome.status == 128 + SIGXCPU) outcome.timed_out = true;
  return true;
}

class Deadline {
 public:
  explicit Deadline(int seconds)
      : unlimited_(seconds == 0), end_(Clock::now() + std::chrono::seconds(seconds)) {}

  bool passed() const { return !unlimited_ && Clock::now() > end_; }

 private:
  using Clock = std::chrono::steady_clock;
  bool unlimited_;
  Clock::time_point end_;
};

// Reads to the end of the child's output, or until a limit is reached. Returns whether it was asked
// to stop because spare time is over.
bool read_lines(pid_t child, const Descriptor& input, const Limits& limits,
                const Deadline& deadline, const std::function<void(const std::string&)>& on_line,
                Outcome& outcome) {
  std::string line;
  const auto end_line = [&] {
    if (on_line) on_line(line);
    outcome.lines.push_back(std::exchange(line, {}));
  };
  std::array<char, 4096> buffer{};
  bool dropped = false;
  for (std::size_t total = 0; !outcome.flooded && !deadline.passed();) {
    pollfd waiting = {input.number(), POLLIN, 0};
    if (poll(&waiting, 1, 50) <= 0) {
      if (!dropped && in_spare && spare_time_is_over()) dropped = kill(-child, SIGTERM) == 0;
      continue;
    }
    const ssize_t count = read(input.number(), buffer.data(), buffer.size());
    if (count == 0) break;
    if (count < 0) fail("cannot read a process's output");
    for (ssize_t i = 0; i < count; ++i) {
      if (buffer[i] == '\n') {
        end_line();
      } else {
        line += buffer[i];
      }
    }
    total += count;
    outcome.flooded = limits.output_bytes > 0 && total > limits.output_bytes;
  }
  if (!line.empty()) end_line();
  return dropped;
}

}  // namespace

Outcome run(const Command& command) {
  Outcome outcome;
  const pid_t child = start(command);
  // Ctrl-C reaches the child too, which may want to save its work first. We end if it does.
  const auto usual = std::signal(SIGINT, SIG_IGN);
  wait_for(child, outcome);
  std::signal(SIGINT, usual);
  if (outcome.signal == SIGINT) {
    std::raise(SIGINT);
  }
  return outcome;
}

Outcome capture(const Command& command, const std::function<void(const std::string&)>& on_line) {
  static std::mutex starting;  // or another thread's child could inherit the pipe
  std::unique_lock lock(starting);
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) fail("cannot open a pipe");
  const Descriptor reading(ends[0]);
  Descriptor writing(ends[1]);
  const pid_t child = start(command, &writing);
  writing.close();  // or the pipe would never end
  lock.unlock();

  Outcome outcome;
  const Deadline deadline(command.limits.wall_seconds);
  const bool dropped = read_lines(child, reading, command.limits, deadline, on_line, outcome);
  const bool limited = command.limits.wall_seconds > 0;
  bool ended = false;
  while (!(ended = wait_for(child, outcome, limited ? WNOHANG : 0)) && !outcome.flooded &&
         !deadline.passed()) {
    poll(nullptr, 0, 1);
  }
  if (limited) kill(-child, SIGKILL);
  if (!ended) {
    kill(child, SIGKILL);
    outcome.timed_out = !outcome.flooded;
    wait_for(child, outcome);
  }
  if (dropped) throw Dropped();
  return outcome;
}

void in_spare_time(const std::function<void()>& work, const std::function<bool()>& is_over) {
  const gradus::Scope scope(in_spare, true);
  spare_time_is_over = is_over;
  try {
    work();
  } catch (const Dropped&) {  // NOLINT(bugprone-empty-catch)
  }
}

void detach(const std::function<void()>& work) {
  std::fflush(nullptr);
  if (fork() != 0) return;
  setpgid(0, 0);  // Ctrl-C is for other commands
  const int nowhere = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
  work();
  _exit(0);
}

}  // namespace tutor
