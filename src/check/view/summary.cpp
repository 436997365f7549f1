#include "check/view/summary.h"

#include <array>

#include "base/text.h"
#include "log/tick_differences.h"

namespace rwd {
namespace {

const Error* failure_of(const Summary& summary, const Report* diff) {
  if (summary.failure) return &*summary.failure;
  return diff != nullptr && diff->failure ? &*diff->failure : nullptr;
}

Json number_or_null(std::optional<std::int64_t> number) { return number ? Json(*number) : Json(); }

bool is_divergence(const std::optional<Error>& failure) {
  return failure &&
         (failure->reason == Reason::Diverged || failure->reason == Reason::Fingerprint ||
          failure->reason == Reason::Unconfirmed);
}

/// Whether `diff` has found a tick at which values differ, or a log has a NaN.
bool has_found_tick(const DiffReport* diff) {
  return diff != nullptr && diff->failure &&
         (is_divergence(diff->failure) || diff->failure->reason == Reason::NonFinite);
}

/// The keys of the failure's result line that say which value is at fault, or null.
Json culprit_json(const Error* failure) {
  if (failure == nullptr || value_in(failure->facts, "field").empty()) return {};
  Json culprit = Json::object({});
  for (const Fact& fact : failure->facts) {
    constexpr std::array keys{"body", "joint", "name",   "body_name", "field",
                              "a",    "b",     "wanted", "actual",    "within"};
    if (std::ranges::count(keys, fact.key) > 0) culprit.add(fact.key, fact.value);
  }
  return culprit;
}

std::string verdict_of(const Error* failure, const DiffReport* diff, const DiffOptions& options) {
  if (failure != nullptr) return failure->message;
  if (diff == nullptr) return "";
  return options.tolerance ? fmt::format("The two are equal within {}.", *options.tolerance)
                           : "No divergence was found.";
}

}  // namespace

std::string Summary::text(const Error& what) const {
  std::string text;
  for (const Fact& fact : about) text += fmt::format("{}: {}\n", fact.key, fact.value);
  text += fmt::format("\n{}\n{}{}\n", what.message, advice, advice.empty() ? "" : "\n");
  for (const auto& [purpose, command] : next_steps)
    text += fmt::format("{}: {}\n", purpose, command);
  return text;
}

Focus Summary::focus(const DiffReport* diff) const {
  const Focus compared = diff != nullptr ? diff->focus : Focus();
  if (!failure || has_found_tick(diff)) return compared;
  // It may come from another process, which sends only the facts of its result line.
  const auto number = [&](std::string_view key) {
    return parse_integer(value_in(failure->facts, key));
  };
  return {number("tick") ? number("tick") : compared.tick, compared.hidden_tick,
          number("body") ? std::optional(static_cast<Id>(*number("body"))) : compared.body};
}

Json Summary::json(const DiffReport* diff, const DiffOptions& options) const {
  std::vector<Json> facts(about.size());
  std::ranges::transform(about, facts.begin(), [](const Fact& fact) {
    return Json::array_of(std::array{fact.key, fact.value});
  });
  std::vector<Json> steps(next_steps.size());
  std::ranges::transform(next_steps, steps.begin(), [](const NextStep& step) {
    return Json::array_of(std::array{step.purpose, step.command});
  });

  const Error* error = failure_of(*this, diff);
  std::string text = verdict_of(error, diff, options);
  if (diff != nullptr) {
    for (const std::string& note : diff->notes) text += '\n' + note;
  }
  if (!advice.empty()) text += '\n' + advice;
  std::string filter;
  for (const Fact& option : options.filters())
    filter += fmt::format("{}--{} {}", filter.empty() ? "" : " ", option.key, option.value);
  const auto [tick, hidden_tick, body] = focus(diff);
  const bool do_runs_diverge = has_found_tick(diff);
  Json json = Json::object({{"reason", has_stopped_early  ? "stopped_early"
                                       : error != nullptr ? name_of(error->reason)
                                                          : ""},
                            {"text", text},
                            {"filter", filter},
                            {"tick", number_or_null(tick)},
                            {"has_diverged", do_runs_diverge || is_divergence(failure)},
                            {"hidden_tick", number_or_null(hidden_tick)},
                            {"body", number_or_null(body)},
                            {"culprit", culprit_json(do_runs_diverge ? &*diff->failure : error)},
                            {"about", Json::array(facts)},
                            {"next_steps", Json::array(steps)}});
  if (options.tolerance) json.add({number_fact("tolerance", *options.tolerance)});
  return json;
}

Facts diff_facts(const DiffReport& diff) {
  const bool has_diverged = diff.failure && diff.failure->reason != Reason::Length;
  const std::optional<Tick> tick = has_diverged ? diff.focus.tick : std::nullopt;
  return {tick ? Fact("diverged_tick", *tick) : Fact("diverged_tick", "none"),
          {"diff", diff.failure ? name_of(diff.failure->reason) : "pass"}};
}

}  // namespace rwd
