#include "check/view/logged_ticks.h"

#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "run/compare/value_table.h"

namespace rwd {
namespace {

/// Infinite for a difference that is not between two numbers.
double error_of(const LogDifference& difference) {
  const auto& numbers = difference.gap.numbers;
  return numbers ? std::abs(numbers->a - numbers->b) : INFINITY;
}

}  // namespace

double largest_error(const TickDifferences& differences) {
  double largest = 0;
  for (const LogDifference& difference : differences.all)
    if (difference.gap.numbers) largest = std::max(largest, error_of(difference));
  return largest;
}

LoggedTicks::LoggedTicks(Run& a, Run* b, const DiffOptions& options)
    : sides_{{{&a}, {b}}}, options_(options) {
  for (Side& side : sides_) {
    if (side.run != nullptr && side.run->world() != nullptr)
      side.recording.emplace(*side.run->world(), options.filter);
  }
}

Result<> LoggedTicks::add(const TickPairs& pairs, const Result<const LogComparison*>& exact) {
  const LogComparison* comparison = exact ? *exact : nullptr;
  Bodies bodies;
  for (const std::size_t i : {0, 1}) {
    std::optional<ViewedRun>& recording = sides_.at(i).recording;
    if (pairs.of(i) == nullptr) continue;
    if (!recording) {
      bodies.at(i).emplace(pairs.of(i)->records);
      continue;
    }
    RWD_TRY(recording->add(pairs.tick(), drawing_, nullptr));
    if (recording->frame() != nullptr) log_drawing_.learn_names(*recording->frame());
    if (comparison != nullptr) bodies.at(i).emplace(comparison->recorded_records());
    has_positions_ = true;
  }
  std::array<Json, 2> values;
  for (const std::size_t i : {0, 1}) {
    if (!bodies.at(i)) continue;
    values.at(i) = log_drawing_.values_json(*bodies.at(i));
    if (sides_.at(i).recording || bodies.at(i)->all().empty()) continue;
    const Json frame = log_drawing_.draw(pairs.tick(), *bodies.at(i), drawing_);
    size_ += sides_.at(i).log_frames.emplace_back(frame).text().size();
    has_positions_ = true;
  }
  Json tick = Json::object({{"tick", pairs.tick()}, {"values", Json::array(values, Json::tight)}});
  if (comparison != nullptr) add_differences(comparison->differences(), bodies, tick);
  if (!exact) tick.add("refusal", exact.error().message);
  size_ += ticks_.emplace_back(std::move(tick)).text().size();
  return {};
}

bool LoggedTicks::is_tolerated(const LogDifference& difference) const {
  return options_.tolerance && error_of(difference) <= *options_.tolerance;
}

std::optional<Id> LoggedTicks::owner_of(const LogDifference& difference, const Bodies& bodies) {
  for (const std::optional<LoggedBodies>& side : bodies) {
    if (const auto key = side ? side->owner_of(difference) : std::nullopt)
      return log_drawing_.id_of(*key);
  }
  return std::nullopt;
}

/// The difference that `diff` names leads, and the rest follow by their size.
void LoggedTicks::add_differences(const TickDifferences& found, const Bodies& bodies, Json& tick) {
  std::vector<LogDifference> all = found.all;
  const auto tolerated = std::ranges::stable_partition(
      all, [&](const LogDifference& one) { return !is_tolerated(one); });
  const std::size_t failing = all.size() - tolerated.size();
  std::ranges::stable_sort(std::span(all).subspan(failing > 0 ? 1 : 0), std::greater(), error_of);

  std::vector<Json> rows;
  std::vector<Json> fields;
  for (std::size_t i = 0; i < std::min(all.size(), std::max(failing, most_rows)); ++i) {
    const std::optional<Id> owner = owner_of(all[i], bodies);
    if (owner && i < failing)
      fields.push_back(Json::array(std::array<Json, 2>{*owner, all[i].field}, Json::tight));
    if (i >= most_rows) continue;
    const Facts facts = all[i].facts();
    std::vector<Json> row{owner ? Json(*owner) : Json()};
    for (const char* key : {"body", "name", "field", "a", "b", "ulps"})
      row.emplace_back(value_in(facts, key));
    rows.push_back(Json::array(row, Json::tight));
  }
  // A flag that differs must not hide the curve of the numbers, nor a tolerated error a failure.
  const bool has_nan = failing > 0 && all[0].kind == LogDifference::Kind::NonFinite;
  const double error = largest_error(found);
  const bool is_measured = !has_nan && (failing == 0 || error > options_.tolerance.value_or(0));
  Json compared = Json::object({{"failing", failing},
                                {"has_nan", has_nan},
                                {"tolerated", all.size() - failing},
                                {"rows", Json::array(rows, Json::tight)},
                                {"fields", Json::array(fields, Json::tight)}});
  if (is_measured) compared.add({number_fact("error", error)});
  tick.add("compared", compared);
}

std::size_t LoggedTicks::size() const {
  std::size_t size = size_ + drawing_.shared_size() + log_drawing_.shared_size();
  for (const Side& side : sides_) size += side.recording ? side.recording->size() : 0;
  return size;
}

void LoggedTicks::add_to(Json& boot, const std::array<std::string, 2>& names,
                         const std::array<Tick, 2>& last_ticks) const {
  for (const std::size_t i : {0, 1}) {
    const Side& side = sides_.at(i);
    Json run;
    if (side.recording) {
      run = side.recording->json(names.at(i));
    } else if (side.run != nullptr) {
      run = Json::object({{"name", names.at(i)},
                          {"last_tick", last_ticks.at(i)},
                          {"keyframes", Json::array({})},
                          {"inputs", Json::array({})},
                          {"frames", Json::array(side.log_frames, Json::one_a_line)}});
    }
    boot.add(i == 0 ? "a" : "b", run);
  }
  drawing_.add_shared(boot);
  boot.add("field_lists", log_drawing_.field_lists())
      .add("ticks", Json::array(ticks_, Json::one_a_line));
}

}  // namespace rwd
