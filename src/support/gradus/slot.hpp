// How a later chapter speeds up an earlier one without editing it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gradus {

/// The name of the set of kernels in use. Unless `set_kernels` or the environment variable
/// `GRADUS_KERNELS` says otherwise, it is the best that the program links.
std::string kernels();

/// The names of all sets, from `reference` (the plain defaults) to the best.
std::vector<std::string> available_kernels();

/// Switches the whole process to another set. No other thread may be computing meanwhile.
void set_kernels(std::string_view name);

/// Adds to the set `name`, or starts a new best set. `fill_slots` runs when that set is chosen.
void offer_kernels(std::string_view name, std::function<void()> fill_slots);

/// Adds to every set that the linked chapters offer, `reference` too, and so wraps whichever is in
/// use. It takes effect at once.
void wrap_kernels(const std::function<void()>& fill_slots);

/// Lets each linked chapter offer its kernels. CMake writes this function for every program.
void install_kernels();

namespace detail {

bool choose_first_kernels();
void on_next_switch(std::function<void()> undo);

inline void ensure_kernels_chosen() {
  [[maybe_unused]] static const bool chosen = choose_first_kernels();
}

}  // namespace detail

template <class Signature>
class Slot;

/// A function with a plain default, which a set of kernels may replace.
template <class Result, class... Args>
class Slot<Result(Args...)> {
 public:
  using Function = Result(Args...);

  constexpr Slot(Function* function = nullptr) : plain_(function), current_(function) {}

  Result operator()(Args... args) const { return current()(std::forward<Args>(args)...); }

  /// The default, for a replacement to fall back on and for tests to compare with.
  Function* plain() const { return plain_; }

  /// The function that a call would run.
  Function* current() const {
    detail::ensure_kernels_chosen();
    return current_;
  }

  /// Replaces the function, and returns the one that was there. Call it from the `fill_slots`
  /// given to `offer_kernels` or `wrap_kernels`.
  Function* fill(Function* replacement) {
    detail::on_next_switch([this] { current_ = plain_; });
    return std::exchange(current_, replacement);
  }

 private:
  Function* plain_;
  Function* current_;
};

}  // namespace gradus
