#include "snapshot/state/patch.h"

#include <algorithm>

#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"
#include "snapshot/state/leaves.h"
#include "snapshot/state/tables.h"
#include "snapshot/state/validate.h"
#include "snapshot/state/words.h"

namespace rwd {
namespace {

/// Rows with equal keys are taken for the same thing. A wrong guess only makes the patch larger.
template <class T>
std::uint64_t key_of(const T& row) {
  if constexpr (requires { row.id; }) {
    return row.id;
  } else if constexpr (std::is_same_v<T, VertexRow>) {
    return row.fixture;
  } else if constexpr (std::is_same_v<T, ProxyRow>) {
    return static_cast<std::uint32_t>(row.node);
  } else if constexpr (std::is_same_v<T, ContactRow>) {
    return std::uint64_t{static_cast<std::uint32_t>(row.node_a)} << 32U |
           static_cast<std::uint32_t>(row.node_b);
  } else {
    return 0;
  }
}

template <class T>
std::size_t find_key(std::span<const T> rows, std::size_t from, std::uint64_t key) {
  constexpr bool sorted = !std::is_same_v<T, ProxyRow> && !std::is_same_v<T, ContactRow>;
  for (std::size_t i = from; i < rows.size() && (!sorted || key_of(rows[i]) <= key); ++i) {
    if (key_of(rows[i]) == key) return i;
  }
  return rows.size();
}

template <class T>
void diff_table(std::uint16_t table, std::span<const T> from, std::span<const T> to, Patch& patch) {
  if (same_rows(from, to)) return;
  Splice splice{table};
  const auto close_splice = [&](std::size_t end) {
    splice.removed = static_cast<std::uint32_t>(end - splice.row);
    if (splice.removed != 0 || splice.inserted != 0) patch.splices.push_back(splice);
    splice = {table, static_cast<std::uint32_t>(end + 1)};
  };
  for (std::uint32_t row = 0; row < to.size(); ++row) {
    const std::size_t found = find_key(from, splice.row, key_of(to[row]));
    if (found < from.size()) {
      close_splice(found);
    } else {
      ++splice.inserted;
    }
    for_each_changed_word(found < from.size() ? from[found] : T{}, to[row],
                          [&](std::uint16_t word, std::uint32_t bits) {
                            patch.writes.push_back({table, word, row, bits});
                          });
  }
  close_splice(from.size());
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

}  // namespace

std::vector<const GameStep*> steps_of(const Input& input) {
  if (!input.game) return {};
  std::vector<const GameStep*> steps{&*input.game};
  for (const GameStep& step : input.later_steps) steps.push_back(&step);
  return steps;
}

void make_patch(const State& from, const State& to, Patch& patch) {
  patch.splices.clear();
  patch.writes.clear();
  std::uint16_t table = 0;
  for_each_member(to, [&](Member, auto field) {
    diff_table(table++, rows_of(from.*field), rows_of(to.*field), patch);
  });
}

Result<> apply_patch(const Patch& patch, State& state) {
  bool fits = true;
  std::uint16_t table = 0;
  for_each_member(state, [&](Member, auto field) {
    fits = fits && splice_table(table, patch, state.*field) &&
           write_table(table, patch, rows_of(state.*field)) &&
           byte_size(state) <= limits::chunk_bytes;
    ++table;
  });
  return fits ? validate(state) : fail(Reason::Damaged, "the game's edits do not fit the state");
}

}  // namespace rwd
