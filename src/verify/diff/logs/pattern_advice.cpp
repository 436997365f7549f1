#include <algorithm>
#include <cctype>

#include "snapshot/base/fail.h"
#include "snapshot/base/text.h"
#include "verify/diff/logs/form.h"

namespace rwd {
namespace {

using LineWords = std::vector<std::string_view>;

LineWords words_in(std::string_view line) {
  const auto is_in_word = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-' ||
           letter == '+' || letter >= 0x80;
  };
  LineWords words;
  for (const auto* end = line.begin(); end != line.end();) {
    const auto* start = std::find_if(end, line.end(), is_in_word);
    end = std::find_if_not(start, line.end(), is_in_word);
    if (start != end) words.emplace_back(start, end);
  }
  return words;
}

/// The whole number that a tick's name labels, or else the last before the last word.
std::optional<std::size_t> likely_tick(const LineWords& words) {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    if (words[i].find_first_not_of("0123456789") != std::string_view::npos) continue;
    found = i;
    if (i > 0 && role_of(words[i - 1]) == Role::Time) break;
  }
  return found;
}

std::string likely_pattern(std::string_view line) {
  const LineWords words = words_in(line);
  const std::optional<std::size_t> tick = likely_tick(words);
  if (!tick) return {};
  const bool has_label = *tick > 0 && !has_digit(words[*tick - 1]);
  const char* copied = words[*tick - (has_label ? 1 : 0)].begin();
  std::string pattern;
  int values = 0;
  for (std::size_t i = *tick; i < words.size(); ++i) {
    const std::string_view before(copied, words[i].begin());
    const bool is_label = words[i].end() != line.end() && *words[i].end() == '=';
    const bool is_named = i > *tick && !is_label && !has_digit(words[i - 1].substr(0, 1)) &&
                          (before.ends_with('=') || role_of(words[i - 1]) == Role::Body);
    // A digest overrules the values, so only a word that is alone with its tick is taken for one.
    const bool is_digest = i + 1 == words.size() && values == 0 &&
                           (has_digit(words[i]) || is_hex(words[i])) &&
                           words[i].find('.') == std::string_view::npos;
    if (is_label || (!is_named && !is_digest && !has_digit(words[i].substr(0, 2)))) continue;
    std::string name = "tick";
    if (i > *tick) {
      ++values;
      name = is_named ? words[i - 1] : is_digest ? "digest" : fmt::format("value{}", values);
    }
    pattern += replace_all(before, "}", "}}") + '{' + name + '}';
    copied = words[i].end();
  }
  return pattern;
}

/// Such as `tick 7, digest "ab"`, or nothing if the pattern does not fit.
std::string reading_of(std::string_view pattern, std::string_view line) {
  const Result<std::unique_ptr<Form>> form = pattern_form(pattern);
  if (!form) return {};
  const Form::Read read = (*form)->read(line);
  if (!read || !*read) return {};
  const LogRecord& record = **read;
  std::string text = fmt::format("tick {}", record.tick);
  if (!record.body.empty()) text += ", body " + quote(record.body);
  if (!record.digest.empty()) text += ", digest " + quote(record.digest);
  for (const auto& [name, value] : record.values())
    text += fmt::format(", {} {}", name, quote(value));
  return text;
}

}  // namespace

std::string pattern_advice(std::string_view line) {
  constexpr std::size_t longest_line = 200;
  const std::string shown = "One of its lines is " + excerpt(line, longest_line);
  const bool is_plain =
      line.find('{') == std::string_view::npos &&
      std::ranges::none_of(line, [](unsigned char c) { return c < ' ' && c != '\t'; });
  const std::string pattern =
      is_plain && line.size() <= longest_line ? likely_pattern(replace_all(line, "\t", " ")) : "";
  const std::string reading = reading_of(pattern, line);
  if (reading.empty()) {
    return shown +
           ". Say where a line has its tick and its digest or values, as in --pattern 'step {tick} "
           "x={x} y={y}'.";
  }
  return fmt::format("{}, which --pattern {} would read as {}.", shown, shell_word(pattern),
                     reading);
}

}  // namespace rwd
