#include "box2d2/cause/tape_difference.h"

#include "base/hash.h"
#include "box2d2/cause/stored_words.h"
#include "box2d2/replay/follow.h"
#include "box2d2/state/validate.h"
#include "box2d2/world/world.h"

namespace rwd {
namespace {

std::optional<Id> body_of(const Effect& effect, const State& state) {
  switch (effect.kind) {
    case EffectKind::Body:
      return effect.id;
    case EffectKind::Fixture:
    case EffectKind::FilterAnswer:
      if (const FixtureRow* fixture = find_id(state.fixtures, effect.id)) return fixture->body;
      break;
    case EffectKind::Joint:
      if (const JointRow* joint = find_id(state.joints, effect.id)) return joint->body_b;
      break;
    case EffectKind::Contact:
      return body_of_node(state, static_cast<std::int32_t>(effect.other_node));
    case EffectKind::Move:
      return body_of_node(state, static_cast<std::int32_t>(effect.id));
    case EffectKind::Settings:
      break;
  }
  return {};
}

Effect in_common_ids(Effect of_b, const Pairing& pairing) {
  if (of_b.kind == EffectKind::Body) of_b.id = pairing.body(of_b.id);
  if (of_b.kind == EffectKind::Joint) of_b.id = pairing.joint(of_b.id);
  if (of_b.kind == EffectKind::Fixture || of_b.kind == EffectKind::FilterAnswer)
    of_b.id = pairing.fixture(of_b.id);
  return of_b;
}

/// For where no field can be named: a filter's answer is no part of the state, and a step may not
/// replay here.
Edit describe(EffectKind kind, std::optional<Id> body, bool in_a) {
  return {{.field = std::string(label(kind)),
           .a = {"a", in_a ? "changed" : "unchanged"},
           .b = {"b", in_a ? "unchanged" : "changed"},
           .body = body}};
}

/// A tape holds only the words that a callback changed. Playing the step up to that callback, with
/// each side's effects and with none, gives whole states to compare.
std::vector<Edit> edits_in_call(const GameStep& a, const GameStep& b, std::uint32_t call,
                                const State& before) {
  if (!validate(before)) return {};
  const auto play = [&](const GameStep& step) {
    World world;
    world.restore(before);
    return world.state_after_call(step, call);
  };
  GameStep idle = a;
  std::erase_if(idle.effects, [&](const Effect& effect) { return effect.call == call; });
  const std::array states{play(a), play(b), play(idle)};
  if (!states[0] || !states[1] || !states[2]) return {};
  return edits_between(*states[0], *states[1], *states[2], Pairing());
}

/// The same with no step, so what Box2D did before that callback is missing from the values.
std::vector<Edit> followed_edits_in_call(const GameStep& a, const GameStep& b, std::uint32_t call,
                                         const State& edited) {
  const auto with_calls_before = [&](std::span<const Effect> effects, std::uint32_t end) {
    std::optional<State> state = edited;
    const auto last =
        std::ranges::find_if(effects, [&](const Effect& effect) { return effect.call >= end; });
    if (!follow_effects({effects.begin(), last}, *state)) state.reset();
    return state;
  };
  const std::array states{with_calls_before(a.effects, call + 1),
                          with_calls_before(b.effects, call + 1),
                          with_calls_before(a.effects, call)};
  if (!states[0] || !states[1] || !states[2]) return {};
  return find_edits(*states[0], *states[1], *states[2]);
}

/// The bodies that are left out have callbacks and nodes too. So the two tapes number those
/// differently, and only what was done to which body can be compared.
std::vector<Edit> filtered_difference(const std::array<const GameStep*, 2>& steps,
                                      const std::array<State, 2>& edited, const Pairing& pairing) {
  using Deed = std::tuple<EffectKind, std::optional<Id>, std::uint16_t, std::uint32_t>;
  std::array<std::vector<Deed>, 2> deeds;
  for (const std::size_t side : {0, 1}) {
    const auto common = [&](std::optional<Id> body) {
      return body && side == 1 ? pairing.body(*body) : body;
    };
    for (const Effect& effect : steps.at(side)->effects) {
      const std::optional<Id> body = common(body_of(effect, edited.at(side)));
      const std::optional<Id> touched =
          effect.kind == EffectKind::Contact
              ? common(body_of_node(edited.at(side), static_cast<std::int32_t>(effect.id)))
              : body;
      if ((!body || pairing.compares(*body)) && (!touched || pairing.compares(*touched)))
        deeds.at(side).emplace_back(effect.kind, body, effect.word, effect.bits);
    }
  }
  const auto [ours, theirs] = std::ranges::mismatch(deeds[0], deeds[1]);
  if (ours == deeds[0].end() && theirs == deeds[1].end()) return {};
  const bool in_a = deeds[0].size() >= deeds[1].size();
  const Deed& first = in_a ? *ours : *theirs;
  return {describe(std::get<0>(first), std::get<1>(first), in_a)};
}

}  // namespace

std::vector<Edit> tape_difference(const GameStep& a, const GameStep& b, const State* before,
                                  const std::array<State, 2>& edited, const Pairing& pairing,
                                  Stepping stepping) {
  if (pairing.is_filtered()) return filtered_difference({&a, &b}, edited, pairing);
  GameStep as_a = a;
  as_a.effects.clear();
  for (const Effect& effect : b.effects) as_a.effects.push_back(in_common_ids(effect, pairing));

  const auto [ours, theirs] = std::ranges::mismatch(a.effects, as_a.effects, same_bits<Effect>);
  if (ours == a.effects.end() && theirs == as_a.effects.end()) return {};
  const bool in_a =
      theirs == as_a.effects.end() || (ours != a.effects.end() && ours->call <= theirs->call);
  const Effect& first = in_a ? *ours : *theirs;
  std::vector<Edit> edits;
  if (before != nullptr) {
    edits = stepping == Stepping::Simulated
                ? edits_in_call(a, as_a, first.call, *before)
                : followed_edits_in_call(a, as_a, first.call, edited[0]);
  }
  if (!edits.empty()) return edits;
  Edit edit = describe(first.kind, body_of(first, edited[0]), in_a);
  if (first.kind == EffectKind::Joint) edit.difference.joint = first.id;
  if (first.kind == EffectKind::Contact) {
    const auto on_that_word = [&](auto effect, auto end) {
      const bool is_same = effect != end && effect->kind == first.kind &&
                           effect->call == first.call && effect->word == first.word;
      return is_same ? &*effect : nullptr;
    };
    edit.difference = contact_difference(on_that_word(ours, a.effects.end()),
                                         on_that_word(theirs, as_a.effects.end()));
    edit.difference.body = body_of(first, edited[0]);
  }
  return {edit};
}

}  // namespace rwd
