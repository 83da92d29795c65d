#include <demo/run_file.hpp>
#include <sstream>

namespace gradus::demo {
namespace {

bool has_notes(const std::filesystem::path& path, const Metadata& notes) {
  Metadata found = load_safetensors_metadata(path);
  for (const auto& [name, value] : notes) {
    if (found["notes." + name] != value) return false;
  }
  return !notes.empty();
}

}  // namespace

RunFile::RunFile(std::filesystem::path path) : path_(std::move(path)) {
  if (std::filesystem::exists(path_)) {
    throw FileError(
        "{} exists, and will not be overwritten. Name another with --checkpoint FILE or, if it is "
        "a run that you stopped, add --resume",
        name());
  }
}

RunFile::RunFile(std::filesystem::path path, const Checkpoint& loaded)
    : path_(std::move(path)), notes_(loaded.notes), step_(loaded.step) {}

void RunFile::save(const PairedModel& model, const optim::Optimizer& optimizer, int64_t step,
                   const Metadata& notes) {
  if (std::filesystem::exists(path_) && !has_notes(path_, notes_)) {
    throw FileError("another run has saved to {} meanwhile, so this one will not", name());
  }
  save_checkpoint(path_, *model.network, optimizer, step, notes);
  notes_ = notes;
  step_ = step;
}

LossCurves curves_from(const std::string& history) {
  LossCurves curves;
  std::istringstream lines(history);
  int64_t step = 0;
  for (double training = 0, held_out = 0; lines >> step >> training >> held_out;) {
    curves.add("training", step, training);
    curves.add("held out", step, held_out);
  }
  return curves;
}

std::string fingerprint_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
  return std::to_string(hash);
}

}  // namespace gradus::demo
