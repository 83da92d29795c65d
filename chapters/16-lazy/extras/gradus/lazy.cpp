#include <cstdlib>
#include <gradus/lazy.hpp>
#include <gradus/pending.hpp>

namespace gradus {
namespace {

bool starts_lazy() {
  const char* setting = std::getenv("GRADUS_LAZY");
  const std::string_view text = setting == nullptr ? "" : setting;
  if (text.empty() || text == "0" || text == "1") return text == "1";
  throw ValueError("GRADUS_LAZY must be 0 or 1, not '{}'", text);
}

bool& lazy_flag() {
  thread_local bool flag = starts_lazy();
  return flag;
}

}  // namespace

Scope lazy() { return {lazy_flag(), true}; }
Scope eager() { return {lazy_flag(), false}; }
bool is_lazy() { return lazy_flag(); }

bool is_pending(const Tensor& x) { return detail::deferred_in(x.data()) != nullptr; }

}  // namespace gradus
