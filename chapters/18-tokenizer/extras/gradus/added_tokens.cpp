#include <gradus/added_tokens.hpp>
#include <gradus/file_errors.hpp>
#include <gradus/heartbeat.hpp>

namespace gradus::detail {

AddedTokenFinder::AddedTokenFinder(const std::vector<AddedToken>& tokens) {
  for (const AddedToken& token : tokens) {
    if (token.spelling.empty()) throw ValueError("the added token {} is empty", token.id);
    const bool is_new = tokens_.emplace(token.spelling, token).second;
    if (!is_new) throw ValueError("the vocabulary has {} twice", excerpt(token.spelling));
    lengths_[static_cast<unsigned char>(token.spelling[0])].insert(token.spelling.size());
  }
}

void AddedTokenFinder::split(std::string_view text, Specials specials, OnPassage passage,
                             OnToken token) const {
  const auto again = [&](std::string_view rest) { search(rest, true, specials, passage, token); };
  search(text, false, specials, again, token);
}

void AddedTokenFinder::search(std::string_view text, bool late, Specials specials,
                              OnPassage passage, OnToken token) const {
  Heartbeat heartbeat;
  std::size_t start = 0;  // of the passage
  for (std::size_t end = 0; end < text.size() && !tokens_.empty(); heartbeat()) {
    const AddedToken* found = at_start_of(text.substr(end), late);
    const std::size_t length = found == nullptr ? 1 : found->spelling.size();
    if (found != nullptr && (specials == Specials::as_tokens || !found->special)) {
      if (start < end) passage(text.substr(start, end - start));
      token(found->id);
      start = end + length;
    }
    end += length;
  }
  if (start < text.size()) passage(text.substr(start));
}

const AddedToken* AddedTokenFinder::at_start_of(std::string_view text, bool late) const {
  for (const std::size_t length : lengths_[static_cast<unsigned char>(text[0])]) {
    const auto found = tokens_.find(text.substr(0, length));
    if (found != tokens_.end() && found->second.late == late) return &found->second;
  }
  return nullptr;
}

}  // namespace gradus::detail
