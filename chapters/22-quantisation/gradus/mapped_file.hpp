// A file as memory. The system reads each page when it is first touched, and shares it with every
// other program that has the file open.
#pragma once

#include <gradus/formats.hpp>

namespace gradus {

/// The bytes of a file, as `uint8`. A write to the array stays in this process. The file may be
/// replaced or deleted meanwhile, but not cut short. One that is larger than memory is refused.
Array map_file(const std::filesystem::path& path);

/// `load_safetensors`, except that floats stay where they are in the file, and keep their dtype.
StateDict map_safetensors(const std::filesystem::path& path);

}  // namespace gradus
