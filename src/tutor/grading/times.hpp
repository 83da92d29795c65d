// Deadlines, and when work was handed in.
#pragma once

#include <cstdint>
#include <string>

namespace tutor {

inline constexpr std::int64_t day = std::int64_t{24} * 60 * 60;

// Seconds since 1970 for "2026-10-05 23:59", with perhaps seconds and a zone, or 0 if it is no such
// time. Without a zone it is this machine's, and a date alone is at `clock`.
std::int64_t parse_time(const std::string& text, const std::string& clock);

// 3 for Moodle's "Submitted for grading - 2 days 4 hours late", since each day begun counts.
int days_late_in(const std::string& status);

}  // namespace tutor
