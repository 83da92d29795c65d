// A way out of a loop over a long text.
#pragma once

namespace gradus::detail {

/// May throw, to stop the work. Python's package looks for Ctrl-C here.
inline void (*on_heartbeat)() = nullptr;

/// Calls `on_heartbeat`, if there is one, once in every few thousand turns of a loop.
class Heartbeat {
 public:
  void operator()() {
    if (++turns_ % 4096 == 0 && on_heartbeat != nullptr) on_heartbeat();
  }

 private:
  unsigned turns_ = 0;
};

}  // namespace gradus::detail
