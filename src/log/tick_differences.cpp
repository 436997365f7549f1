#include "log/tick_differences.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/fail.h"
#include "base/hash.h"
#include "base/text.h"

namespace rwd {
namespace {

using LogValues = std::vector<LogValue>;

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

/// Two logs may call their digests by different names.
std::string key_of(const LogValue& value) {
  return value.is_digest ? "digest" : lower_case(value.name);
}

/// Calls `visit` with the two values of each name. One of them may be null.
void pair_by_name(const LogValues& a, const LogValues& b, auto visit) {
  // A table with no header has only a digest, and that pairs with a column of any name.
  const bool are_lone = a.size() == 1 && b.size() == 1 &&
                        (a[0].name == "digest" || b[0].name == "digest") &&
                        a[0].name != text_field && b[0].name != text_field;
  if (are_lone || std::ranges::equal(a, b, {}, &LogValue::name, &LogValue::name)) {
    for (std::size_t i = 0; i < a.size(); ++i) visit(&a[i], &b[i]);
    return;
  }
  std::multimap<std::string, const LogValue*> unpaired;
  for (const LogValue& value : b) unpaired.emplace(key_of(value), &value);
  for (const LogValue& value : a) {
    const auto [partner, last] = unpaired.equal_range(key_of(value));
    visit(&value, partner != last ? partner->second : nullptr);
    if (partner != last) unpaired.erase(partner);
  }
  for (const auto& [name, value] : unpaired) visit(static_cast<const LogValue*>(nullptr), value);
}

std::optional<std::string> text_if_any(const LogValue* value) {
  return value != nullptr ? std::optional<std::string>(value->text) : std::nullopt;
}

class TickComparison {
 public:
  explicit TickComparison(const TickRules& rules) : rules_(rules) {}

  void add_body(const LogTick& a, const LogTick& b, std::string_view body) {
    const std::size_t earlier = found_.all.size();
    auto [next_a, end_a] = a.equal_range(body);
    auto [next_b, end_b] = b.equal_range(body);
    const bool is_in_both = next_a != end_a && next_b != end_b;
    for (std::size_t record = 0; next_a != end_a || next_b != end_b; ++record) {
      const LogRecord* record_a = next_a != end_a ? &*next_a++ : nullptr;
      const LogRecord* record_b = next_b != end_b ? &*next_b++ : nullptr;
      add_records(record_a, record_b, record,
                  is_in_both && (record_a == nullptr || record_b == nullptr));
    }
    if (!body.empty() && found_.all.size() > earlier) ++found_.bodies;
  }

  TickDifferences finish() {
    std::ranges::stable_sort(found_.all, {}, &LogDifference::kind);
    if (found_.is_one_digest()) found_.hash = last_digest_;
    return std::move(found_);
  }

 private:
  /// One of them may be null.
  void add_records(const LogRecord* a, const LogRecord* b, std::size_t record, bool is_repeat) {
    const LogRecord& either = a != nullptr ? *a : *b;
    const LogValues values_a = a != nullptr ? a->values() : LogValues();
    const LogValues values_b = b != nullptr ? b->values() : LogValues();
    const std::string_view name = name_among(name_among(values_a).empty() ? values_b : values_a);
    if (!rules_.wants(either.body, name)) return;
    const auto report = [&](LogDifference difference) {
      difference.body = either.body;
      difference.name = name;
      difference.line = either.line;
      difference.record = record;
      difference.is_repeat = is_repeat;
      found_.all.push_back(std::move(difference));
    };
    found_.hash = hash(std::as_bytes(std::span(either.body)), found_.hash);
    if (!either.body.empty()) ++found_.compared_values;
    if ((a == nullptr || b == nullptr) && (!either.body.empty() || either.packed_values.empty())) {
      return report({"", "", std::string(exists_field), a != nullptr ? "true" : "false",
                     b != nullptr ? "true" : "false"});
    }
    pair_by_name(values_a, values_b, [&](const LogValue* x, const LogValue* y) {
      if (std::optional<LogDifference> difference = compare(x, y, either.body.empty()))
        report(*std::move(difference));
    });
  }

  std::optional<LogDifference> compare(const LogValue* x, const LogValue* y, bool is_of_world) {
    const bool in_both = x != nullptr && y != nullptr;
    const LogValue& either = x != nullptr ? *x : *y;
    const auto in_any = [&](auto test) {
      return (x != nullptr && test(*x)) || (y != nullptr && test(*y));
    };
    const bool is_digest = in_any([](const LogValue& value) { return value.is_digest; });
    if (is_digest && is_of_world && rules_.leaves_out_bodies) return std::nullopt;
    // A data frame's labels of its rows need not be in a file that holds the same table.
    if (either.name == row_label_field &&
        (in_both ? x->text.empty() && y->text.empty()
                 : either.text.empty() || parse_count(either.text)))
      return std::nullopt;
    if (either.text != "[]" && either.text != "{}") ++found_.compared_values;
    if (is_digest) {
      ++found_.compared_digests;
      last_digest_ = digest_number(either.text);
    }
    found_.hash = hash(is_digest ? bytes_of(last_digest_) : std::as_bytes(std::span(either.text)),
                       found_.hash);

    const auto difference = [&](LogDifference::Kind kind, ValueGap gap = {}) {
      return LogDifference{"",  "",  std::string(either.name), text_if_any(x), text_if_any(y),
                           gap, kind};
    };
    if (in_any([](const LogValue& value) {
          return holds_non_finite(value.text) && !is_same_name(value.name, "name");
        }))
      return difference(LogDifference::Kind::NonFinite);
    if (!in_both) return difference(LogDifference::Kind::Value);
    if (is_digest)
      return plain_digest(x->text) != plain_digest(y->text)
                 ? std::optional(difference(LogDifference::Kind::Digest))
                 : std::nullopt;
    const std::optional<ValueGap> gap = value_gap(x->text, y->text, rules_.values);
    return gap ? std::optional(difference(LogDifference::Kind::Value, *gap)) : std::nullopt;
  }

  const TickRules& rules_;
  TickDifferences found_;
  std::uint64_t last_digest_ = 0;
};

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

TickDifferences compare_values(const LogTick& a, const LogTick& b, const TickRules& rules) {
  TickComparison comparison(rules);
  for (const std::string_view body : bodies_in(a)) comparison.add_body(a, b, body);
  for (const std::string_view body : bodies_in(b))
    if (!a.contains(body)) comparison.add_body(a, b, body);
  return comparison.finish();
}

}  // namespace rwd
