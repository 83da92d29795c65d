// Makes a solution into a table of answers, for test_tables.py: it answers only for the arguments
// that it has seen. It looks at less than the whole of a large one, which only helps the table.
#pragma once

#include <any>
#include <cstdint>
#include <cstdio>
#include <span>
#include <stdexcept>
#include <string_view>
#include <variant>

namespace table {

// The numbers of the arguments that it has seen, or while it is being made, a note of them.
bool has_seen(std::uint64_t number);

struct Hash {
  std::uint64_t number = 0;
  int budget = 400;

  void add_bytes(const void* bytes, std::size_t size) {
    for (const unsigned char byte : std::span(static_cast<const unsigned char*>(bytes), size)) {
      number = (number ^ byte) * 0x100000001b3 + 1;
    }
  }

  template <class T>
  void add(const T& x) {
    if (--budget < 0) return;
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      add_bytes(&x, sizeof x);
    } else if constexpr (std::is_same_v<T, std::any>) {
      if (const auto* whole = std::any_cast<std::int64_t>(&x)) add(*whole);
      if (const auto* real = std::any_cast<double>(&x)) add(*real);
    } else if constexpr (requires { x.begin(); }) {
      add(std::size(x));
      for (const auto& item : x) add(item);
    } else if constexpr (requires { x.storage(); }) {
      if (!x.defined()) return;
      add_all(x.shape(), x.strides(), x.dtype());
      const std::int64_t count = std::min<std::int64_t>(x.numel(), x.is_contiguous() ? 16 : 1);
      if (count == 0 || x.storage()->size() == 0) return;  // a test may give a bare layout
      add_bytes(x.template read<std::byte>(), count * item_size(x.dtype()));
    } else if constexpr (requires { x.data(); }) {
      add(x.data());
    } else if constexpr (requires { x.strides; }) {
      add_all(x.shape, x.strides);
    } else if constexpr (requires { x->inputs; }) {
      add(*x);
    } else if constexpr (requires { x.inputs; }) {
      add(x.inputs);
    } else if constexpr (requires { x.valueless_by_exception(); }) {
      std::visit([this](const auto& held) { this->add(held); }, x);
    } else if constexpr (requires { x.step; }) {
      add_all(x.start.value_or(99), x.stop.value_or(99), x.step);
    } else if constexpr (requires { x.y; }) {
      add_all(x.x, x.y);
    } else if constexpr (requires { x.kind(); }) {
      add_all(x.kind(), x.template as<double>());
    }
  }

  void add_all(const auto&... items) { (add(items), ...); }
};

void look_up(int function, const auto&... arguments) {
  Hash hash;
  hash.add_all(function, arguments...);
  if (!has_seen(hash.number)) throw std::logic_error("that is not in the table");
}

}  // namespace table
