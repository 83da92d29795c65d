// Text from a model, as it is written.
#pragma once

#include <demo/chosen_model.hpp>
#include <gradus/sampling.hpp>

namespace gradus::demo {

// A command's own parameters, followed by those that say how to write. `chosen_writing` reads
// those.
Usage writing_usage(const std::string& summary, std::vector<Parameter> own,
                    const GenerateOptions& usual);
GenerateOptions chosen_writing(const Arguments& given, const GenerateOptions& usual);

// What a model is shown when there is no prompt: the end of a line.
std::vector<int64_t> opening_of(const PairedModel& model);

// Continues `prompt`, and hands each character to `show` as soon as it is whole.
void write_with(PairedModel& model, const std::vector<int64_t>& prompt,
                const GenerateOptions& options, const std::function<void(std::string_view)>& show);

void print_at_once(std::string_view text);

// As much of a text as fits in a row of a table.
std::string one_line_of(std::string_view text);

// A sample of that length.
std::string one_line_by(PairedModel& model, uint64_t seed);

}  // namespace gradus::demo
