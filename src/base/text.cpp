#include "base/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "system/compiler.h"

namespace rwd {
namespace {

constexpr std::string_view replacement = "\uFFFD";

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> costs(to.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t i = 1; i <= to.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(costs[i], std::min({replaced, costs[i] + 1, costs[i - 1] + 1}));
    }
  }
  return costs.back();
}

/// The length of the well-formed multi-byte UTF-8 sequence that starts `text`, or 0.
std::size_t sequence_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  std::uint32_t code = lead & (0x7fU >> length);
  for (const unsigned char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0U) != 0x80) return 0;
    code = code << 6U | (byte & 0x3fU);
  }
  constexpr std::array<std::uint32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= smallest[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

}  // namespace

std::string float_text(float value) {
  std::string text = fmt::format("{}", value);
  if (!std::isfinite(value)) return text;
  // Of all floats, only this one's shortest text lands on its neighbour by way of a double.
  if (std::abs(value) == 0x1.5c87fap-84F) text = fmt::format("{:.17g}", static_cast<double>(value));
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return text;
}

std::string hex_text(std::uint64_t value) { return fmt::format("{:016x}", value); }

std::string valid_utf8(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length =
        static_cast<unsigned char>(text[0]) < 0x80 ? 1 : sequence_length(text);
    result += length == 0 ? replacement : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string xml_text(std::string_view text) {
  std::string result;
  for (const unsigned char byte : valid_utf8(text)) {
    if (std::string_view("<>&\"'\n\t").find(static_cast<char>(byte)) != std::string_view::npos) {
      result += fmt::format("&#{};", byte);
    } else if (byte < 0x20) {
      result += replacement;  // XML cannot hold these, even escaped.
    } else {
      result += static_cast<char>(byte);
    }
  }
  for (const std::string_view forbidden : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) {
    result = replace_all(result, forbidden, replacement);
  }
  return result;
}

std::string quote(std::string_view text) {
  std::string result = "\"";
  for (const char letter : valid_utf8(text)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\') {
      result += {'\\', letter};
    } else if (letter == '\n') {
      result += "\\n";
    } else if (byte < 0x20 || byte == 0x7f) {
      result += fmt::format("\\u{:04x}", byte);
    } else {
      result += letter;
    }
  }
  return result + '"';
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || (system::is_windows && byte == '\\') ||
           std::string_view("_-+./,:@").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  if (system::is_windows) return '"' + replace_all(text, "\"", "\"\"") + '"';
  return '\'' + replace_all(text, "'", R"('\'')") + '\'';
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t found = text.find(from); found != std::string_view::npos;
       found = text.find(from)) {
    result.append(text.substr(0, found)).append(to);
    text.remove_prefix(found + from.size());
  }
  return result.append(text);
}

std::string base64(std::span<const std::byte> bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - start);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i)
      group |= static_cast<std::uint32_t>(bytes[start + i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= count ? digits[group >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return parts;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<std::size_t> find_word(std::string_view word,
                                     std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, lower_case(word));
  if (found == choices.end()) return std::nullopt;
  return found - choices.begin();
}

std::string suggestion(std::string_view word, std::span<const std::string_view> choices) {
  if (choices.empty()) return {};
  constexpr std::size_t longest_word = 64;
  const std::string lowered = lower_case(word.substr(0, longest_word));
  const auto distance = [&](std::string_view choice) {
    return edit_distance(lowered, lower_case(choice.substr(0, longest_word)));
  };
  const std::string_view nearest = *std::ranges::min_element(choices, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(2, lowered.size() / 3)) {
    return fmt::format(" (did you mean {}?)", quote(nearest));
  }
  constexpr std::size_t most_listed = 24;
  std::string listed;
  for (const std::string_view choice : choices.first(std::min(choices.size(), most_listed))) {
    listed += (listed.empty() ? "" : ", ") + quote(choice);
  }
  return fmt::format(" (choose from {}{})", listed, choices.size() > most_listed ? ", ..." : "");
}

}  // namespace rwd
