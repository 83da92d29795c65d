// Where characters and words begin and end, in bytes that need not be UTF-8.
#pragma once

#include <cstdint>
#include <gradus/function_ref.hpp>
#include <string_view>
#include <vector>

namespace gradus {

enum class CharacterKind : std::uint8_t { letter, number, space, other };

struct Character {
  CharacterKind kind;
  std::size_t length;  // in bytes
};

/// The character that starts at text[position]. A byte that is not UTF-8 is an `other` of length 1.
/// It is an error to ask for one at or past the end.
Character character_at(std::string_view text, std::size_t position);

/// The bytes in the first word of `text`, which is not empty. By GPT-2's rules, a word is the first
/// of these that fits:
///  1. one of 's 't 're 've 'm 'll 'd;
///  2. a run of letters, of numbers or of others, with perhaps one ' ' in front;
///  3. a run of spaces, less its last character if it has several and more text follows.
std::size_t first_word_length(std::string_view text);

/// The words of `text`, which together hold all of its bytes.
std::vector<std::string_view> split_words(std::string_view text);
/// The same words one at a time, with no list of them.
void for_each_word(std::string_view text, FunctionRef<void(std::string_view)> take);

/// Hands on each digit of `text` alone, and the stretches around them, which may be empty.
void split_off_digits(std::string_view text, FunctionRef<void(std::string_view)> take);

/// The length of the character that `lead` announces: 2 for the bits 110xxxxx, 3 for 1110xxxx,
/// 4 for 11110xxx, and 1 for any other byte.
std::size_t announced_length(char lead);

/// Whether `byte` is 10xxxxxx, as all of a character's bytes are but the first.
bool is_tail_byte(char byte);

/// How many bytes at the end, from 0 to 3, are a lead with fewer tail bytes than it announces.
std::size_t unfinished_length(std::string_view bytes);

}  // namespace gradus
