// What this chapter adds to the tool.
#pragma once

#include <demo/commands.hpp>
#include <gradus/gguf.hpp>

namespace gradus::demo {

void add_quantise(Commands& commands);

// What --bits or --type says.
Packing chosen_packing(const Arguments& given, int64_t usual_bits);
Parameter type_parameter();

// What --out names, which must not exist yet, in a folder that does.
std::filesystem::path chosen_output(const Arguments& given);

// Saves the model, and says what the user should know of the file.
void write_gguf(const std::filesystem::path& path, const PairedModel& model, Packing packing);

}  // namespace gradus::demo
