// Every type of tensor that we read from a GGUF file, by its number there.
#pragma once

#include <gradus/packed.hpp>

namespace gradus::detail {

// Refuses a type that we lack, by name, and a row that is not whole blocks.
int64_t gguf_row_bytes(std::uint64_t type, int64_t columns);

// The same `bytes` if the type is one of our packings, and otherwise a copy in `q8_0`.
PackedMatrix as_packed(std::uint64_t type, int64_t rows, int64_t columns, const Array& bytes);

}  // namespace gradus::detail
