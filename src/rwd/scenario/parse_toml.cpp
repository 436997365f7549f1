#include <algorithm>
#include <utility>

#include <toml++/toml.h>

#include "rwd/core/limits.h"
#include "rwd/scenario/node.h"

namespace rwd {
namespace {

/// The position of the last character of the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char mark = text[start];
  const std::string triple(3, mark);
  const bool multi_line = text.substr(start).starts_with(triple);
  for (std::size_t at = start + (multi_line ? 3 : 1); at < text.size(); ++at) {
    if (mark == '"' && text[at] == '\\') {
      ++at;
    } else if (!multi_line && text[at] == mark) {
      return at;
    } else if (text.substr(at).starts_with(triple)) {
      return std::min(text.find_first_not_of(mark, at), text.size()) - 1;
    }
  }
  return text.size();
}

/// How deep and how large a tree the punctuation so far asks for.
class Outline {
 public:
  void take(char letter) {
    const bool ends_key = letter == '=' || (letter == ']' && !in_value_);
    if (ends_key) values_ += std::exchange(dots_, 0) + 1;
    if (in_value_ && (letter == '[' || (letter == ',' && open_.ends_with('[')))) ++values_;
    if (letter == '.') ++dots_;
    if (letter == ',' || letter == '\n') dots_ = 0;
    if (letter == '[' || letter == '{') open_ += letter;
    if ((letter == ']' || letter == '}') && !open_.empty()) open_.pop_back();
    if (letter == '=') in_value_ = true;
    if (letter == '\n' && open_.empty()) in_value_ = false;
  }

  [[nodiscard]] std::size_t depth() const { return dots_ + open_.size(); }
  [[nodiscard]] std::size_t values() const { return values_; }

 private:
  std::string open_;
  std::size_t dots_ = 0;
  std::size_t values_ = 0;
  bool in_value_ = false;
};

/// toml++ recurses once for each part of a dotted key, and builds its whole tree at once, both
/// without a limit. So look before it does.
Result<> check_outline(std::string_view text, const std::string& path) {
  Outline outline;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') at = end_of_string(text, at);
    if (letter == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    outline.take(letter);
    if (outline.values() > most_values) return too_many_values(path);
    if (outline.depth() <= limits::nesting) continue;
    const std::string_view before = text.substr(0, at);
    return fail(Reason::Limit, "{}:{}:{}: nested deeper than the limit of {} levels.", path,
                std::ranges::count(before, '\n') + 1, at - before.rfind('\n'), limits::nesting);
  }
  return {};
}

Node::Place place_of(const toml::source_region& region) {
  return {region.begin.line, region.begin.column};
}

Node convert(const toml::node& from) {
  Node node{.kind = Node::Kind::Scalar, .place = place_of(from.source())};
  if (const auto* table = from.as_table()) {
    node.kind = Node::Kind::Table;
    node.children.reserve(table->size());
    for (const auto& [key, value] : *table) {
      Node& member = node.children.emplace_back(convert(value));
      member.key = key.str();
      member.key_place = place_of(key.source());
    }
  } else if (const auto* list = from.as_array()) {
    node.kind = Node::Kind::List;
    node.children.reserve(list->size());
    for (const toml::node& item : *list) node.children.push_back(convert(item));
  } else if (const auto* text = from.as_string()) {
    node.scalar = text->get();
  } else if (const auto* whole = from.as_integer()) {
    node.scalar = whole->get();
  } else if (const auto* real = from.as_floating_point()) {
    node.scalar = real->get();
  } else if (const auto* flag = from.as_boolean()) {
    node.scalar = flag->get();
  }
  return node;
}

}  // namespace

Result<Document> parse_toml(std::string_view text, const std::string& path) {
  RWD_TRY(check_outline(text, path));
  try {
    return make_document(convert(toml::parse(text)), path);
  } catch (const toml::parse_error& error) {
    return fail(Reason::BadInput, "{}:{}:{}: not valid TOML. {}", path, error.source().begin.line,
                error.source().begin.column, error.description());
  }
}

}  // namespace rwd
