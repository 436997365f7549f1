#include "log/forms/words.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace rwd {
namespace {

struct KnownName {
  std::string_view name;
  Role role;
};

/// By rank.
constexpr std::array<KnownName, 15> known_names{{{"tick", Role::Time},
                                                 {"frame", Role::Time},
                                                 {"step", Role::Time},
                                                 {"digest", Role::Digest},
                                                 {"statehash", Role::Digest},
                                                 {"worldhash", Role::Digest},
                                                 {"hash", Role::Digest},
                                                 {"checksum", Role::Digest},
                                                 {"crc", Role::Digest},
                                                 {"body", Role::Body},
                                                 {"bodyid", Role::Body},
                                                 {"entity", Role::Body},
                                                 {"entityid", Role::Body},
                                                 {"id", Role::Body},
                                                 {"name", Role::Body}}};

constexpr std::string_view decimal_digits = "0123456789";

}  // namespace

std::string plain_name(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  return letters;
}

Meaning meaning_of(std::string_view name) {
  const auto* found = std::ranges::find(known_names, plain_name(name), &KnownName::name);
  if (found == known_names.end()) return {};
  return {found->role, static_cast<int>(found - known_names.begin())};
}

std::optional<std::int64_t> parse_count(std::string_view text) {
  if (consists_of(text, decimal_digits)) return parse_integer(text);
  if (!has_digit(text.substr(0, 1))) return std::nullopt;
  // "1e3" could be a word in hex.
  if (text.find_first_of(".+") == nowhere) return std::nullopt;
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const bool is_whole = end == text.end() && error == std::errc() && std::trunc(number) == number;
  if (!is_whole || number >= 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

bool is_same_name(std::string_view a, std::string_view b) {
  return a == b || (a.size() == b.size() && lower_case(a) == lower_case(b));
}

std::string_view without_0x(std::string_view text) {
  return text.substr(text.size() > 2 && (text.starts_with("0x") || text.starts_with("0X")) ? 2 : 0);
}

std::string_view trimmed(std::string_view text) {
  // Text that was pasted from a page has no-break spaces.
  for (std::size_t size = 0; size != text.size();) {
    size = text.size();
    for (const std::string_view blank : {" ", "\t", "\u00a0"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

bool consists_of(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

bool is_hex(std::string_view text) {
  return !text.empty() && std::ranges::all_of(without_0x(text), [](unsigned char letter) {
    return std::isxdigit(letter) != 0;
  });
}

bool has_digit(std::string_view text) {
  return text.find_first_of(decimal_digits) != std::string_view::npos;
}

std::size_t bracketed_size(std::string_view text) {
  const std::size_t kind =
      text.empty() ? std::string_view::npos : std::string_view("([{<").find(text[0]);
  if (kind == std::string_view::npos) return 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == text[0] ? 1 : text[i] == ")]}>"[kind] ? -1 : 0;
    if (depth == 0) return i + 1;
  }
  return 0;
}

std::string excerpt(std::string_view text, std::size_t most_bytes) {
  // Ends between two UTF-8 characters.
  while (most_bytes > 0 && most_bytes < text.size() && (text[most_bytes] & 0xc0) == 0x80)
    --most_bytes;
  return quote(text.substr(0, most_bytes)) + (text.size() > most_bytes ? "..." : "");
}

}  // namespace rwd
