#include "box2d2/state/patch.h"

#include <algorithm>
#include <functional>

#include "base/fail.h"
#include "base/leaves.h"
#include "base/limits.h"
#include "base/words.h"
#include "box2d2/state/tables.h"
#include "box2d2/state/validate.h"

namespace rwd {
namespace {

template <class T>
void add_table(std::uint16_t table, std::span<const T> now, const TableDelta<T>& undo,
               Patch& patch) {
  const T* old = undo.rows.data();
  std::uint32_t gained = 0;  // It may wrap around.
  for (const RowRun& run : undo.runs) {
    if (!run.in_place)
      patch.splices.push_back({table, run.row - gained, run.inserted, run.removed});
    for (std::uint32_t i = 0; i < run.removed; ++i) {
      for_each_changed_word(run.in_place ? old[i] : T{}, now[run.row + i],
                            [&](std::uint16_t word, std::uint32_t bits) {
                              patch.writes.push_back({table, word, run.row + i, bits});
                            });
    }
    gained += run.removed - run.inserted;
    old += run.inserted;
  }
}

}  // namespace

void make_patch(const State& now, const StateDelta& undo, Patch& patch) {
  patch.splices.clear();
  patch.writes.clear();
  std::uint16_t table = 0;
  for_each_table(now, undo, [&](const auto& rows, const auto& changes) {
    add_table(table++, rows_of(rows), changes, patch);
  });
}

Patch whole_patch(const State& now) {
  StateDelta undo;
  diff_states(now, State(), undo);
  Patch patch{.from_nothing = true};
  make_patch(now, undo, patch);
  return patch;
}

Result<> apply_patch(const Patch& patch, State& state, std::uint32_t polygon_vertices) {
  RWD_TRY(patch_tables(patch, state, [](std::string_view /*table*/) { return true; }));
  return validate(state, polygon_vertices);
}

Result<> apply_patch_to_objects(const Patch& patch, State& state) {
  if (is_whole(state) || patch.from_nothing) return apply_patch(patch, state, limits::vertices);
  RWD_TRY(patch_tables(patch, state, std::not_fn(is_hidden_table)));
  return validate_objects(state, limits::vertices);
}

bool is_hidden_table(std::string_view name) {
  return name == "contacts" || name == "nodes" || name == "moves";
}

}  // namespace rwd
