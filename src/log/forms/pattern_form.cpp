#include <algorithm>
#include <cctype>

#include "base/fail.h"
#include "base/limits.h"
#include "base/text.h"
#include "log/forms/form.h"

namespace rwd {
namespace {

/// Some literal text, and then perhaps a `{name}`.
struct PatternPart {
  std::string literal{};
  std::optional<std::size_t> column{};
};

/// The parts between two `{}`.
using Stretch = std::vector<PatternPart>;

bool is_blank(char letter) { return blanks.find(letter) != nowhere; }

bool could_be_in_number(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '.' || letter == '+' || letter == '-';
}

std::string_view after_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

/// A blank matches any run of blanks, since columns are often padded.
bool take_literal(std::string_view literal, std::string_view& text) {
  while (!literal.empty()) {
    if (text.empty() || (is_blank(literal[0]) ? !is_blank(text[0]) : literal[0] != text[0]))
      return false;
    const bool is_gap = is_blank(literal[0]);
    literal = is_gap ? after_blanks(literal) : literal.substr(1);
    text = is_gap ? after_blanks(text) : text.substr(1);
  }
  return true;
}

/// How long the value is that `text` starts with, if the literal `next` follows it. A value is
/// never cut short, as "1.5" would be by "{x}.".
std::size_t value_size(std::string_view text, std::string_view next) {
  if (const std::size_t size = bracketed_size(text)) return size;
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  if (next.empty() || is_blank(next[0])) return word.size();
  const std::size_t size = could_be_in_number(next[0])
                               ? word.rfind(next.substr(0, next.find_first_of(blanks)))
                               : text.find(next[0]);
  return size != nowhere ? size : 0;
}

class Pattern {
 public:
  static Result<Pattern> parse(std::string_view pattern);

  /// If the line matches, `cells` then has its values.
  bool matches(std::string_view line) {
    const bool found = std::ranges::all_of(
        stretches_, [&](const Stretch& stretch) { return find(stretch, line); });
    has_matched |= found;
    return found;
  }

  std::string written;
  Columns columns;
  std::vector<std::string_view> cells;
  bool has_matched = false;

 private:
  Pattern(std::string_view text, std::vector<Stretch> stretches, std::vector<std::string> names)
      : written(text),
        columns(std::move(names), true),
        cells(columns.names.size()),
        stretches_(std::move(stretches)) {}

  /// Leaves `text` after the first match.
  bool find(const Stretch& stretch, std::string_view& text) {
    const bool starts_with_value = stretch[0].literal.empty() && stretch[0].column;
    for (std::size_t start = 0; start <= text.size(); ++start) {
      if (starts_with_value && start > 0 && could_be_in_number(text[start - 1])) continue;
      if (start > 0 && is_blank(text[start - 1]) && start < text.size() && is_blank(text[start]))
        continue;
      std::string_view rest = text.substr(start);
      if (!match(stretch, rest)) continue;
      text = rest;
      return true;
    }
    return false;
  }

  bool match(const Stretch& stretch, std::string_view& text) {
    for (auto part = stretch.begin(); part != stretch.end(); ++part) {
      if (!take_literal(part->literal, text)) return false;
      if (!part->column) continue;
      text = after_blanks(text);
      const std::string_view near = text.substr(0, limits::log_word_bytes);
      const std::size_t size = part->column == columns.tick
                                   ? std::min(near.find_first_not_of("0123456789"), near.size())
                                   : value_size(near, std::next(part)->literal);
      if (size == 0) return false;
      cells[*part->column] = text.substr(0, size);
      text.remove_prefix(size);
    }
    return true;
  }

  std::vector<Stretch> stretches_;  // The last part of each has no column.
};

Result<Pattern> Pattern::parse(std::string_view pattern) {
  const std::string_view whole = pattern;
  std::vector<Stretch> stretches{Stretch(1)};
  std::vector<std::string> names;
  while (!pattern.empty()) {
    Stretch& stretch = stretches.back();
    const bool is_doubled = pattern.starts_with("{{") || pattern.starts_with("}}");
    if (is_doubled || pattern[0] != '{') {
      stretch.back().literal += pattern[0];
      pattern.remove_prefix(is_doubled ? 2 : 1);
      continue;
    }
    const std::size_t end = pattern.find_first_of("{}", 1);
    if (end == nowhere || pattern[end] != '}')
      return fail(Reason::Usage, "a {{ is not closed. Write {{{{ for the character itself");
    const std::string name(pattern.substr(1, end - 1));
    pattern.remove_prefix(end + 1);
    if (name.empty()) {
      stretches.emplace_back(1);
    } else if (stretch.size() > 1 && stretch.back().literal.empty()) {
      return fail(Reason::Usage, "nothing stands between {{{}}} and {{{}}}", names.back(), name);
    } else if (std::ranges::count(names, name) != 0) {
      return fail(Reason::Usage, "it has {{{}}} twice", name);
    } else {
      stretch.back().column = names.size();
      stretch.emplace_back();
      names.push_back(name);
    }
  }
  if (names.empty()) return fail(Reason::Usage, "{} has no {{name}} in it", quote(whole));
  return Pattern(whole, std::move(stretches), std::move(names));
}

class PatternForm final : public Form {
 public:
  explicit PatternForm(std::vector<Pattern> patterns) : patterns_(std::move(patterns)) {
    has_ticks = std::ranges::any_of(
        patterns_, [](const Pattern& one) { return one.columns.tick.has_value(); });
  }

  /// A line that several patterns match is one record, with the values of all.
  Result<bool> read(TextLines& lines, Cells& cells) override {
    while (cells.names.empty()) {
      RWD_LET(line, lines.next());
      if (!line) return end_of(lines);
      for (Pattern& pattern : patterns_) {
        if (!pattern.matches(*line)) continue;
        for (std::size_t i = 0; i < pattern.cells.size(); ++i) {
          if (pattern.cells[i].size() >= limits::log_word_bytes)
            return too_long(lines, pattern.cells[i]);
          cells.add(pattern.columns.names[i], pattern.cells[i]);
        }
      }
      if (cells.names.empty() && !trimmed(*line).empty()) ++skipped_lines;
    }
    return true;
  }

 private:
  /// A pattern with a typing mistake would leave out what it was meant to compare.
  [[nodiscard]] Result<bool> end_of(const TextLines& lines) const {
    const auto unused = std::ranges::find(patterns_, false, &Pattern::has_matched);
    if (unused == patterns_.end()) return false;
    return fail(Reason::BadInput, "{}: no line matches --pattern {}, which applies to both logs.",
                lines.path(), shell_word(unused->written));
  }

  static Error too_long(const TextLines& lines, std::string_view value) {
    return lines.locate(fail(Reason::Limit, "the value {} reaches the limit of {} bytes.",
                             excerpt(value), limits::log_word_bytes));
  }

  std::vector<Pattern> patterns_;
};

}  // namespace

Result<std::unique_ptr<Form>> pattern_form(std::span<const std::string> patterns) {
  std::vector<Pattern> parsed;
  for (const std::string& written : patterns) {
    Result<Pattern> pattern = Pattern::parse(written);
    if (!pattern) return within("--pattern", pattern.error());
    parsed.push_back(*std::move(pattern));
  }
  if (std::ranges::all_of(parsed, [](const Pattern& one) { return one.columns.values.empty(); }))
    return fail(Reason::Usage, "--pattern: it needs a {{digest}}, or a value such as {{x}}");
  return std::unique_ptr<Form>(std::make_unique<PatternForm>(std::move(parsed)));
}

}  // namespace rwd
