#include "log/forms/log_record.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "run/compare/body_filter.h"

namespace rwd {
namespace {

void pack(std::string& packed, std::string_view text) {
  for (const char letter : text) {
    // No UTF-8 has this byte.
    packed += letter == '\0' ? '\xc0' : letter;
  }
  packed += '\0';
}

std::vector<std::string_view> unpack(std::string_view packed) {
  std::vector<std::string_view> texts = split(packed, '\0');
  texts.pop_back();
  return texts;
}

}  // namespace

bool is_ignored(const std::vector<std::string>& ignored, std::string_view field) {
  return std::ranges::any_of(ignored, [&](const std::string& pattern) {
    return std::ranges::any_of(std::array{"", ".*", "[*"}, [&](const char* inside) {
      return matches_name(lower_case(pattern) + inside, lower_case(field));
    });
  });
}

void Cells::add(std::string_view field, std::string_view value) {
  pack(names, field);
  pack(texts, value);
}

void Cells::clear() {
  names.clear();
  texts.clear();
}

Columns::Columns(std::vector<std::string> all_names, bool may_have_tick,
                 const std::vector<std::string>& ignored)
    : names(std::move(all_names)) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (is_ignored(ignored, names[i])) {
      has_ignored = true;
      continue;
    }
    values.push_back(i);
    const auto [role, rank] = meaning_of(names[i]);
    if (role == Role::Value || (role == Role::Time && !may_have_tick)) continue;
    std::optional<std::size_t>& holder = role == Role::Time   ? tick
                                         : role == Role::Body ? body
                                                              : digest;
    if (!holder || rank < meaning_of(names[*holder]).rank) holder = i;
  }
  std::erase_if(values, [&](std::size_t i) { return i == tick || i == body; });
}

std::vector<LogValue> LogRecord::values() const {
  std::vector<LogValue> found;
  found.reserve(columns->values.size());
  for (const char* text = packed_values.c_str(); const std::size_t column : columns->values) {
    found.push_back({columns->names[column], text, column == columns->digest});
    text += found.back().text.size() + 1;
  }
  return found;
}

LogRecord RecordMaker::make(const Cells& cells, bool may_have_tick) {
  const std::vector<std::string_view> texts = unpack(cells.texts);
  LogRecord record{.columns = columns_of(cells.names, may_have_tick)};
  const Columns& columns = *record.columns;
  if (columns.tick) {
    record.tick = parse_count(texts[*columns.tick]);
    if (!record.tick) return make(cells, false);
  }
  if (columns.body) {
    const std::optional<std::int64_t> id = parse_count(texts[*columns.body]);
    record.body = id ? std::to_string(*id) : std::string(texts[*columns.body]);
  }
  for (const std::size_t column : columns.values) pack(record.packed_values, texts[column]);
  return record;
}

const std::shared_ptr<const Columns>& RecordMaker::columns_of(const std::string& names,
                                                              bool may_have_tick) {
  auto& known = known_.at(may_have_tick ? 1 : 0);
  if (const auto found = known.find(names); found != known.end()) return found->second;
  // A log may have new names in every record.
  if (known_bytes_ > limits::line_bytes) {
    known_ = {};
    known_bytes_ = 0;
  }
  known_bytes_ += names.size();
  const std::vector<std::string_view> each = unpack(names);
  return known[names] = std::make_shared<const Columns>(
             std::vector<std::string>(each.begin(), each.end()), may_have_tick, ignored_);
}

}  // namespace rwd
