// What this chapter wraps around every set of kernels.
#pragma once

namespace gradus::detail {

void fill_half_slots();     // so that arrays can have 16-bit floats
void fill_opening_slots();  // so that `open_model` maps its weights, and reads GGUF

}  // namespace gradus::detail
