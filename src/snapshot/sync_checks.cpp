#include "snapshot/sync_checks.h"

namespace rwd {
namespace {

Error out_of_sync(Tick tick, const Difference& difference, std::string message) {
  return with_facts({Reason::Diverged, std::move(message), {{"tick", tick}}}, difference.facts());
}

template <class T>
using Kind = std::vector<Identity<T>> Identities::*;

template <class T>
bool has_data(const SavedTick& saved, Kind<T> kind, const Identity<T>& object) {
  const Identity<T>* then = find_id(saved.identities.*kind, object.id);
  return then != nullptr && user_data::are_equal(then->data, object.data);
}

template <class T>
Error not_put_back(const SavedTick& before, const Identity<T>& was, const Identity<T>& is) {
  Difference difference{"user_data", {"a", was.word()}, {"b", is.word()}};
  if constexpr (std::is_same_v<T, b2Joint>) {
    difference.joint = was.id;
  } else if constexpr (std::is_same_v<T, b2Fixture>) {
    difference.rename(name_field(before.state, "fixtures", &was - before.identities.fixtures.data(),
                                 "user_data"));
  } else {
    difference.body = was.id;
    difference.user_data = was.word();
  }
  if (was.word() == is.word()) {
    difference.a = {"a", "unchanged"};
    difference.b = {"b", "changed"};
  }
  return out_of_sync(
      before.tick + 1, difference,
      fmt::format(
          "the update that made tick {} changed {}, and `load` did not put it back. A rollback "
          "leaves user data as it is: keep what changes in the blob.",
          before.tick + 1, difference.text()));
}

/// `load` may give an object other data than it had, such as a pointer to an entity that it has
/// made anew. So only data that is still the present's counts, and only if an update has changed
/// it.
template <class T>
Result<> check_kind(const KeyframeStore<SavedTick>& saved, Tick from, Tick present,
                    const Identities& now, Kind<T> kind) {
  const SavedTick& oldest = *saved.at_or_before(from);
  const SavedTick& newest = *saved.at_or_before(present);
  for (const Identity<T>& object : now.*kind) {
    if (has_data(oldest, kind, object) || !has_data(newest, kind, object)) continue;
    for (Tick tick = from; tick < present; ++tick) {
      const SavedTick& before = *saved.at_or_before(tick);
      const SavedTick& after = *saved.at_or_before(tick + 1);
      const Identity<T>* was = find_id(before.identities.*kind, object.id);
      const Identity<T>* is = find_id(after.identities.*kind, object.id);
      if (was != nullptr && is != nullptr && !after.follows_load &&
          !user_data::are_equal(was->data, is->data))
        return not_put_back(before, *was, *is);
    }
  }
  return {};
}

}  // namespace

Result<> check_same_tick(const SavedTick& first, const SavedTick& again) {
  const std::optional<Difference> difference = first_difference(first, again);
  // Equal worlds may have other ids, if only one run gave a new object the address of an old one.
  if (!difference || !first_difference(in_list_order(first), in_list_order(again))) return {};
  return out_of_sync(
      first.tick, *difference,
      fmt::format("tick {} came out differently after a rollback, in {}. Look for something that "
                  "`update` uses and `save` leaves out.",
                  first.tick, difference->text()));
}

Result<> check_user_data_is_back(const KeyframeStore<SavedTick>& saved, Tick from, Tick present,
                                 const Identities& now) {
  RWD_TRY(check_kind(saved, from, present, now, &Identities::bodies));
  RWD_TRY(check_kind(saved, from, present, now, &Identities::fixtures));
  return check_kind(saved, from, present, now, &Identities::joints);
}

}  // namespace rwd
