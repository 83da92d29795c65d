// What this chapter puts into the slots.
#pragma once

#include <simd/packed_table.hpp>

namespace gradus::detail {

inline simd::PackedTable packed_table;  // of the instruction set in use

void fill_llama_slots();    // with that table's loops
void fill_half_slots();     // so that arrays can have 16-bit floats
void fill_opening_slots();  // so that `open_model` maps its weights, and reads GGUF

}  // namespace gradus::detail
