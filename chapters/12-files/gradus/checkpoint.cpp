#include <algorithm>
#include <charconv>
#include <gradus/checkpoint.hpp>

namespace gradus {
namespace {

// A file has one list of names, so each part's names go in it behind a prefix.
template <class Map>
void add_part(Map& whole, const std::string& prefix, const Map& part) {
  for (const auto& [name, value] : part) whole[prefix + name] = value;
}

template <class Map>
Map part_of(const Map& whole, const std::string& prefix) {
  Map part;
  for (const auto& [name, value] : whole) {
    if (name.starts_with(prefix)) part[name.substr(prefix.size())] = value;
  }
  return part;
}

template <class Integer>
Integer count_in(const Metadata& metadata, const std::string& name, const std::string& source) {
  const std::string text = metadata.contains(name) ? metadata.at(name) : "";
  Integer count = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), count);
  if (result.ec != std::errc() || result.ptr != text.data() + text.size() || text[0] == '-') {
    throw FileError("cannot read {}: its '{}' is missing, or is not a count", source, name);
  }
  return count;
}

void require_known_version(const Metadata& metadata, const std::string& source) {
  if (!metadata.contains("gradus_checkpoint")) {
    throw FileError("cannot read {}: it holds tensors, but is no checkpoint; see load_safetensors",
                    source);
  }
  const auto version = count_in<int64_t>(metadata, "gradus_checkpoint", source);
  if (version < 1 || version > checkpoint_version) {
    throw FileError(
        "cannot read {}: it is a checkpoint of version {}, and this Gradus knows those from 1 to "
        "{}. Open it with a newer release",
        source, version, checkpoint_version);
  }
}

// The optimiser's weights as the model sees them.
struct Trained {
  std::vector<std::string> names;
  StateDict outside;
};

// A tied weight goes by the least of its names, which does not depend on the order of the parts.
Trained trained_by(const optim::Optimizer& optimizer, const nn::Module& model) {
  std::map<const Array*, std::string> names;
  for (const auto& [name, weight] : model.named_tensors()) {
    std::string& least = names[&weight.data()];
    if (least.empty() || name < least) least = name;
  }
  Trained trained;
  for (const Tensor& weight : optimizer.parameters()) {
    std::string name = names[&weight.data()];
    if (name.empty()) {
      name = "." + std::to_string(trained.outside.size());  // no path starts with a dot
      trained.outside[name] = weight.detach();
    }
    trained.names.push_back(name);
  }
  return trained;
}

std::vector<std::string> numbered_in(const Metadata& part) {
  std::vector<std::string> list;
  while (part.contains(std::to_string(list.size()))) {
    list.push_back(part.at(std::to_string(list.size())));
  }
  return list;
}

// The optimiser's saved state, with each weight under the number that it has in `names`.
StateDict renumbered(const Checkpoint& saved, const std::vector<std::string>& names,
                     const optim::ParamGroups& groups) {
  if (saved.trained.size() != names.size()) {
    throw ValueError("restore: the saved optimiser trained {} weights, but this one has {}",
                     saved.trained.size(), names.size());
  }
  std::map<std::string, std::string> new_numbers;  // by the old ones
  auto first = names.begin();
  for (const optim::ParamGroup& group : groups) {
    const auto last = first + std::ssize(group.params);
    for (auto old = first - names.begin(); old < last - names.begin(); ++old) {
      const auto found = std::find(first, last, saved.trained[old]);
      if (found == last) {
        throw ValueError("restore: this optimiser does not have '{}' in the group that trained it",
                         saved.trained[old]);
      }
      new_numbers[std::to_string(old)] = std::to_string(found - names.begin());
    }
    first = last;
  }
  StateDict state;
  for (const auto& [key, value] : saved.optimizer) {
    const std::string head = key.substr(0, key.find('.'));
    state[new_numbers.contains(head) ? new_numbers[head] + key.substr(head.size()) : key] = value;
  }
  return state;
}

void check_outside(const StateDict& saved, const StateDict& own) {
  for (const auto& [name, weight] : saved) {
    if (own.contains(name) && own.at(name).shape() == weight.shape()) continue;
    throw ShapeError("restore: this optimiser lacks a weight of {} from outside the model",
                     weight.shape());
  }
}

}  // namespace

void save_checkpoint(const std::filesystem::path& path, const nn::Module& model,
                     const optim::Optimizer& optimizer, int64_t step, const Metadata& notes) {
  if (step < 0) throw ValueError("save_checkpoint: a run cannot have done {} steps", step);
  const Trained trained = trained_by(optimizer, model);
  StateDict tensors;
  add_part(tensors, "model.", model.state_dict());
  add_part(tensors, "outside", trained.outside);
  add_part(tensors, "optimizer.", optimizer.state_dict());
  Metadata metadata = {{"gradus_checkpoint", std::to_string(checkpoint_version)},
                       {"random_state", std::to_string(random_state())},
                       {"step", std::to_string(step)}};
  for (size_t i = 0; i < trained.names.size(); ++i) {
    metadata["trained." + std::to_string(i)] = trained.names[i];
  }
  add_part(metadata, "notes.", notes);
  save_safetensors(path, tensors, metadata);
}

Checkpoint load_checkpoint(const std::filesystem::path& path) {
  const Metadata metadata = load_safetensors_metadata(path);
  require_known_version(metadata, path.string());
  const StateDict tensors = load_safetensors(path);
  // A run that is still going may have replaced the file between the two reads.
  if (load_safetensors_metadata(path) != metadata) {
    throw FileError("cannot read {}: it was saved again meanwhile; try again", path.string());
  }
  return {.model = part_of(tensors, "model."),
          .optimizer = part_of(tensors, "optimizer."),
          .random_state = count_in<std::uint64_t>(metadata, "random_state", path.string()),
          .step = count_in<int64_t>(metadata, "step", path.string()),
          .notes = part_of(metadata, "notes."),
          .trained = numbered_in(part_of(metadata, "trained.")),
          .outside = part_of(tensors, "outside")};
}

void restore(const Checkpoint& checkpoint, const nn::Module& model, optim::Optimizer& optimizer) {
  const Trained trained = trained_by(optimizer, model);
  check_outside(checkpoint.outside, trained.outside);
  // Each load is all or nothing, but the second may refuse after the first has been done.
  const StateDict before = optimizer.state_dict();
  optimizer.load_state_dict(checkpoint.trained.empty()
                                ? checkpoint.optimizer
                                : renumbered(checkpoint, trained.names, optimizer.param_groups()));
  try {
    model.load_state_dict(checkpoint.model);
  } catch (...) {
    optimizer.load_state_dict(before);
    throw;
  }
  for (const auto& [name, value] : checkpoint.outside) trained.outside.at(name).assign_(value);
  manual_seed(checkpoint.random_state);
}

}  // namespace gradus
