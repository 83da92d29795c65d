// A tokenizer in a folder, or as one string.
#include <gradus/atomic_file.hpp>
#include <gradus/text.hpp>
#include <gradus/unicode.hpp>
#include <private/bpe_files.hpp>

namespace gradus {
namespace {

namespace fs = std::filesystem;
using detail::in_context;
using detail::is_there;
using detail::SpeltBpe;
using nlohmann::json;

// Version 2 is for a tokenizer with rules that its vocabulary and merges do not imply.
constexpr int plain_version = 1;
constexpr int latest_version = 2;

json parse_or_discard(std::string_view text) {
  return json::parse(text, nullptr, /*allow_exceptions=*/false);
}

std::unique_ptr<Tokenizer> tokenizer_from_json(json saved) {
  if (!saved.is_object() || !saved["version"].is_number_integer()) {
    throw FileError("it is not a whole JSON object with a version");
  }
  if (saved["version"] != plain_version && saved["version"] != latest_version) {
    throw FileError("it has version {}, and this Gradus reads up to version {}",
                    saved["version"].dump(), latest_version);
  }
  if (saved["kind"] == "bpe" && saved["version"] == latest_version) {
    return std::make_unique<BpeTokenizer>(unspelt(detail::from_tokenizer_json(saved["tokenizer"])));
  }
  if (saved["kind"] == "bpe" && saved["merges"].is_string()) {
    return std::make_unique<BpeTokenizer>(
        unspelt(detail::from_vocab_and_merges(saved["vocab"], saved["merges"].get<std::string>())));
  }
  if (saved["kind"] == "characters" && saved["characters"].is_string()) {
    const auto characters = saved["characters"].get<std::string>();
    auto tokenizer = std::make_unique<CharTokenizer>(characters);
    if (parse_or_discard(tokenizer->serialise())["characters"] != characters) {
      throw FileError("its characters must be in order, each of them once");
    }
    return tokenizer;
  }
  throw FileError("it holds neither characters nor a vocabulary with merges");
}

void make_tokenizer_folder(const fs::path& folder) {
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (problem)
    throw FileError("cannot make the folder '{}': {}", folder.string(), problem.message());
}

void remove_tokenizer_file(const fs::path& path) {
  std::error_code problem;
  fs::remove(path, problem);
  if (problem) throw FileError("cannot remove {}: {}", path.string(), problem.message());
}

SpeltBpe vocabulary_in(const fs::path& folder) {
  if (const fs::path path = folder / "tokenizer.json"; is_there(path)) {
    const json file = detail::read_json_object(path);
    return in_context("cannot read " + path.string(),
                      [&] { return detail::from_tokenizer_json(file); });
  }
  const json vocab = detail::read_json_object(folder / "vocab.json");
  const std::string merges = read_text(folder / "merges.txt");
  return in_context("cannot read vocab.json and merges.txt in " + folder.string(),
                    [&] { return detail::from_vocab_and_merges(vocab, merges); });
}

// Another tokenizer's tokenizer_config.json would change this one when it was next loaded.
void require_no_other_settings(const fs::path& folder, const SpeltBpe& bpe) {
  in_context("cannot save to " + folder.string() + ", which has another tokenizer's settings", [&] {
    SpeltBpe configured = bpe;
    configured.rules.infer_specials = false;  // as after reading tokenizer.json
    apply_configuration(folder, configured);
    if (configured.rules.added.size() != bpe.rules.added.size()) throw FileError("they add tokens");
  });
}

}  // namespace

std::string CharTokenizer::serialise() const {
  return json{
      {"version", plain_version}, {"kind", "characters"}, {"characters", to_utf8(characters_)}}
      .dump();
}

std::string BpeTokenizer::serialise() const {
  const SpeltBpe bpe = detail::spelt(*this);
  json saved = {{"version", is_plain_ ? plain_version : latest_version}, {"kind", "bpe"}};
  if (is_plain_) {
    saved["vocab"] = vocab_to_json(bpe);
    saved["merges"] = merges_to_text(bpe);
  } else {
    saved["tokenizer"] = to_tokenizer_json(bpe);
  }
  return saved.dump();
}

std::unique_ptr<Tokenizer> parse_tokenizer(std::string_view text) {
  return in_context("cannot read the tokenizer",
                    [&] { return tokenizer_from_json(parse_or_discard(text)); });
}

void CharTokenizer::save(const fs::path& folder) const {
  make_tokenizer_folder(folder);
  AtomicFile file(folder / "characters.json");
  file.write(serialise() + "\n");
  file.commit();
}

void BpeTokenizer::save(const fs::path& folder) const {
  const SpeltBpe bpe = detail::spelt(*this);
  require_no_other_settings(folder, bpe);
  make_tokenizer_folder(folder);
  AtomicFile whole(folder / "tokenizer.json");
  AtomicFile vocab(folder / "vocab.json");
  AtomicFile merges(folder / "merges.txt");
  whole.write(to_tokenizer_json(bpe).dump() + "\n");
  vocab.write(vocab_to_json(bpe).dump() + "\n");
  merges.write(merges_to_text(bpe));
  // This one rename changes what `load` reads. Other programs may read the pair, so its old half
  // goes before its new half comes, and a kill at any point leaves no mixture.
  whole.commit();
  remove_tokenizer_file(folder / "merges.txt");
  if (!is_plain_) return remove_tokenizer_file(folder / "vocab.json");
  vocab.commit();
  merges.commit();
}

BpeTokenizer BpeTokenizer::load(const fs::path& folder) {
  SpeltBpe bpe = vocabulary_in(folder);
  apply_configuration(folder, bpe);
  return in_context("cannot read the tokenizer in " + folder.string(),
                    [&] { return unspelt(std::move(bpe)); });
}

std::unique_ptr<Tokenizer> load_tokenizer(const fs::path& folder) {
  const fs::path characters = folder / "characters.json";
  const bool has_bpe = is_there(folder / "tokenizer.json") || is_there(folder / "vocab.json");
  if (has_bpe == is_there(characters)) {
    throw FileError(
        "cannot read a tokenizer from '{}': {}", folder.string(),
        has_bpe ? "it has both characters.json and the files of a BpeTokenizer. Remove one kind"
                : "it is not a folder with tokenizer.json, vocab.json or characters.json");
  }
  if (has_bpe) return std::make_unique<BpeTokenizer>(BpeTokenizer::load(folder));
  json saved = detail::read_json_object(characters);
  return in_context("cannot read " + characters.string(),
                    [&] { return tokenizer_from_json(std::move(saved)); });
}

}  // namespace gradus
