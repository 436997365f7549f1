#include <algorithm>
#include <limits>
#include <sstream>

#include <nlohmann/json.hpp>

#include "base/limits.h"
#include "base/text.h"
#include "scenario/document/node.h"

namespace rwd {
namespace {

/// Takes nlohmann's parse events. They carry no position, so it asks the stream how far it is.
class TreeBuilder {
 public:
  TreeBuilder(const std::string& text, std::string_view path)
      : text_(text), path_(path), stream_(text) {}

  Result<Node> build(std::size_t* end) {
    if (!nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json,
                                   /*strict=*/end == nullptr, /*ignore_comments=*/true)) {
      return error_;
    }
    if (end != nullptr) *end = offset();
    return std::move(open_.front().children.front());
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add_scalar(value); }
  bool number_integer(std::int64_t value) { return add_scalar(value); }
  bool number_unsigned(std::uint64_t value) {
    if (value > std::numeric_limits<std::int64_t>::max()) {
      return add_scalar(static_cast<double>(value));
    }
    return add_scalar(static_cast<std::int64_t>(value));
  }
  bool number_float(double value, const std::string& /*text*/) { return add_scalar(value); }
  bool string(std::string& value) { return add_scalar(std::move(value)); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(std::string& name) {
    key_ = std::move(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Node::Kind::Table); }
  bool start_array(std::size_t /*size*/) { return open(Node::Kind::List); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& cause) {
    const std::string_view before = text_.substr(0, std::max<std::size_t>(position, 1) - 1);
    std::string_view why = cause.what();
    const std::size_t dash = why.find(" - ");
    why = dash != std::string_view::npos ? why.substr(dash + 3) : why.substr(why.find(' ') + 1);
    constexpr std::size_t longest_cause = 200;
    error_ = fail(Reason::BadInput, "{}:{}:{}: not valid JSON: {}. Mend it, or export it again.",
                  path_, std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'),
                  quote(why.substr(0, longest_cause)));
    return false;
  }

 private:
  std::size_t offset() const { return stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in); }

  Node here(Node node) {
    const std::size_t read = offset();
    // The last character is left out, as a number ends only with the one after it.
    for (; counted_ + 1 < read; ++counted_) {
      if (text_[counted_] == '\n') ++line_;
    }
    node.place.line = line_;
    node.key = std::exchange(key_, {});
    return node;
  }

  bool add(Node node) {
    open_.back().children.push_back(here(std::move(node)));
    return count_value();
  }

  bool count_value() {
    if (++values_ <= limits::values) return true;
    error_ = too_many_values(path_);
    return false;
  }

  bool add_scalar(decltype(Node::scalar) value) {
    return add({.kind = Node::Kind::Scalar, .scalar = std::move(value)});
  }

  bool open(Node::Kind kind) {
    open_.push_back(here({.kind = kind}));
    if (open_.size() <= limits::nesting + 1) return count_value();
    error_ = fail(Reason::Limit, "{}:{}: nested deeper than the limit of {} levels.", path_, line_,
                  limits::nesting);
    return false;
  }

  bool close() {
    Node done = std::move(open_.back());
    open_.pop_back();
    open_.back().children.push_back(std::move(done));
    return true;
  }

  std::string_view text_;
  std::string_view path_;
  std::istringstream stream_;
  std::vector<Node> open_{
      Node{}};  ///< A holder for the root, then the unfinished lists and tables.
  std::string key_;
  std::size_t values_ = 0;
  std::size_t counted_ = 0;
  std::uint32_t line_ = 1;
  Error error_;
};

}  // namespace

Result<Document> parse_json(const std::string& text, const std::string& path, std::size_t* end) {
  RWD_LET(root, TreeBuilder(text, path).build(end));
  return make_document(std::move(root), path);
}

}  // namespace rwd
