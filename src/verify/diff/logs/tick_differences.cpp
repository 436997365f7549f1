#include "verify/diff/logs/tick_differences.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "snapshot/base/fail.h"
#include "snapshot/base/hash.h"
#include "snapshot/base/text.h"

namespace rwd {
namespace {

using LogValues = std::vector<LogValue>;

LogValues values_of(const LogTick& tick, std::string_view body) {
  LogValues values;
  for (auto [record, last] = tick.equal_range(body); record != last; ++record)
    std::ranges::copy(record->values(), std::back_inserter(values));
  return values;
}

std::string_view name_among(const LogValues& values) {
  const auto found = std::ranges::find_if(
      values, [](const LogValue& value) { return is_same_name(value.name, "name"); });
  return found != values.end() ? found->text : "";
}

/// Each body once, in the order of the log.
std::vector<std::string_view> bodies_in(const LogTick& tick) {
  std::vector<const LogRecord*> firsts;
  for (auto record = tick.begin(); record != tick.end(); record = tick.upper_bound(*record))
    firsts.push_back(&*record);
  std::ranges::sort(firsts, {}, &LogRecord::position);
  std::vector<std::string_view> bodies(firsts.size());
  std::ranges::transform(firsts, bodies.begin(), &LogRecord::body);
  return bodies;
}

/// Calls `visit` with the two values of each name. One of them may be null.
void pair_by_name(const LogValues& a, const LogValues& b, auto visit) {
  if (std::ranges::equal(a, b, {}, &LogValue::name, &LogValue::name)) {
    for (std::size_t i = 0; i < a.size(); ++i) visit(&a[i], &b[i]);
    return;
  }
  std::multimap<std::string, const LogValue*> unpaired;
  for (const LogValue& value : b) unpaired.emplace(lower_case(value.name), &value);
  for (const LogValue& value : a) {
    const auto [partner, last] = unpaired.equal_range(lower_case(value.name));
    visit(&value, partner != last ? partner->second : nullptr);
    if (partner != last) unpaired.erase(partner);
  }
  for (const auto& [name, value] : unpaired) visit(static_cast<const LogValue*>(nullptr), value);
}

std::optional<std::string> text_if_any(const LogValue* value) {
  return value != nullptr ? std::optional<std::string>(value->text) : std::nullopt;
}

}  // namespace

Fact number_fact(std::string key, double number) {
  Fact fact(std::move(key), fmt::format("{}", number));
  fact.is_text = false;
  return fact;
}

Facts LogDifference::facts() const {
  Facts facts;
  if (const std::optional<std::int64_t> id = parse_integer(body)) {
    facts.emplace_back("body", *id);
  } else if (!body.empty()) {
    facts.emplace_back("body", body);
  }
  facts.emplace_back("field", field);
  if (gap.numbers) {
    append(facts, {number_fact("a", gap.numbers->a),
                   number_fact("b", gap.numbers->b),
                   {"ulps", gap.numbers->ulps}});
    if (gap.numbers->in_doubles) facts.emplace_back("ulps_of", "double");
  } else {
    append(facts, {{"a", a.value_or("absent")}, {"b", b.value_or("absent")}});
  }
  if (!name.empty()) facts.emplace_back("name", name);
  return facts;
}

TickDifferences compare_values(const LogTick& a, const LogTick& b, const ValueRules& rules,
                               const WantsBody& wants) {
  TickDifferences found;
  std::vector<std::string_view> bodies = bodies_in(a);
  std::ranges::copy_if(bodies_in(b), std::back_inserter(bodies),
                       [&](std::string_view body) { return !a.contains(body); });
  for (const std::string_view body : bodies) {
    const LogValues values_a = values_of(a, body);
    const LogValues values_b = values_of(b, body);
    const std::string name(name_among(name_among(values_a).empty() ? values_b : values_a));
    if (!wants(body, name)) continue;
    const std::size_t earlier = found.all.size();
    if (!body.empty() && a.contains(body) != b.contains(body)) {
      found.all.push_back({std::string(body), name, "exists", a.contains(body) ? "true" : "false",
                           b.contains(body) ? "true" : "false"});
    } else {
      pair_by_name(values_a, values_b, [&](const LogValue* x, const LogValue* y) {
        const bool in_both = x != nullptr && y != nullptr;
        const std::string_view field = (x != nullptr ? x : y)->name;
        // A recording has fixed columns, and a spreadsheet's guard changes its names in a CSV.
        if (rules.as_floats && (!in_both || is_same_name(field, "name"))) return;
        ++found.compared_values;
        if (x != nullptr && !has_digit(x->text))
          found.has_non_finite |= !std::isfinite(parse_logged_number(x->text).value_or(0));
        if (x != nullptr) found.hash = hash(std::as_bytes(std::span(x->text)), found.hash);
        if (const auto gap = in_both ? value_gap(x->text, y->text, rules) : ValueGap())
          found.all.push_back(
              {std::string(body), name, std::string(field), text_if_any(x), text_if_any(y), *gap});
      });
    }
    if (!body.empty() && found.all.size() > earlier) ++found.bodies;
  }
  return found;
}

}  // namespace rwd
