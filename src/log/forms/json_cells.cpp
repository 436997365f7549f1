#include "log/forms/json_cells.h"

#include <nlohmann/json.hpp>

#include "base/fail.h"
#include "base/limits.h"
#include "base/text.h"
#include "log/forms/logged_value.h"

namespace rwd {
namespace {

/// Takes nlohmann's parse events, and names each value by its path. A number keeps its text, since
/// a checksum need not fit a double.
class JsonFlattener {
 public:
  explicit JsonFlattener(Cells& cells) : cells_(cells) {}

  Result<> flatten(std::string_view object) {
    if (nlohmann::json::sax_parse(object, this)) return {};
    return error_;
  }

  bool null() { return add(""); }
  bool boolean(bool value) { return add(value ? "true" : "false"); }
  /// Only for a number with a minus sign.
  bool number_integer(std::int64_t value) { return add(value == 0 ? "-0" : std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) { return add(text); }
  bool string(std::string& value) { return add(value); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(std::string& name) {
    path_.resize(open_.back().path_size);
    path_ += (open_.size() > 1 ? "." : "") + name;
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(std::nullopt); }
  bool start_array(std::size_t /*size*/) { return open(0); }
  bool end_object() { return close("{}"); }
  bool end_array() { return close("[]"); }

  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const nlohmann::json::exception& /*cause*/) {
    error_ = fail(Reason::BadInput, "not valid JSON, at {}. Remove the record if it was cut short.",
                  excerpt(token));
    return false;
  }

 private:
  struct Parent {
    std::size_t path_size = 0;
    std::optional<std::size_t> next_index{};  ///< Of an array.
    std::size_t names_before = 0;
  };

  bool begin_value() {
    if (!open_.empty() && open_.back().next_index) {
      path_.resize(open_.back().path_size);
      path_ += fmt::format("[{}]", (*open_.back().next_index)++);
    }
    if (cells_.names.size() > limits::log_path_bytes) {
      error_ = fail(Reason::Limit,
                    "the paths of the record's values are longer than the limit of {} bytes.",
                    limits::log_path_bytes);
      return false;
    }
    if (path_.size() <= limits::log_word_bytes) return true;
    error_ = fail(Reason::Limit, "the path {} is longer than the limit of {} bytes.",
                  excerpt(path_), limits::log_word_bytes);
    return false;
  }

  bool add(std::string_view text) {
    if (!begin_value()) return false;
    cells_.add(path_, text);
    return true;
  }

  bool open(std::optional<std::size_t> first_index) {
    if (!begin_value()) return false;
    open_.push_back({path_.size(), first_index, cells_.names.size()});
    return true;
  }

  /// An empty object or array is a value too.
  bool close(std::string_view when_empty) {
    if (open_.size() > 1 && open_.back().names_before == cells_.names.size())
      cells_.add(path_, when_empty);
    open_.pop_back();
    return true;
  }

  Cells& cells_;
  std::string path_;
  std::vector<Parent> open_;
  Error error_;
};

std::string with_non_finite_quoted(std::string_view json) {
  std::string quoted;
  while (!json.empty()) {
    std::size_t size = std::max<std::size_t>(json.find_first_of("{}[],: \t\r\n\""), 1);
    if (json[0] == '"') {
      for (size = 1; size < json.size() && json[size] != '"'; ++size)
        size += json[size] == '\\' ? 1 : 0;
      ++size;
    }
    const std::string_view token = json.substr(0, size);
    quoted += is_non_finite(token) ? quote(token) : std::string(token);
    json.remove_prefix(token.size());
  }
  return quoted;
}

}  // namespace

Result<> add_json_cells(std::string_view object, Cells& cells) {
  const std::array sizes{cells.names.size(), cells.texts.size()};
  if (JsonFlattener(cells).flatten(object)) return {};
  cells.names.resize(sizes[0]);
  cells.texts.resize(sizes[1]);
  return JsonFlattener(cells).flatten(with_non_finite_quoted(object));
}

}  // namespace rwd
