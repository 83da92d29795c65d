#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <gradus/progress.hpp>
#include <gradus/unicode.hpp>
#include <utility>

namespace gradus {
namespace {

constexpr std::size_t bar_width = 24;
constexpr std::chrono::milliseconds redraw_interval(100);

bool can_redraw(std::FILE* stream) {
  const char* terminal = std::getenv("TERM");
  const bool dumb = terminal != nullptr && std::string_view(terminal) == "dumb";
  return isatty(fileno(stream)) != 0 && !dumb;
}

std::string describe_duration(double seconds) {
  const auto whole = std::llround(seconds);
  if (whole < 60) {
    return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 1 : 0);
  }
  if (whole < 3600) {
    return fmt::format("{} min {} s", whole / 60, whole % 60);
  }
  return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

std::string bar(double fraction) {
  std::u32string cells(static_cast<std::size_t>(fraction * bar_width), U'█');
  cells.resize(bar_width, U'░');
  return to_utf8(cells);
}

}  // namespace

std::string describe_time_left(double fraction, double seconds) {
  if (fraction >= 1) {
    return "in " + describe_duration(seconds);
  }
  return fraction > 0 ? describe_duration(seconds * (1 - fraction) / fraction) + " left"
                      : "starting";
}

Progress::Progress(std::string label, int64_t total, std::FILE* stream)
    : label_(std::move(label)), total_(total), stream_(stream), terminal_(can_redraw(stream)) {}

void Progress::update(int64_t done, std::string_view note) {
  const bool complete = done >= total_;
  double fraction = complete ? 1 : 0;
  if (done > 0 && !complete) {
    fraction = static_cast<double>(done) / static_cast<double>(total_);
  }
  const int quarters = static_cast<int>(fraction * 4);
  const Clock::time_point now = Clock::now();
  const bool stale = terminal_ && (!line_open_ || now - last_drawn_ >= redraw_interval);
  if (finished_ || (quarters <= quarters_shown_ && !stale)) {
    return;
  }
  quarters_shown_ = quarters;
  last_drawn_ = now;

  const double seconds = std::chrono::duration<double>(now - start_).count();
  const std::string status =
      fmt::format("{:3}%  {}{}{}", static_cast<int>(fraction * 100),
                  describe_time_left(fraction, seconds), note.empty() ? "" : "  ", note);
  // What the program printed earlier should come first, even when both streams share a pipe.
  static_cast<void>(std::fflush(stdout));
  // Wrapping is off (?7l) while drawing, since \r cannot return to the row above.
  const std::string line =
      terminal_ ? fmt::format("\r\x1B[K\x1B[?7l{} {} {}\x1B[?7h", label_, bar(fraction), status)
                : fmt::format("{} {}\n", label_, status);
  line_open_ = terminal_;
  static_cast<void>(std::fputs(line.c_str(), stream_));  // the work goes on if nobody can see it
  static_cast<void>(std::fflush(stream_));
  if (complete) {
    finish();
  }
}

void Progress::finish() noexcept {
  if (line_open_ && !finished_) {
    static_cast<void>(std::fputc('\n', stream_));
  }
  finished_ = true;
}

}  // namespace gradus
