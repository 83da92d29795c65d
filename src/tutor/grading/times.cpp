#include "grading/times.hpp"

#include <ctime>
#include <regex>

namespace tutor {

std::int64_t parse_time(const std::string& text, const std::string& clock) {
  static const std::regex form(
      R"((\d{4})-(\d\d)-(\d\d)[ T](\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)? ?(Z|UTC|([+-]\d\d):?(\d\d))?)");
  const std::string whole = text.size() == 10 ? text + " " + clock : text.substr(0, 100);
  std::smatch part;
  if (!std::regex_match(whole, part, form)) return 0;
  const auto number = [&](int i) { return std::atoi(part.str(i).c_str()); };
  std::tm time = {};
  time.tm_year = number(1) - 1900;
  time.tm_mon = number(2) - 1;
  time.tm_mday = number(3);
  time.tm_hour = number(4);
  time.tm_min = number(5);
  time.tm_sec = number(6);
  time.tm_isdst = -1;
  const std::int64_t seconds = part[7].matched ? timegm(&time) : std::mktime(&time);
  if (time.tm_mday != number(3) || time.tm_mon != number(2) - 1) return 0;  // as for 31 February
  const int minutes_east = 60 * number(8) + (part.str(8).starts_with('-') ? -1 : 1) * number(9);
  return seconds - std::int64_t{60} * minutes_east;
}

int days_late_in(const std::string& status) {
  static const std::regex form(R"((?:(\d+) years? )?(?:(\d+) days? )?((?:\d+ \w+ )*)late\b)");
  const std::string text = status.substr(0, 200);
  std::smatch part;
  if (!std::regex_search(text, part, form)) return 0;
  return 365 * std::atoi(part.str(1).c_str()) + std::atoi(part.str(2).c_str()) +
         (part.length(3) > 0 ? 1 : 0);
}

}  // namespace tutor
