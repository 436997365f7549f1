#include "scenario/rube/script.h"

#include <algorithm>

#include "scenario/document/tokens.h"

namespace rwd::rube {

using namespace tokens;

namespace {

std::string_view after_strict_mode(std::string_view code) {
  std::string_view rest = code;
  const std::string_view mark = take_token(rest);
  if ((mark != "\"" && mark != "'") || !rest.starts_with("use strict" + std::string(mark)))
    return code;
  return rest.substr(std::min(rest.find_first_of(";\n"), rest.size() - 1) + 1);
}

/// After the object, a script may export it. Anything more could be a part of the level.
Result<> check_ending(const std::string& text, std::size_t end, const std::string& path) {
  const std::string code = without_comments(std::string_view(text).substr(end));
  std::string_view rest = code;
  std::string_view before;
  for (std::string_view token; !(token = take_token(rest)).empty(); before = token) {
    const bool is_stray = before.empty() && token != ";" && !is_word(token);
    if (!is_stray && !(before == "=" && token == "{")) continue;
    const auto line =
        std::count(text.data(), text.data() + end + (token.data() - code.data()), '\n');
    return fail(Reason::BadInput, "{}:{}: {}", path, line + 1,
                is_stray ? "the level's object has already ended. Check its braces."
                         : "the script has a second object. Keep only the level in the file.");
  }
  return {};
}

}  // namespace

std::optional<std::size_t> find_object(std::string_view text) {
  const std::string code = without_comments(text);
  std::string_view rest = after_strict_mode(code);
  std::string_view token = take_token(rest);
  if (token == "var" || token == "let" || token == "const" || token == "export" ||
      token == "module" || token == "window") {
    std::string_view before;
    while (is_word(token) || token == "." || token == "$" || token == "=" || token == ":")
      before = std::exchange(token, take_token(rest));
    if (before != "=" && before != "default") return std::nullopt;
  }
  if (token != "{") return std::nullopt;
  return token.data() - code.data();
}

Result<Document> parse_level(const std::string& text, const std::string& path) {
  const std::size_t start = find_object(text).value_or(0);
  const std::string declaration = without_comments(std::string_view(text).substr(0, start));
  if (std::string_view rest = declaration; take_token(rest).empty()) return parse_json(text, path);
  // Blanks take the place of the declaration, so that errors keep their lines and columns.
  std::string json = text;
  std::replace_if(
      json.data(), json.data() + start, [](char letter) { return letter != '\n'; }, ' ');
  std::size_t end = 0;
  RWD_LET(document, parse_json(json, path, &end));
  RWD_TRY(check_ending(text, end, path));
  return std::move(document);
}

}  // namespace rwd::rube
