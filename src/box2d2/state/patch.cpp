#include "box2d2/state/patch.h"

#include <algorithm>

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

template <Row T>
bool splice_table(std::uint16_t /*table*/, const Patch& /*patch*/, T& /*only_row*/) {
  return true;
}

template <class T>
bool splice_table(std::uint16_t table, const Patch& patch, std::vector<T>& rows) {
  if (std::ranges::count(patch.splices, table, &Splice::table_index) == 0) return true;
  std::vector<T> result;
  std::size_t next = 0;
  for (const auto& [index, row, removed, inserted] : patch.splices) {
    if (index != table) continue;
    if (row < next || std::size_t{row} + removed > rows.size() ||
        (result.size() + inserted) * sizeof(T) > limits::chunk_bytes)
      return false;
    result.insert(result.end(), rows.begin() + next, rows.begin() + row);
    result.resize(result.size() + inserted);
    next = std::size_t{row} + removed;
  }
  result.insert(result.end(), rows.begin() + next, rows.end());
  rows = std::move(result);
  return true;
}

template <class T>
bool write_table(std::uint16_t table, const Patch& patch, std::span<T> rows) {
  bool touched = false;
  for (const auto& [index, word, row, bits] : patch.writes) {
    if (index != table) continue;
    if (row >= rows.size() || !set_word(rows[row], word, bits)) return false;
    touched = true;
  }
  return !touched || well_formed<T>(std::as_bytes(rows));
}

Result<> patch_tables(const Patch& patch, State& state, bool with_hidden) {
  if (patch.from_nothing) state = {};
  bool fits = true;
  std::uint16_t table = 0;
  for_each_member(state, [&](Member member, auto field) {
    if (with_hidden || !is_hidden_table(member.name)) {
      fits = fits && splice_table(table, patch, state.*field) &&
             write_table(table, patch, rows_of(state.*field)) &&
             byte_size(state) <= limits::chunk_bytes;
    }
    ++table;
  });
  return fits ? Result<>() : fail(Reason::Damaged, "the game's edits do not fit the state");
}

}  // namespace

std::vector<const GameStep*> steps_of(const Input& input) {
  if (!input.game) return {};
  std::vector<const GameStep*> steps{&*input.game};
  for (const GameStep& step : input.later_steps) steps.push_back(&step);
  return steps;
}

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
  RWD_TRY(patch_tables(patch, state, /*with_hidden=*/true));
  return validate(state, polygon_vertices);
}

Result<> apply_patch_to_objects(const Patch& patch, State& state) {
  if (is_whole(state) || patch.from_nothing) return apply_patch(patch, state, limits::vertices);
  RWD_TRY(patch_tables(patch, state, /*with_hidden=*/false));
  return validate_objects(state, limits::vertices);
}

bool is_hidden_table(std::string_view name) {
  return name == "contacts" || name == "nodes" || name == "moves";
}

bool has_input(const Input& input) {
  return !input.commands.empty() || std::ranges::any_of(steps_of(input), [](const GameStep* step) {
    return !is_empty(step->edits);
  });
}

double seconds_in(const Input& input) {
  double seconds = 0;
  for (const GameStep* step : steps_of(input)) seconds += step->arguments.time_step;
  return seconds;
}

}  // namespace rwd
