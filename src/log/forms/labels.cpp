#include "log/forms/labels.h"

#include <algorithm>
#include <cctype>

#include "base/limits.h"
#include "log/forms/logged_value.h"

namespace rwd {
namespace {

bool is_in_label(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter >= 0x80;
}

/// A label may have an index, as `bodies[2].x` does.
const char* end_of_label(const char* start, const char* last) {
  const std::string_view rest(std::find_if_not(start, last, is_in_label), last);
  const std::size_t close =
      rest.starts_with('[') ? rest.find_first_not_of("0123456789", 1) : nowhere;
  const bool has_index = close != nowhere && close > 1 && rest[close] == ']';
  return has_index ? std::find_if_not(rest.begin() + close + 1, last, is_in_label) : rest.begin();
}

std::string_view first_value(std::string_view text, Role role) {
  if (const std::size_t size = bracketed_size(text)) return text.substr(0, size);
  const std::string_view enders = role == Role::Time ? " \t,;\"'|)]}>:/" : " \t,;\"'|)]}>";
  std::size_t end = text.find_first_of(enders);
  // A comma before a digit is within a number, as in 2,111,222.
  while (role != Role::Time && end < text.size() && text[end] == ',' &&
         has_digit(text.substr(end + 1, 1)))
    end = text.find_first_of(enders, end + 1);
  text = text.substr(0, end);
  return text.substr(0, text.find_last_not_of(".:") + 1);
}

/// What follows `name=`, where any character may be data, as in `keys=L..` or `glyph=","`.
std::string_view value_after_equals(std::string_view text) {
  if (text.starts_with('"') || text.starts_with('\'')) {
    // Words in quotes may have labels of their own, as in `msg="frame 7"`.
    const std::string_view quoted = text.substr(1, text.find(text[0], 1) - 1);
    return quoted.find(' ') == nowhere ? quoted : "";
  }
  const std::size_t size = std::max<std::size_t>(first_value(text, Role::Value).size(), 1);
  return text.substr(0, text.find_first_not_of(".:", size));
}

/// Whether the text after a word starts like `: 1.5` or `: (1, 2)`, and so is no logger's prefix.
bool starts_numbers(std::string_view rest) {
  if (!rest.starts_with(": ")) return false;
  const std::string_view value = first_value(trimmed(rest.substr(2)), Role::Value);
  return has_digit(value) && (value.starts_with('(') || parse_logged_number(value));
}

/// Any word may have a value after `=`. In prose, as in "frame 7" or "hash: ab", only the names of
/// a tick, a digest and a body do: "checksum mismatch" has no digest, and "step size" no tick.
bool is_value(std::string_view value, Role role, bool has_equals) {
  if (value.empty()) return false;
  if (role == Role::Time) return (has_equals || has_digit(value)) && value.find('=') == nowhere;
  // In `state={tick=7}` the label that counts is the inner one.
  if (role == Role::Value) return has_equals && value.find('=') == nowhere;
  return has_equals || has_digit(value) || is_hex(value);
}

/// Leaves out the punctuation that only parts one label from the next.
void add_words(std::string& text, std::string_view words) {
  constexpr std::string_view punctuation = " \t,;:|\"'()[]{}";
  words.remove_prefix(std::min(words.find_first_not_of(punctuation), words.size()));
  if (words.find_first_not_of(". \t") == nowhere) return;
  words = words.substr(0, words.find_last_not_of(punctuation) + 1);
  text.append(text.empty() ? "" : " ").append(words);
}

}  // namespace

LineLabels add_labelled_cells(std::string_view line, Cells& cells) {
  LineLabels found;
  std::string text;
  const char* unused = nullptr;  // Where the text starts that is in no cell yet.
  for (const char* end = line.begin(); end != line.end();) {
    const char* start = std::find_if(end, line.end(), is_in_label);
    end = end_of_label(start, line.end());
    const std::string_view label(start, end);
    const std::string_view rest =
        std::string_view(end, line.end()).substr(0, limits::log_word_bytes);
    const std::string_view gap = rest.substr(0, rest.find_first_not_of(" \t=:#\"'"));
    if (gap.empty()) continue;
    const bool has_equals = gap.find('=') != nowhere;
    if (unused == nullptr && (has_equals || starts_numbers(rest))) unused = start;
    const Role role = meaning_of(label).role;
    const std::string_view value = role == Role::Value && has_equals
                                       ? value_after_equals(trimmed(rest.substr(gap.find('=') + 1)))
                                       : first_value(rest.substr(gap.size()), role);
    if (!is_value(value, role, has_equals)) continue;
    if (unused != nullptr) add_words(text, {unused, start});
    cells.add(label, value);
    unused = end = value.end();
    if (role == Role::Time && !found.tick) found.tick = parse_count(value);
    found.mentions_tick |= role == Role::Time;
    found.has_digest |= role == Role::Digest;
    found.has_body |= role == Role::Body && meaning_of(label).rank < meaning_of("id").rank;
    found.has_value |= role == Role::Value;
  }
  if (unused != nullptr) add_words(text, {unused, line.end()});
  if (!text.empty()) cells.add(text_field, text);
  return found;
}

}  // namespace rwd
