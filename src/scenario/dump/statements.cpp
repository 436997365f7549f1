#include "scenario/dump/statements.h"

#include <algorithm>

#include "base/text.h"
#include "scenario/document/tokens.h"

namespace rwd::dump {

using namespace tokens;

namespace {

/// Several times the longest statement of a dump.
constexpr std::size_t most_tokens = 64;

bool is_any(std::string_view token, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, token) != choices.end();
}

/// The first four tokens of a text.
struct Opening {
  explicit Opening(std::string_view text)
      : first(take_token(text)),
        second(take_token(text)),
        third(take_token(text)),
        fourth(take_token(text)) {}

  /// Box2D starts with the gravity, which people sometimes take out.
  [[nodiscard]] bool begins_dump() const {
    return (first == "b2Vec2" && second == "g" && third == "(") ||
           (first == "b2Body" && second == "*" && third == "*" && fourth == "bodies");
  }

  [[nodiscard]] bool begins_statement() const {
    if (is_any(first, {"bd", "fd", "jd", "shape"}))  // A log may have `shape.cpp:12`.
      return second == "." && is_word(third) && !is_any(third, {"cpp", "h"});
    if (is_any(first, {"vs", "bodies", "joints"})) return second == "[";
    if (is_any(first, {"m_world", "world"})) return second == "->";
    if (is_any(first, {"b2Body", "b2Joint"})) return second == "*";
    if (first == "b2Free") return second == "(";
    return first.starts_with("b2") && is_any(second, {"g", "vs", "bd", "fd", "jd", "shape"});
  }

  /// What would make statements run more or less than once.
  [[nodiscard]] bool begins_control() const {
    return (is_any(first, {"if", "for", "while"}) && second == "(") ||
           (first == "#" && is_any(second, {"if", "ifdef", "ifndef"}));
  }

  std::string_view first, second, third, fourth;
};

/// From where `first` starts to where `last` starts. Both are views of one text.
std::string_view text_between(std::string_view first, std::string_view last) {
  const char* start = first.data();
  const char* end = last.data();
  return {start, end};
}

bool has_decimal_comma(std::string_view text) {
  for (std::size_t at = text.find(',', 1); at < text.size() - 1; at = text.find(',', at + 1)) {
    if (parse_integer(text.substr(at - 1, 1)) && parse_integer(text.substr(at + 1, 1))) return true;
  }
  return false;
}

}  // namespace

Statements::Statements(std::string_view text, std::string path)
    : text_(without_comments(text)), path_(std::move(path)), rest_(text_) {}

bool Statements::find_beginning() {
  for (std::size_t at = 0; (at = rest_.find("b2", at)) != std::string_view::npos;) {
    const Opening opening(rest_.substr(at));
    if (opening.begins_dump()) {
      rest_.remove_prefix(at);
      return true;
    }
    at += opening.first.size();
  }
  rest_.remove_prefix(rest_.size());
  return false;
}

Result<> Statements::skip_to_statement() {
  const auto line_of = [&](std::string_view token) {
    const std::size_t start = text_.rfind('\n', token.data() - text_.data()) + 1;
    return std::string_view(text_).substr(text_.find_first_not_of(" \t", start));
  };
  for (std::string_view before;; before = take_token(rest_)) {
    const Opening next(rest_);
    if (next.first.empty() || next.begins_statement()) return {};
    if (next.begins_control()) return foreign(line_of(next.first));
    if (next.first != ";") continue;
    // A semicolon after a call or at the end of a line is code. Elsewhere it may be a log's.
    const bool ends_line =
        text_between(next.first, next.second).find('\n') != std::string_view::npos;
    if (before == ")" || (ends_line && !before.empty() && before != "}"))
      return foreign(line_of(next.first));
  }
}

Result<bool> Statements::next(Statement& statement) {
  RWD_TRY(skip_to_statement());
  statement.form.clear();
  statement.numbers.clear();
  std::string_view token = take_token(rest_);
  const std::string_view start = token;
  for (std::size_t count = 0; token != ";"; token = take_token(rest_)) {
    if (token.empty()) return false;
    if (++count > most_tokens) return foreign(text_between(start, rest_));
    if (const std::optional<double> number = number_in(token)) {
      statement.numbers.push_back(*number);
      statement.form += '#';
    } else if (token == "#") {
      return foreign(text_between(start, rest_));
    } else {
      const bool follows_word =
          !statement.form.empty() && is_word(token) && is_word({&statement.form.back(), 1});
      statement.form += follows_word ? " " : "";
      statement.form += token == "world" ? "m_world" : token;
    }
  }
  statement.text = text_between(start, rest_);
  return true;
}

Error Statements::locate(std::string_view part, Error error) const {
  const std::string_view before = text_between(text_, part);
  return within(fmt::format("{}:{}:{}", path_, std::ranges::count(before, '\n') + 1,
                            before.size() - before.rfind('\n')),
                std::move(error));
}

Error Statements::foreign(std::string_view statement) const {
  constexpr std::size_t most_shown = 100;
  std::string_view shown = statement.substr(0, std::min(statement.find('\n'), most_shown));
  shown = shown.substr(0, shown.find_last_not_of(' ') + 1);
  const char* remedy =
      has_decimal_comma(shown)
          ? "If its numbers have decimal commas, dump again after setlocale(LC_NUMERIC, \"C\")."
          : "A dump is read as data and is not run, so mend the line or remove it.";
  return locate(statement, fail(Reason::BadInput, "{} is not a statement of b2World::Dump. {}",
                                quote(shown), remedy));
}

Error Statements::undeclared(std::string_view statement) const {
  return locate(
      statement,
      {Reason::BadInput,
       "this uses a definition or a shape that is not declared. Lines before it are missing."});
}

}  // namespace rwd::dump
