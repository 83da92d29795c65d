#include "learner/watch.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>

#include "build.hpp"
#include "learner/learner.hpp"
#include "status.hpp"

namespace tutor::learner {
namespace {

constexpr char no_key = 0;
constexpr char ctrl_c = 3;

// While it lives, a terminal passes each key on at once. That includes Ctrl-C, so that nothing
// ends us before the terminal is as it was.
class Keyboard {
 public:
  Keyboard()
      : is_terminal_(tcgetpgrp(STDIN_FILENO) == getpgrp() && tcgetattr(STDIN_FILENO, &usual_) == 0),
        is_open_(is_terminal_ || isatty(STDIN_FILENO) == 0) {
    if (!is_terminal_) return;
    termios direct = usual_;
    direct.c_lflag &= ~(ICANON | ECHO | ISIG);
    direct.c_cc[VMIN] = 1;
    tcsetattr(STDIN_FILENO, TCSANOW, &direct);
  }
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard() {
    if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &usual_);
  }

  // The first key with a meaning that has been pressed, if any.
  char key_within(int milliseconds) {
    pollfd input = {is_open_ ? STDIN_FILENO : -1, POLLIN, 0};
    if (key_ != no_key || poll(&input, 1, milliseconds) <= 0) return key_;
    is_open_ = read(STDIN_FILENO, &key_, 1) == 1;
    if (key_ != ctrl_c && !contains("hnrq", std::string(1, key_))) key_ = no_key;
    return key_;
  }

 private:
  termios usual_ = {};
  bool is_terminal_;
  bool is_open_;  // a job in the background leaves the terminal alone
  char key_ = no_key;
};

// Returns a key, or else `no_key` with what has been saved in `now`. It polls, since WSL sends no
// notice of what a Windows editor saves. A save may take several writes, so two looks must agree.
char wait_for_learner(const Course& course, const Watched& watched, const Strings& before,
                      Strings& now) {
  Keyboard keyboard;
  build_ahead(course.build, watched.prepare,
              [&] { return keyboard.key_within(0) != no_key || watched.snapshot() != before; });
  for (Strings last = before;; last = now) {
    now = watched.snapshot();
    if (now != before && now == last) return no_key;
    if (const char key = keyboard.key_within(now == before ? 150 : 40); key != no_key) return key;
  }
}

void clear_screen() {
  if (isatty(STDOUT_FILENO) != 0) fmt::print("\x1B[H\x1B[2J{}\n", dim("Checking..."));
  std::fflush(stdout);
}

}  // namespace

int watch(const Record& record, const Watched& watched) {
  const auto version = fs::last_write_time(record.workspace().own("given.txt"));
  Strings seen = watched.snapshot();
  clear_screen();
  watched.check_first();
  while (true) {
    fmt::print("\n{}\n\n", dim("Watching for a save.   h: hint   n: next   r: run   q: quit"));
    std::fflush(stdout);
    Strings now;
    const char key = wait_for_learner(record.course(), watched, seen, now);
    if (key == 'q' || key == ctrl_c) return key == 'q' ? exit_done : exit_interrupted;
    if (fs::last_write_time(record.workspace().own("given.txt")) != version) {
      fmt::print("The course has been updated. Start ./gradus watch again.\n");
      return exit_done;
    }
    if (key == no_key || key == 'n') clear_screen();
    try {
      if (key == 'h') watched.hint(record.course(), {});
      if (key == 'r') fmt::print("{}\n", dim("Building..."));
      if (key == 'r') run_command(record.course(), {{{"CH", watched.chapter_to_run()}}, {}});
      if (key == 'n') watched.check_next();
      if (key != no_key) continue;
      const auto changed =
          std::mismatch(now.begin(), now.end(), seen.begin(), seen.end()).first - now.begin();
      seen = now;
      watched.check_saved(changed);
    } catch (const std::runtime_error& error) {
      fmt::print("{}\n", error.what());
    }
  }
}

}  // namespace tutor::learner
