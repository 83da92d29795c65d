// A vector for short lists, such as shapes, that must not cost a trip to the allocator.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <iterator>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gradus {

/// Works like `std::vector`, but holds up to `N` elements inside itself.
template <class T, std::size_t N>
class SmallVector {
 public:
  using value_type = T;
  using size_type = std::size_t;
  using iterator = T*;
  using const_iterator = const T*;

  SmallVector() = default;
  SmallVector(std::initializer_list<T> items) : SmallVector(items.begin(), items.end()) {}
  SmallVector(const std::vector<T>& items) : SmallVector(items.begin(), items.end()) {}

  explicit SmallVector(std::size_t count) { resize(count); }
  SmallVector(std::size_t count, const T& item) { resize(count, item); }

  template <std::input_iterator Iterator>
  SmallVector(Iterator first, Iterator last) {
    for (; first != last; ++first) push_back(*first);
  }

  std::size_t size() const { return spilled() ? spill_.size() : count_; }
  bool empty() const { return size() == 0; }

  T* data() { return spilled() ? spill_.data() : local_.data(); }
  const T* data() const { return spilled() ? spill_.data() : local_.data(); }
  T* begin() { return data(); }
  const T* begin() const { return data(); }
  T* end() { return data() + size(); }
  const T* end() const { return data() + size(); }
  const T* cbegin() const { return begin(); }
  const T* cend() const { return end(); }
  auto rbegin() { return std::reverse_iterator(end()); }
  auto rbegin() const { return std::reverse_iterator(end()); }
  auto rend() { return std::reverse_iterator(begin()); }
  auto rend() const { return std::reverse_iterator(begin()); }
  auto crbegin() const { return rbegin(); }
  auto crend() const { return rend(); }

  T& operator[](std::size_t i) { return data()[checked(i)]; }
  const T& operator[](std::size_t i) const { return data()[checked(i)]; }
  T& at(std::size_t i) { return data()[in_range(i)]; }
  const T& at(std::size_t i) const { return data()[in_range(i)]; }
  T& front() { return (*this)[0]; }
  const T& front() const { return (*this)[0]; }
  T& back() { return (*this)[size() - 1]; }
  const T& back() const { return (*this)[size() - 1]; }

  void push_back(T item) {
    if (spilled() || count_ == N) {
      push_spilled(std::move(item));
    } else {
      local_[count_++] = std::move(item);
    }
  }

  void pop_back() {
    if (spilled()) {
      spill_.pop_back();
    } else {
      local_[--count_] = T();
    }
  }

  T& emplace_back(auto&&... parts) {
    push_back(T(std::forward<decltype(parts)>(parts)...));
    return back();
  }

  T* insert(const T* position, T item) {
    const std::ptrdiff_t index = position - begin();
    push_back(std::move(item));
    std::rotate(begin() + index, end() - 1, end());
    return begin() + index;
  }

  template <std::input_iterator Iterator>
  T* insert(const T* position, Iterator first, Iterator last) {
    const std::ptrdiff_t index = position - begin();
    const std::size_t before = size();
    for (T& item : SmallVector(first, last)) push_back(std::move(item));  // they may be our own
    std::rotate(begin() + index, begin() + before, end());
    return begin() + index;
  }

  T* insert(const T* position, std::size_t count, const T& item) {
    const SmallVector items(count, item);
    return insert(position, items.begin(), items.end());
  }

  T* erase(const T* position) { return erase(position, position + 1); }

  T* erase(const T* first, const T* last) {
    const std::ptrdiff_t index = first - begin(), count = last - first;
    std::rotate(begin() + index, begin() + index + count, end());
    for (std::ptrdiff_t i = 0; i < count; ++i) pop_back();
    return begin() + index;
  }

  void resize(std::size_t count, T item = T()) {
    while (size() > count) pop_back();
    while (size() < count) push_back(item);
  }

  void assign(auto a, auto b) { *this = SmallVector(a, b); }
  void swap(SmallVector& other) { std::swap(*this, other); }
  void reserve(std::size_t /*count*/) {}
  void clear() { *this = SmallVector(); }

  friend bool operator==(const SmallVector& a, const SmallVector& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const T& x, const T& y) { return x == y; });
  }

 private:
  bool spilled() const { return !spill_.empty(); }

  // A sanitizer cannot see a stray index that stays inside this object, so exercises check it here.
  std::size_t checked(std::size_t i) const {
#ifdef GRADUS_CHECKED
    if (i >= size()) {
      std::printf("index %td is out of bounds for a list of %zu\n", std::ptrdiff_t(i), size());
      std::abort();
    }
#endif
    return i;
  }

  std::size_t in_range(std::size_t i) const {
    if (i >= size()) throw std::out_of_range("at: the index is out of bounds for this list");
    return i;
  }

  [[gnu::noinline]] void push_spilled(T item) {
    for (std::size_t i = 0; i < count_; ++i) spill_.push_back(std::move(local_[i]));
    count_ = 0;
    spill_.push_back(std::move(item));
  }

  std::array<T, N> local_{};
  std::size_t count_ = 0;
  std::vector<T> spill_;  // holds every element once there have been more than N
};

}  // namespace gradus
