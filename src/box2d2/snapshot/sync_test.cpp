#include "box2d2/snapshot/sync_test.h"

#include "base/fail.h"
#include "box2d2/state/tables.h"
#include "run/sync_errors.h"

namespace rwd {
namespace {

void for_each_kind(auto visit) {
  visit(&Identities::bodies);
  visit(&Identities::fixtures);
  visit(&Identities::joints);
}

void copy_identities(const Identities& from, Identities& to) {
  for_each_kind([&](auto kind) { copy_with_room(from.*kind, to.*kind); });
}

template <class T>
Error not_put_back(Tick tick, const State& state, const Identity<T>& was, const Identity<T>& is) {
  Difference difference{"user_data", {"a", was.word()}, {"b", is.word()}};
  if constexpr (std::is_same_v<T, b2Joint>) {
    difference.joint = was.id;
  } else if constexpr (std::is_same_v<T, b2Fixture>) {
    difference.rename(name_field(
        state, "fixtures", find_id(state.fixtures, was.id) - state.fixtures.data(), "user_data"));
  } else {
    difference.body = was.id;
    difference.user_data = was.word();
  }
  if (was.word() == is.word()) {
    difference.a = {"a", "unchanged"};
    difference.b = {"b", "changed"};
  }
  return user_data_not_put_back(tick, difference);
}

}  // namespace

void SyncTest::begin() {
  copy_identities(history_.identities(), present_);
  user_data_ = others_ = {};
}

/// `load` may give an object other data than it had, such as a pointer to an entity that it has
/// made anew. So only data that is still the present's counts, and only if an update has changed
/// it.
void SyncTest::loaded() {
  WatchedWorld& watched = history_.watched();
  watched.tracker.identify(watched.world);
  const State& state = watched.mirror.state();
  const Identities& saved = history_.identities();
  const Identities& live = watched.tracker.identities();
  for_each_member(state, [&](Member, auto table) {
    if constexpr (requires { (state.*table).size(); })
      make_room(first_time_.state.*table, (state.*table).size());
  });
  first_time_.state = state;
  copy_identities(saved, first_time_.identities);
  for_each_kind([&](auto kind) {
    (not_put_back_.*kind).clear();
    for (const auto& object : live.*kind) {
      const auto* then = find_id(saved.*kind, object.id);
      const auto* now = find_id(present_.*kind, object.id);
      if (then != nullptr && now != nullptr && user_data::are_equal(object.data, now->data) &&
          !user_data::are_equal(object.data, then->data))
        (not_put_back_.*kind).push_back(*then);
    }
  });
}

void SyncTest::recall(Tick tick, WorldHistory::Mark from, WorldHistory::Mark to, Bytes blob,
                      bool follows_load) {
  history_.replay(from, to, first_time_);
  first_time_.blob.assign(blob.begin(), blob.end());
  for_each_kind([&](auto kind) {
    for (auto& was : not_put_back_.*kind) {
      const auto* is = find_id(first_time_.identities.*kind, was.id);
      if (is == nullptr) continue;
      if (user_data_ && !follows_load && !user_data::are_equal(was.data, is->data))
        user_data_ = not_put_back(tick, first_time_.state, was, *is);
      was = *is;
    }
  });
}

void SyncTest::check_same(Tick tick, const Buffer& blob) {
  const State& state = history_.watched().mirror.state();
  const Identities& identities = history_.identities();
  if (!others_ || (are_equal(first_time_.state, state) && first_time_.blob == blob)) return;
  const std::optional<Difference> difference =
      difference_beyond_ids(first_time_, {state, identities, blob});
  if (difference) others_ = came_out_differently(tick, *difference);
}

void SyncTest::note(const Result<>& result) {
  if (others_) others_ = result;
}

}  // namespace rwd
