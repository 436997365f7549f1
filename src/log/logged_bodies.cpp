#include "log/logged_bodies.h"

#include <algorithm>
#include <cmath>

namespace rwd {
namespace {

/// "bodies[3]" of "bodies[3].position.x".
std::string_view element_of(std::string_view field) {
  const std::size_t end = field.rfind("].");
  return field.substr(0, end == nowhere ? 0 : end + 1);
}

std::string own_name_of(std::string_view field) {
  return plain_name(field.substr(element_of(field).size()));
}

/// `axis` is 0 for x and 1 for y.
bool is_coordinate(std::string_view name, int axis) {
  const std::string_view stem = name.substr(0, name.size() - 1);
  const bool is_position = stem == "pos" || stem == "position";
  return (name.ends_with("xy"[axis]) && (stem.empty() || is_position)) ||
         (name.ends_with("01"[axis]) && is_position);
}

std::optional<float> number_in(std::string_view text) {
  if (is_non_finite(text)) return NAN;
  const std::optional<double> number = parse_logged_number(text);
  return number ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

void add_value(const LogValue& value, LoggedBody& body) {
  const std::string name = own_name_of(value.name);
  if (is_coordinate(name, 0)) body.x = number_in(value.text);
  if (is_coordinate(name, 1)) body.y = number_in(value.text);
  if (name == "angle") body.angle = number_in(value.text);
  if (name == "name") body.name = value.text;
  body.values.push_back(value);
}

}  // namespace

LoggedBodies::LoggedBodies(const LogTick& records) {
  std::map<LoggedBodyKey, LoggedBody> found;
  std::map<std::string_view, std::size_t> positions;
  for (const LogRecord& record : records) {
    const std::vector<LogValue> values = record.values();
    // A second position under one id is another body. A record with none adds to the last.
    std::size_t& seen = positions[record.body];
    if (std::ranges::any_of(values, [](const LogValue& value) {
          return is_coordinate(own_name_of(value.name), 0);
        }))
      ++seen;
    const std::size_t ordinal = ordinals_[record.body].emplace_back(seen > 0 ? seen - 1 : 0);
    for (const LogValue& value : values) {
      const LoggedBodyKey key{record.body, std::string(element_of(value.name)), ordinal};
      add_value(value, found.try_emplace(key, LoggedBody{key}).first->second);
    }
  }
  for (auto& [key, body] : found)
    if (body.x && body.y) bodies_.push_back(std::move(body));
}

std::optional<LoggedBodyKey> LoggedBodies::owner_of(const LogDifference& difference) const {
  const auto ordinals = ordinals_.find(difference.body);
  if (ordinals == ordinals_.end() || difference.record >= ordinals->second.size()) return {};
  const LoggedBodyKey key{difference.body, std::string(element_of(difference.field)),
                          ordinals->second[difference.record]};
  return std::ranges::binary_search(bodies_, key, {}, &LoggedBody::key) ? std::optional(key)
                                                                        : std::nullopt;
}

}  // namespace rwd
