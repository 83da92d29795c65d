// Text from a model, as it is written.
#pragma once

#include <demo/paired_model.hpp>
#include <gradus/sampling.hpp>

namespace gradus::demo {

// What a model is shown when there is no prompt: the end of a line.
std::vector<int64_t> opening_of(const PairedModel& model);

// Continues `prompt`, and hands each character to `show` as soon as it is whole.
void write_with(PairedModel& model, const std::vector<int64_t>& prompt,
                const GenerateOptions& options, const std::function<void(std::string_view)>& show);

void print_at_once(std::string_view text);

// A sample that fits in a row of a table.
std::string one_line_by(PairedModel& model, uint64_t seed);

}  // namespace gradus::demo
