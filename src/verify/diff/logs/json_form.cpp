#include <nlohmann/json.hpp>

#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"
#include "snapshot/base/text.h"
#include "verify/diff/logs/form.h"

namespace rwd {
namespace {

/// Takes nlohmann's parse events, and names each value by its path. A number keeps its text, since
/// a checksum need not fit a double.
class JsonFlattener {
 public:
  explicit JsonFlattener(NamedCells& cells) : cells_(cells) {}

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
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const nlohmann::json::exception& /*cause*/) {
    error_ = fail(Reason::BadInput,
                  "not valid JSON, at {}. Remove the record if it was cut short. JSON has no NaN "
                  "or Infinity, so write those in quotes.",
                  excerpt(token));
    return false;
  }

 private:
  struct Parent {
    std::size_t path_size = 0;
    std::optional<std::size_t> next_index{};  ///< Of an array.
  };

  bool begin_value() {
    if (!open_.empty() && open_.back().next_index) {
      path_.resize(open_.back().path_size);
      path_ += fmt::format("[{}]", (*open_.back().next_index)++);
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
    open_.push_back({path_.size(), first_index});
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  NamedCells& cells_;
  std::string path_;
  std::vector<Parent> open_;
  Error error_;
};

class JsonForm final : public Form {
 public:
  Read read(std::string_view line) override {
    if (line[line.find_first_not_of(" \t")] != '{') return skip();
    cells_.clear();
    RWD_TRY(JsonFlattener(cells_).flatten(line.substr(0, line.find_last_not_of(", \t") + 1)));
    return cells_.columns().tick ? found(cells_.record()) : skip();
  }

 private:
  NamedCells cells_;
};

}  // namespace

std::unique_ptr<Form> json_form() { return std::make_unique<JsonForm>(); }

}  // namespace rwd
