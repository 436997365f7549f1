#include "file/state_changes.h"

#include "base/fail.h"
#include "base/leaves.h"
#include "base/limits.h"
#include "base/words.h"
#include "box2d2/state/tables.h"
#include "file/planes.h"

namespace rwd {
namespace {

/// A value that has changed a little keeps its first bits, and one that has not becomes all zeros.
/// Doing it again undoes it.
template <class T>
void xor_with_old_rows(std::span<const T> table, TableDelta<T>& delta) {
  std::byte* next = std::as_writable_bytes(std::span(delta.rows)).data();
  for (const RowRun& run : delta.runs) {
    const Bytes old = std::as_bytes(table.subspan(run.row, run.removed));
    for (std::size_t i = 0; run.removed == run.inserted && i < old.size();
         i += sizeof(RowWords<T>)) {
      std::array<RowWords<T>, 2> both;
      std::memcpy(both.data(), next + i, sizeof(T));
      std::memcpy(&both[1], &old[i], sizeof(T));
      for (std::size_t word = 0; word < both[0].size(); ++word) both[0][word] ^= both[1][word];
      std::memcpy(next + i, both.data(), sizeof(T));
    }
    next += run.inserted * sizeof(T);
  }
}

template <class T>
void store_table(std::uint32_t table, std::span<const T> old, TableDelta<T>& delta,
                 StateChanges& changes) {
  for (const RowRun& run : delta.runs)
    changes.splices.push_back({table, run.row, run.removed, run.inserted});
  xor_with_old_rows(old, delta);
  const Bytes rows = std::as_bytes(std::span(delta.rows));
  changes.rows.resize(changes.rows.size() + rows.size());
  transpose(rows.data(), std::as_writable_bytes(std::span(changes.rows)).last(rows.size()).data(),
            delta.rows.size(), sizeof(T));
}

/// Takes the table's part from the front of `splices` and of `planes`.
template <class Table, class T>
bool load_table(std::uint32_t table, const Table& old, std::span<const Splice>& splices,
                Bytes& planes, TableDelta<T>& delta) {
  std::uint64_t next = 0;
  std::uint64_t count = 0;
  for (; !splices.empty() && splices[0].table_index == table; splices = splices.subspan(1)) {
    const auto [index, row, removed, inserted] = splices[0];
    const std::uint64_t end = std::uint64_t{row} + removed;
    if (row < std::exchange(next, end) || end > rows_of(old).size()) return false;
    if (Row<Table> && (removed != 1 || inserted != 1)) return false;
    delta.runs.push_back({row, removed, inserted});
    count += inserted;
  }
  if (count > planes.size() / sizeof(T)) return false;
  delta.rows.resize(static_cast<std::size_t>(count));
  const auto rows = std::as_writable_bytes(std::span(delta.rows));
  transpose(planes.data(), rows.data(), sizeof(T), delta.rows.size());
  planes = planes.subspan(rows.size());
  xor_with_old_rows<T>(rows_of(old), delta);
  return well_formed<T>(rows);
}

}  // namespace

void store_state_changes(const State& base, const State& state, StateDelta& scratch,
                         StateChanges& changes) {
  diff_states(base, state, scratch);
  std::uint32_t table = 0;
  for_each_table(base, scratch, [&](const auto& old, auto& delta) {
    store_table(table++, rows_of(old), delta, changes);
  });
}

Result<> load_state_changes(const StateChanges& changes, State& base) {
  std::span<const Splice> splices = changes.splices;
  Bytes planes = as_bytes(changes.rows);
  StateDelta delta;
  bool fits = true;
  std::uint32_t table = 0;
  for_each_table(base, delta, [&](const auto& old, auto& of_table) {
    fits = fits && load_table(table++, old, splices, planes, of_table);
  });
  if (!fits || !splices.empty() || !planes.empty())
    return fail(Reason::Damaged, "its changes do not fit the keyframe of tick {}",
                changes.base_tick);
  apply_delta(delta, base);
  if (byte_size(base) <= limits::chunk_bytes) return {};
  return fail(Reason::Limit, "its state is over the limit of {} MiB",
              limits::chunk_bytes / limits::mebibyte);
}

}  // namespace rwd
