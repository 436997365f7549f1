#include "check/view/summary.h"

#include <filesystem>

#include "base/text.h"
#include "system/files.h"

namespace rwd {
namespace {

const Error* failure_of(const Summary& summary, const Report* diff) {
  if (summary.failure) return &*summary.failure;
  return diff != nullptr && diff->failure ? &*diff->failure : nullptr;
}

Json number_or_null(std::optional<std::int64_t> number) { return number ? Json(*number) : Json(); }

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
  if (!failure) return diff != nullptr ? diff->focus : Focus();
  // It may come from another process, which sends only the facts of its result line.
  const auto number = [&](std::string_view key) {
    return parse_integer(value_in(failure->facts, key));
  };
  const Focus compared = diff != nullptr ? diff->focus : Focus();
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
  std::string text = error != nullptr  ? error->message
                     : diff != nullptr ? "No divergence was found."
                                       : "";
  if (diff != nullptr) {
    for (const std::string& note : diff->notes) text += '\n' + note;
  }
  if (!advice.empty()) text += '\n' + advice;
  std::string filter;
  for (const Fact& option : options.filters())
    filter += fmt::format("{}--{} {}", filter.empty() ? "" : " ", option.key, option.value);
  const auto [tick, hidden_tick, body] = focus(diff);
  const bool has_diverged = error != nullptr && (error->reason == Reason::Diverged ||
                                                 error->reason == Reason::Fingerprint ||
                                                 error->reason == Reason::Unconfirmed);
  return Json::object({{"reason", has_stopped_early  ? "stopped_early"
                                  : error != nullptr ? name_of(error->reason)
                                                     : ""},
                       {"text", text},
                       {"filter", filter},
                       {"tick", number_or_null(tick)},
                       {"has_diverged", has_diverged},
                       {"hidden_tick", number_or_null(hidden_tick)},
                       {"body", number_or_null(body)},
                       {"about", Json::array(facts)},
                       {"next_steps", Json::array(steps)}});
}

std::array<std::string, 2> side_names(const std::string& a, const std::string& b) {
  const std::array<std::string, 2> names{system::to_text(system::to_path(a).filename()),
                                         system::to_text(system::to_path(b).filename())};
  return names[0] != names[1] ? names : std::array{a, b};
}

}  // namespace rwd
