// GPT-2's vocab.json and merges.txt.
#include <gradus/text.hpp>
#include <gradus/unicode.hpp>
#include <private/bpe_files.hpp>
#include <sstream>

namespace gradus::detail {

using nlohmann::json;

namespace {

// The files spell each byte with one visible character: its own in Latin-1 if it has one, and
// otherwise the next from U+0100 on. So a blank is Ġ, and a line end is Ċ.
const std::u32string& byte_spellings() {
  static const std::u32string spellings = [] {
    std::u32string all;
    char32_t spare = 0x100;
    for (char32_t byte = 0; byte < 256; ++byte) {
      const bool visible = (byte > ' ' && byte <= '~') || (byte > 0xA0 && byte != 0xAD);
      all += visible ? byte : spare++;
    }
    return all;
  }();
  return spellings;
}

std::string spell_bytes(std::string_view bytes) {
  std::string spelling;
  for (const unsigned char byte : bytes) spelling += to_utf8(byte_spellings()[byte]);
  return spelling;
}

std::string bytes_spelt(std::string_view spelling) {
  std::string bytes;
  for (const char32_t c : to_code_points(spelling)) {
    const std::size_t byte = byte_spellings().find(c);
    if (byte == std::u32string::npos) {
      throw FileError("the token {} is not spelt in GPT-2's alphabet of bytes", excerpt(spelling));
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::vector<TokenPair> merges_from_text(std::string_view text, const json& vocab) {
  std::vector<TokenPair> merges;
  int64_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (line.starts_with("#version")) continue;
    std::istringstream fields{std::string(line)};
    std::vector<int64_t> ids;
    for (std::string field; fields >> field;) {
      if (!vocab.contains(field)) {
        throw FileError("line {} of the merges has {}, which is not in the vocabulary", number,
                        excerpt(field));
      }
      ids.push_back(vocab.at(field).get<int64_t>());
    }
    if (ids.empty()) continue;
    if (ids.size() != 2) throw FileError("line {} of the merges is not two tokens", number);
    merges.emplace_back(ids[0], ids[1]);
  }
  return merges;
}

// The spellings of single bytes, and of all that the merges make.
std::set<std::string> ordinary_spellings(const SpeltBpe& bpe) {
  std::set<std::string> spellings;
  for (const char32_t c : byte_spellings()) spellings.insert(to_utf8(c));
  for (const auto& [left, right] : bpe.merges) {
    spellings.insert(bpe.tokens[left] + bpe.tokens[right]);
  }
  return spellings;
}

}  // namespace

// An added token stands in the files as it is, with no disguise.
SpeltBpe spelt(const BpeTokenizer& bpe) {
  SpeltBpe result{{}, bpe.merges(), bpe.rules()};
  for (int64_t id = 0; id < bpe.vocab_size(); ++id) {
    result.tokens.push_back(spell_bytes(bpe.token(id)));
  }
  for (const AddedToken& added : bpe.rules().added) result.tokens[added.id] = added.spelling;
  return result;
}

BpeTokenizer unspelt(SpeltBpe bpe) {
  const std::set<std::string> ordinary = ordinary_spellings(bpe);
  std::set<std::string> undisguised;
  for (const AddedToken& added : bpe.rules.added) {
    if (ordinary.contains(added.spelling) && bytes_spelt(added.spelling) != added.spelling) {
      throw FileError("the added token {} is also how the vocabulary spells other bytes",
                      excerpt(added.spelling));
    }
    undisguised.insert(added.spelling);
  }
  for (std::string& token : bpe.tokens) {
    if (!undisguised.contains(token)) token = bytes_spelt(token);
  }
  return {std::move(bpe.tokens), std::move(bpe.merges), std::move(bpe.rules)};
}

json vocab_to_json(const SpeltBpe& bpe) {
  json vocab = json::object();
  for (std::size_t id = 0; id < bpe.tokens.size(); ++id) vocab[bpe.tokens[id]] = id;
  return vocab;
}

std::string merges_to_text(const SpeltBpe& bpe) {
  std::string text = "#version: 0.2\n";
  for (const auto& [left, right] : bpe.merges) {
    text += bpe.tokens[left] + " " + bpe.tokens[right] + "\n";
  }
  return text;
}

std::vector<std::string> tokens_from_json(const json& vocab) {
  if (!vocab.is_object() || vocab.empty())
    throw FileError("the vocabulary is not a JSON object of tokens");
  std::vector<std::string> tokens(vocab.size());
  for (const auto& item : vocab.items()) {
    const json& id = item.value();
    if (!id.is_number_unsigned() || id.get<std::uint64_t>() >= tokens.size() ||
        !tokens[id.get<std::size_t>()].empty()) {
      throw FileError("the token {} needs an id of its own, from 0 to {}", excerpt(item.key()),
                      tokens.size() - 1);
    }
    tokens[id.get<std::size_t>()] = item.key();
  }
  return tokens;
}

SpeltBpe from_vocab_and_merges(const json& vocab, std::string_view merges) {
  std::vector<std::string> tokens = tokens_from_json(vocab);  // first, since it checks the ids
  return {std::move(tokens), merges_from_text(merges, vocab), {}};
}

}  // namespace gradus::detail
