#include "log/logged_bodies.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/text.h"

namespace rwd {
namespace {

bool is_position(std::string_view name) { return name == "pos" || name == "position"; }

/// "bodies[3]" of "bodies[3].position.x", and with `has_members`, "player" of "player.x".
std::string_view element_of(std::string_view field, bool has_members) {
  if (const std::size_t end = field.rfind("]."); end != nowhere) return field.substr(0, end + 1);
  const std::size_t dot = has_members ? field.find('.') : nowhere;
  return field.substr(0, dot == nowhere ? 0 : dot);
}

std::string own_name_of(std::string_view field, bool has_members) {
  return plain_name(field.substr(element_of(field, has_members).size()));
}

/// `axis` is 0 for x and 1 for y.
bool is_coordinate(std::string_view name, int axis) {
  const std::string_view stem = name.substr(0, name.size() - 1);
  return (name.ends_with("xy"[axis]) && (stem.empty() || is_position(stem))) ||
         (name.ends_with("01"[axis]) && is_position(stem));
}

/// NaN for any other text, such as JavaScript's `null`, so that the body is not lost.
float number_in(std::string_view text) {
  return static_cast<float>(parse_logged_number(text).value_or(NAN));
}

void add_value(const LogValue& value, const std::string& name, LoggedBody& body) {
  if (is_coordinate(name, 0)) body.x = number_in(value.text);
  if (is_coordinate(name, 1)) body.y = number_in(value.text);
  // As in "(1.5, 3)".
  if (const std::size_t size = bracketed_size(value.text); is_position(name) && size > 0) {
    const std::vector<std::string_view> parts = split(value.text.substr(1, size - 2), ',');
    if (parts.size() > 1) {
      body.x = number_in(trimmed(parts[0]));
      body.y = number_in(trimmed(parts[1]));
    }
  }
  if (name == "angle") body.angle = number_in(value.text);
  if (name == "name") body.name = value.text;
  body.values.push_back(value);
}

bool has_position(std::span<const LogValue> values) {
  return std::ranges::any_of(values, [](const LogValue& value) {
    const std::string name = own_name_of(value.name, false);
    return is_coordinate(name, 0) || is_position(name);
  });
}

}  // namespace

LoggedBodies::LoggedBodies(const LogTick& records) {
  std::map<LoggedBodyKey, LoggedBody> found;
  std::map<std::string_view, std::size_t> positions;
  for (const LogRecord& record : records) {
    const std::vector<LogValue> values = record.values();
    // A second position under one id is another body. A record with none adds to the last.
    const std::size_t seen = positions[record.body] += has_position(values) ? 1 : 0;
    const Place place{seen > 0 ? seen - 1 : 0, record.body.empty() && seen == 0};
    places_[record.body].push_back(place);
    for (const LogValue& value : values) {
      const LoggedBodyKey key{record.body, std::string(element_of(value.name, place.has_members)),
                              place.ordinal};
      add_value(value, own_name_of(value.name, place.has_members),
                found.try_emplace(key, LoggedBody{key}).first->second);
    }
  }
  for (auto& [key, body] : found)
    if (body.x && body.y) bodies_.push_back(std::move(body));
}

std::optional<LoggedBodyKey> LoggedBodies::owner_of(const LogDifference& difference) const {
  const auto places = places_.find(difference.body);
  if (places == places_.end() || difference.record >= places->second.size()) return {};
  const auto [ordinal, has_members] = places->second[difference.record];
  const LoggedBodyKey key{difference.body, std::string(element_of(difference.field, has_members)),
                          ordinal};
  return std::ranges::binary_search(bodies_, key, {}, &LoggedBody::key) ? std::optional(key)
                                                                        : std::nullopt;
}

}  // namespace rwd
