#include <sys/mman.h>

#include <gradus/buffer_stock.hpp>
#include <gradus/machine.hpp>
#include <simd/fast.hpp>

namespace gradus {
namespace {

// A loop may keep all that it goes through, up to a quarter of the memory. But no larger buffer
// than this is kept, and no more than this lies idle when fresh memory is asked for.
constexpr int64_t most_to_spare = int64_t{256} << 20;

BufferStock empty_stock() {
  static const int64_t limit = available_memory() / 4;
  return BufferStock(limit);
}

// A number or two, such as a loss, are not worth a buffer. Sixteen such scraps share a sheet, which
// goes when the last of them does.
constexpr int64_t scrap_size = 16;
constexpr int64_t sheet_size = 16 * scrap_size;

struct Shop {
  BufferStock stock = empty_stock();
  Memory sheet{};
  int64_t cut = sheet_size;  // how much of the sheet has been given out

  Memory scrap() {
    if (cut == sheet_size) {
      sheet = slots::allocate.plain()(sheet_size);
      cut = 0;
    }
    return {sheet, sheet.get() + std::exchange(cut, cut + scrap_size)};
  }
};

// Each thread has a shop of its own, so none needs a lock. It is null once the thread has begun
// to end, which a global array may outlive.
Shop* this_threads_shop() {
  thread_local bool closed = false;
  struct Closing : Shop {
    ~Closing() { closed = true; }
  };
  if (closed) return nullptr;
  thread_local Closing shop;
  return &shop;
}

// The system hands over a fresh buffer one page at a time, as each is touched. Ask for big pages.
Memory fresh_buffer(Shop* shop, int64_t size) {
  if (shop != nullptr && shop->stock.idle_bytes() > most_to_spare) shop->stock = empty_stock();
  Memory buffer = slots::allocate.plain()(size);
#ifdef MADV_HUGEPAGE
  constexpr int64_t huge_page = 2 << 20;
  if (size >= 2 * huge_page) {
    const auto gap = static_cast<int64_t>(-reinterpret_cast<uintptr_t>(buffer.get()) % huge_page);
    madvise(buffer.get() + gap, (size - gap) / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
  return buffer;
}

}  // namespace

Memory fast::allocate(int64_t size) {
  Shop* shop = this_threads_shop();
  if (shop == nullptr || size > most_to_spare) return fresh_buffer(shop, size);
  if (size <= scrap_size) return shop->scrap();
  size = size_class(size);
  Memory buffer = shop->stock.take(size);
  if (!buffer) buffer = fresh_buffer(shop, size);
  // The array gets a second handle, whose way of freeing the buffer is to put it back in stock.
  std::byte* bytes = buffer.get();
  return {bytes, [shop, size, buffer = std::move(buffer)](std::byte* /*bytes*/) mutable {
            if (shop == this_threads_shop()) shop->stock.keep(size, std::move(buffer));
          }};
}

}  // namespace gradus
