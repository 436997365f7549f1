#pragma once

// A game's steps, and the patches that hold its edits, on any engine.

#include <algorithm>

#include "base/fail.h"
#include "base/leaves.h"
#include "base/limits.h"
#include "base/rows.h"
#include "base/words.h"
#include "schema/input.h"

namespace rwd {

[[nodiscard]] inline bool is_empty(const Patch& patch) {
  return !patch.from_nothing && patch.splices.empty() && patch.writes.empty();
}

/// A game's steps in one tick. None for a scenario's input.
[[nodiscard]] std::vector<const GameStep*> steps_of(const Input& input);

/// Whether it has a command, or an edit by the game.
[[nodiscard]] bool has_input(const Input& input);

/// The sum of a game's time steps.
[[nodiscard]] double seconds_in(const Input& input);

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

/// Changes the tables whose names `is_wanted`. Fails with `damaged` if the patch does not fit them.
template <class Tables>
Result<> patch_tables(const Patch& patch, Tables& tables, auto is_wanted) {
  if (patch.from_nothing) tables = {};
  bool fits = true;
  std::uint16_t table = 0;
  for_each_member(tables, [&](Member member, auto field) {
    if (is_wanted(member.name)) {
      fits = fits && splice_table(table, patch, tables.*field) &&
             write_table(table, patch, rows_of(tables.*field)) &&
             byte_size(tables) <= limits::chunk_bytes;
    }
    ++table;
  });
  return fits ? Result<>() : fail(Reason::Damaged, "the game's edits do not fit the state");
}

}  // namespace rwd
