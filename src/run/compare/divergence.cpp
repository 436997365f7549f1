#include "run/compare/divergence.h"

#include <array>

#include <fmt/format.h>

#include "base/fail.h"
#include "base/text.h"
#include "run/compare/value_table.h"

namespace rwd {
namespace {

std::string explain_cause(const Divergence& found, bool is_filtered) {
  std::optional<Difference> source = found.scene_difference;
  if (found.cause != Cause::Scene && found.input) source = found.input->cause();
  const std::string origin = source ? ", in " + source->text() : "";
  switch (found.cause) {
    case Cause::Scene:
      return fmt::format("The worlds differ from the start{}.", origin);
    case Cause::Input:
      return fmt::format("The inputs differ at tick {}{}.", *found.input_tick, origin);
    case Cause::Callback:
      return fmt::format("The game's callbacks differ in the step from tick {}{}.",
                         *found.input_tick, origin);
    case Cause::Engine:
      return "The same state and input gave another result: look at the engine's build, the "
             "machine, or how the world was restored.";
    case Cause::Blob:
      return fmt::format(
          "The poses are equal, and what the game saved is not, in {}.{}", found.blob->text(),
          is_filtered
              ? "\nNo filter applies to that, so save nothing of the bodies that you leave out."
              : "");
    case Cause::Step:
    case Cause::Workers:
      return fmt::format(
          "The states are equal at tick {}, and so are the edits and arguments that follow.",
          found.hidden_tick.value_or(found.tick) - 1);
    case Cause::Unknown:
      break;
  }
  if (is_filtered && found.not_reproduced.empty())
    return "The compared bodies do not show the cause: it may lie in one that is left out. "
           "Even one that touches nothing can change the order in which Box2D solves the others.";
  return "The files do not show the cause. It may lie before the first tick that both have, or in "
         "ticks that a resync has skipped.";
}

std::string what_the_files_lack(const Divergence& found) {
  std::string text;
  if (found.workers > 1) {
    text = fmt::format(
        "\n{} a world has {} workers, with which Box2D 3.1 can give another result each time. Give "
        "it one.",
        found.cause == Cause::Workers ? "The likeliest cause is that" : "Besides,", found.workers);
  }
  if (!found.lacks_callbacks) return text;
  return text +
         "\nThe files do not hold what a pre-solve, filter, friction or restitution callback "
         "answered, "
         "nor a call that changes only hidden state. Look at those, and at Box2D's build.";
}

std::string other_edits(std::span<const Edit> edits) {
  const std::span others = edits.subspan(1);
  if (others.empty()) return {};
  std::string text = "\nOther edits that differ in that tick:";
  for (const Edit& edit : others.first(std::min(most_rows, others.size())))
    text += "\n  " + edit.difference.text();
  if (others.size() > most_rows) text += fmt::format("\n  and {} more", others.size() - most_rows);
  return text;
}

std::string table(const Divergence& found) {
  std::vector<Facts> rows(found.values.size());
  std::ranges::transform(found.values, rows.begin(), &Difference::facts);
  return value_table(*found.values_tick, count_bodies(found.values), rows);
}

Facts value_facts(const Divergence& divergence) {
  Facts values = divergence.headline ? divergence.headline->facts() : Facts();
  values.emplace_back("bodies", count_bodies(divergence.values));
  if (divergence.values_tick != divergence.tick) {
    // These values are of a later keyframe, so they must not have the keys of the values at `tick`.
    values.insert(values.begin(), {"tick", *divergence.values_tick});
    for (Fact& fact : values) fact.key.insert(0, "keyframe_");
  }
  return values;
}

}  // namespace

std::string_view name_of(Cause cause) {
  constexpr std::array names{"unknown", "scene", "input", "callback",
                             "engine",  "blob",  "step",  "workers"};
  return names.at(static_cast<std::size_t>(cause));
}

Facts facts_of(const Divergence& divergence) {
  Facts facts{{"cause", name_of(divergence.cause)}};
  if (divergence.input_tick) facts.emplace_back("input_tick", *divergence.input_tick);
  Facts origin;
  if (divergence.input) {
    for (Fact fact : divergence.input->cause().facts()) {
      if (fact.key == "body" || fact.key == "joint" || fact.key == "field" || fact.key == "name") {
        fact.key.insert(0, "input_");
        origin.push_back(std::move(fact));
      }
    }
  }
  if (divergence.workers > 1) facts.emplace_back("workers", divergence.workers);
  if (divergence.hidden_tick) facts.emplace_back("hidden_tick", *divergence.hidden_tick);
  if (!divergence.not_reproduced.empty())
    facts.emplace_back("not_reproduced", divergence.not_reproduced);
  if (divergence.values_tick) append(facts, value_facts(divergence));
  if (divergence.cause == Cause::Blob) append(facts, divergence.blob->facts());
  append(facts, origin);
  return facts;
}

std::string explain(const Divergence& divergence, bool is_filtered) {
  std::string text = '\n' + explain_cause(divergence, is_filtered);
  text += what_the_files_lack(divergence);
  if (divergence.input && divergence.cause != Cause::Input && divergence.cause != Cause::Callback) {
    text += fmt::format("\nThe inputs differ too, at tick {}, in {}.", *divergence.input_tick,
                        divergence.input->cause().text());
  }
  if (divergence.input) text += other_edits(divergence.input->edits);
  if (divergence.same_attachments) {
    text += fmt::format("\nThe attachments of tick {} {}.", *divergence.input_tick,
                        *divergence.same_attachments ? "are equal" : "differ too");
  }
  if (divergence.blob && divergence.cause != Cause::Blob)
    text += fmt::format("\nWhat the game saved differs too, in {}.", divergence.blob->text());
  if (divergence.hidden) {
    text += fmt::format("\nHidden state differs from tick {}, in {}.", *divergence.hidden_tick,
                        divergence.hidden->text());
  }
  if (!divergence.not_reproduced.empty()) {
    text += fmt::format(
        "\nSide {} does not replay to its own digests here, so its values at tick {} are not "
        "known.",
        divergence.not_reproduced, divergence.tick);
  }
  if (divergence.is_from_stored_poses)
    text +=
        "\nThis comes from stored poses, since the runs do not both replay here. Only a replay "
        "shows contacts.";
  if (divergence.tape_missed)
    text +=
        "\nA callback probably changed something that the tape does not watch. Record again with "
        "--tape full, or with the default tape.";
  if (!divergence.values.empty()) return text + table(divergence);
  if (!divergence.headline) {
    return divergence.values_tick == divergence.tick && divergence.cause != Cause::Blob
               ? text + fmt::format("\nThe poses are equal at tick {}, and hidden state is not.",
                                    divergence.tick)
               : text;
  }
  return text + fmt::format("\nThe poses are equal at tick {}, and hidden state differs in {}.",
                            *divergence.values_tick, divergence.headline->text());
}

}  // namespace rwd
