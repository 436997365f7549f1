#include <algorithm>
#include <set>
#include <utility>

#include <toml++/toml.h>

#include "base/limits.h"
#include "scenario/document/node.h"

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

/// How deep and how large a tree the text so far asks for.
class Outline {
 public:
  /// `read` ends in the next character that is in no string or comment.
  void take(std::string_view read) {
    const char letter = read.back();
    const bool in_header = !in_value_ && (letter == '[' || letter == ']');
    if (in_header && letter == '[') header_start_ = read.size();
    if (in_header && letter == ']' && header_start_ != 0)
      table_names_.insert(read.substr(std::exchange(header_start_, 0)));
    if (letter == '=' || (in_header && letter == ']')) {
      key_dots_ += dots_;
      values_ += std::exchange(dots_, 0) + 1;
    }
    if (in_value_ && (letter == '[' || (letter == ',' && open_.ends_with('[')))) ++values_;
    if (letter == '.') ++dots_;
    if (letter == ',' || letter == '\n') dots_ = 0;
    if (letter == '[' || letter == '{') open_ += letter;
    if ((letter == ']' || letter == '}') && !open_.empty()) open_.pop_back();
    if (letter == '=') in_value_ = true;
    if (letter == '\n' && open_.empty()) in_value_ = false;
  }

  [[nodiscard]] std::size_t values() const { return values_; }

  /// Of the limits that are exceeded at a place in the file.
  [[nodiscard]] Result<> check() const {
    if (dots_ + open_.size() > limits::nesting)
      return fail(Reason::Limit, "nested deeper than the limit of {} levels.", limits::nesting);
    if (table_names_.size() > limits::toml_table_names) {
      return fail(Reason::Limit, "more than the limit of {} different table names.",
                  limits::toml_table_names);
    }
    if (key_dots_ > limits::toml_key_dots) {
      return fail(Reason::Limit,
                  "more than the limit of {} dots in keys and table names. Use inline tables.",
                  limits::toml_key_dots);
    }
    return {};
  }

 private:
  std::string open_;
  std::set<std::string_view> table_names_;
  std::size_t header_start_ = 0;
  std::size_t dots_ = 0;
  std::size_t key_dots_ = 0;
  std::size_t values_ = 0;
  bool in_value_ = false;
};

/// toml++ recurses once for each part of a dotted key, builds its whole tree at once, and takes
/// quadratic time over named tables, all without a limit. So look before it does.
Result<> check_outline(std::string_view text, const std::string& path) {
  Outline outline;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' || text[at] == '\'') {
      at = end_of_string(text, at);
    } else if (text[at] == '#') {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else {
      outline.take(text.substr(0, at + 1));
    }
    if (outline.values() > limits::values) return too_many_values(path);
    if (const Result<> fits = outline.check(); !fits) {
      const std::string_view before = text.substr(0, at);
      return within(fmt::format("{}:{}:{}", path, std::ranges::count(before, '\n') + 1,
                                at - before.rfind('\n')),
                    fits.error());
    }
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
