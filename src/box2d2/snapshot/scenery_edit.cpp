#include "box2d2/snapshot/scenery_edit.h"

#include "base/fail.h"
#include "box2d2/identity/serial.h"
#include "box2d2/live/mirror.h"

namespace rwd {
namespace {

/// A body that has only now become static was still the game's to edit.
bool was_scenery(Id body, const State& now, const StateDelta& undo) {
  const BodyRow* row = find_id(now.bodies, body);
  if (!is_scenery(*row)) return false;
  undo.of<BodyRow>().for_each_replaced([&](std::size_t, const BodyRow& old) {
    if (old.id == body) row = &old;
  });
  return is_scenery(*row);
}

/// Until it has one, the game is still setting it up.
bool had_a_fixture(Id body, const State& now, const StateDelta& undo) {
  const std::vector<WorldRow>& old = undo.of<WorldRow>().rows;
  const Id first_new = (old.empty() ? now.world : old[0]).next_ids.fixture;
  return std::ranges::any_of(now.fixtures, [&](const FixtureRow& fixture) {
    return fixture.body == body && fixture.id < first_new;
  });
}

}  // namespace

std::optional<Difference> scenery_edit_in(const State& now, const StateDelta& undo) {
  if (may_disturb_scenery(now, undo)) return {};
  std::optional<Difference> edit;
  const auto search = [&]<class T>(const std::vector<T>& rows, std::string_view table,
                                   auto is_of_scenery) {
    undo.of<T>().for_each_replaced([&](std::size_t row, const T& old) {
      if (edit || !is_of_scenery(old)) return;
      edit = leaf_differences(leaves_of<T>(), &old, &rows[row]).at(0);
      edit->rename(name_field(now, table, row, edit->field));
    });
  };
  search(now.bodies, "bodies",
         [&](const BodyRow& old) { return is_scenery(old) && had_a_fixture(old.id, now, undo); });
  // A fixture that was made anew would look just like one that was edited.
  if (!fixtures_carry_serials) return edit;
  search(now.fixtures, "fixtures",
         [&](const FixtureRow& old) { return was_scenery(old.body, now, undo); });
  search(now.vertices, "vertices", [&](const VertexRow& old) {
    return was_scenery(find_id(now.fixtures, old.fixture)->body, now, undo);
  });
  return edit;
}

}  // namespace rwd
