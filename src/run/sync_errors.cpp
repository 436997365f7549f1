#include "run/sync_errors.h"

#include "base/fail.h"

namespace rwd {
namespace {

Error at_place(Error error, Tick tick, const Difference& difference) {
  error.facts.emplace_back("tick", tick);
  return with_facts(std::move(error), difference.facts());
}

}  // namespace

Error came_out_differently(Tick tick, const Difference& difference) {
  return at_place(
      fail(Reason::Diverged,
           "tick {} came out differently after a rollback, in {}. Look for something that "
           "`update` uses and `save` leaves out, or that the game does between updates.",
           tick, difference.text()),
      tick, difference);
}

Error user_data_not_put_back(Tick tick, const Difference& difference) {
  return at_place(fail(Reason::Diverged,
                       "the update that made tick {} changed {}, and `load` did not put it back. A "
                       "rollback leaves user data as it is: keep what changes in the blob.",
                       tick, difference.text()),
                  tick, difference);
}

Error scenery_was_edited(Reason reason, Tick tick, const Difference& edit) {
  return at_place(
      fail(reason,
           "by tick {}, the game has changed {}. With `fixed_scenery` it must not edit a "
           "static body or its fixtures: destroy and create them instead.",
           tick, edit.text()),
      tick, edit);
}

Result<> as_verdict(const std::optional<Difference>& difference) {
  if (!difference) return {};
  return with_facts(fail(Reason::Diverged, "the snapshots differ in {}.", difference->text()),
                    difference->facts());
}

}  // namespace rwd
