#include "rwd/core/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/format.h>

namespace rwd {
namespace {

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
  double read = 0;
  std::from_chars(text.data(), text.data() + text.size(), read);
  // Rounding twice, to double and then to float, can land on the neighbour.
  if (static_cast<float>(read) != value) text = fmt::format("{:.17g}", static_cast<double>(value));
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return text;
}

std::string hex_text(std::uint64_t value) { return fmt::format("{:016x}", value); }

std::string quote(std::string_view text) {
  std::string result = "\"";
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    std::size_t length = 1;
    if (byte == '"' || byte == '\\') {
      result += {'\\', text[0]};
    } else if (byte == '\n') {
      result += "\\n";
    } else if (byte < 0x20 || byte == 0x7f) {
      result += fmt::format("\\u{:04x}", byte);
    } else if (byte < 0x80) {
      result += text[0];
    } else {
      length = sequence_length(text);
      result += length == 0 ? "\uFFFD" : text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result + '"';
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
