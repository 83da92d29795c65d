#include <gradus/broadcast.hpp>

namespace gradus {
namespace {

thread_local bool strict = false;

}  // namespace

Scope strict_broadcasting() { return {strict, true}; }
Scope lenient_broadcasting() { return {strict, false}; }

void check_strictness(std::string_view op, const Shape& a, const Shape& b) {
  if (strict && a.size() != b.size() && !a.empty() && !b.empty()) throw rank_clash(op, a, b);
}

}  // namespace gradus
