#include "verify/diff/logs/log_record.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"
#include "snapshot/base/text.h"

namespace rwd {
namespace {

struct KnownName {
  std::string_view name;
  Role role;
  int rank;  ///< The lowest wins.
};

constexpr std::array<KnownName, 15> known_names{{{"tick", Role::Time, 0},
                                                 {"frame", Role::Time, 1},
                                                 {"step", Role::Time, 1},
                                                 {"digest", Role::Digest, 0},
                                                 {"hash", Role::Digest, 1},
                                                 {"checksum", Role::Digest, 1},
                                                 {"crc", Role::Digest, 1},
                                                 {"statehash", Role::Digest, 1},
                                                 {"worldhash", Role::Digest, 1},
                                                 {"body", Role::Body, 0},
                                                 {"bodyid", Role::Body, 1},
                                                 {"entity", Role::Body, 2},
                                                 {"entityid", Role::Body, 3},
                                                 {"id", Role::Body, 4},
                                                 {"name", Role::Body, 5}}};

const KnownName* find_known(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  const auto* found = std::ranges::find(known_names, letters, &KnownName::name);
  return found != known_names.end() ? found : nullptr;
}

std::optional<std::size_t> find_column(std::span<const std::string> names, Role role) {
  std::optional<std::size_t> best;
  int best_rank = INT32_MAX;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const KnownName* known = find_known(names[i]);
    if (known == nullptr || known->role != role || known->rank > best_rank) continue;
    best = known->rank < best_rank ? std::optional(i) : std::nullopt;
    best_rank = known->rank;
  }
  return best;
}

std::optional<std::int64_t> parse_count(std::string_view cell) {
  // A data frame writes 7 as 7.0. More zeros could be a group of thousands.
  if (cell.ends_with(".0")) cell.remove_suffix(2);
  return cell.starts_with('-') ? std::nullopt : parse_integer(cell);
}

}  // namespace

Role role_of(std::string_view name) {
  const KnownName* known = find_known(name);
  return known != nullptr ? known->role : Role::Value;
}

Columns::Columns(std::vector<std::string> all_names)
    : names(std::move(all_names)),
      tick(find_column(names, Role::Time)),
      digest(find_column(names, Role::Digest)),
      body(find_column(names, Role::Body)) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i != tick && i != digest && i != body && !names[i].empty()) values.push_back(i);
  }
}

std::vector<LogValue> LogRecord::values() const {
  std::vector<LogValue> found;
  found.reserve(columns->values.size());
  for (const char* text = packed_values.c_str(); const std::size_t column : columns->values) {
    found.push_back({columns->names[column], text});
    text += found.back().text.size() + 1;
  }
  return found;
}

Result<LogRecord> make_record(std::shared_ptr<const Columns> columns,
                              std::span<const std::string_view> cells) {
  const auto cell = [&](std::optional<std::size_t> column) {
    return column && *column < cells.size() ? cells[*column] : std::string_view();
  };
  const std::optional<Tick> tick = parse_count(cell(columns->tick));
  if (!tick) {
    return fail(Reason::BadInput,
                "{} is not a tick. Write a decimal whole number from 0, with only digits.",
                excerpt(cell(columns->tick)));
  }
  LogRecord record{*tick, std::string(cell(columns->body)), std::string(cell(columns->digest))};
  if (const auto id = parse_count(record.body)) record.body = std::to_string(*id);
  if (columns->is_digest_assumed && !is_hex(record.digest)) record.digest.clear();
  for (const std::size_t column : columns->values) {
    record.packed_values += replace_all(cell(column), std::string_view("\0", 1), "\\0");
    record.packed_values += '\0';
  }
  record.columns = std::move(columns);
  return record;
}

void NamedCells::clear() {
  names_.clear();
  texts_.clear();
}

const Columns& NamedCells::columns() {
  if (!columns_ || columns_->names != names_) columns_ = std::make_shared<Columns>(names_);
  return *columns_;
}

Result<LogRecord> NamedCells::record() const {
  return make_record(columns_, std::vector<std::string_view>(texts_.begin(), texts_.end()));
}

bool is_same_name(std::string_view a, std::string_view b) {
  return a == b || (a.size() == b.size() && lower_case(a) == lower_case(b));
}

std::string_view without_0x(std::string_view text) {
  return text.substr(text.size() > 2 && (text.starts_with("0x") || text.starts_with("0X")) ? 2 : 0);
}

bool is_hex(std::string_view text) {
  return !text.empty() && std::ranges::all_of(without_0x(text), [](unsigned char letter) {
    return std::isxdigit(letter) != 0;
  });
}

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

std::size_t bracketed_size(std::string_view text) {
  const std::size_t kind =
      text.empty() ? std::string_view::npos : std::string_view("([{<").find(text[0]);
  if (kind == std::string_view::npos) return 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == text[0] ? 1 : text[i] == ")]}>"[kind] ? -1 : 0;
    if (depth == 0) return i + 1;
  }
  return 0;
}

Result<> check_word_size(std::string_view value) {
  if (value.size() < limits::log_word_bytes) return {};
  return fail(Reason::Limit, "the value {} reaches the limit of {} bytes.", excerpt(value),
              limits::log_word_bytes);
}

std::string excerpt(std::string_view text, std::size_t most_bytes) {
  // Ends between two UTF-8 characters.
  while (most_bytes > 0 && most_bytes < text.size() && (text[most_bytes] & 0xc0) == 0x80)
    --most_bytes;
  return quote(text.substr(0, most_bytes)) + (text.size() > most_bytes ? "..." : "");
}

}  // namespace rwd
