#include <gradus/packed.hpp>
#include <private/offers.hpp>

namespace gradus {
namespace {

using detail::packed_table;

void vector_dots(PackedRows w, const float* x, float* out) {
  (w.columns % block_size == 0 ? packed_table.dots : slots::packed_dots.plain())(w, x, out);
}

void vector_unpack(PackedRows w, float* out) {
  (w.columns % block_size == 0 ? packed_table.unpack : slots::unpack_rows.plain())(w, out);
}

}  // namespace

void offer_packed_weights() {
  for (const InstructionSet set : instruction_sets()) {
    offer_kernels(name_of(set), [set] {
      packed_table = detail::table_for<simd::PackedTable>(set);
      slots::packed_dots.fill(vector_dots);
      slots::unpack_rows.fill(vector_unpack);
      detail::fill_llama_slots();
    });
  }
  wrap_kernels(detail::fill_half_slots);
  wrap_kernels(detail::fill_opening_slots);
}

}  // namespace gradus
