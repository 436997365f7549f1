#pragma once

// The difference between two versions of some tables, as whole rows. Applying a delta swaps its
// rows with the tables', and so turns it into its own opposite.

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace rwd {

/// Rows that follow one another, and give way to others.
struct RowRun {
  std::uint32_t row = 0;  ///< Counted before any run.
  std::uint32_t removed = 0;
  std::uint32_t inserted = 0;
  bool in_place = false;  ///< They are the same objects, with other values.
};

inline constexpr std::size_t no_row = SIZE_MAX;

template <class T>
class TableDelta {
 public:
  // A delta is built from the table's first row to its last.

  void replace(std::size_t row, const T& value) {
    rows.push_back(value);
    add_run(row, 1, 1, true);
  }

  void insert(std::size_t before_row, const T& value) {
    rows.push_back(value);
    add_run(before_row, 0, 1, false);
  }

  void remove(std::size_t row, std::size_t count = 1) {
    if (count > 0) add_run(row, count, 0, false);
  }

  void clear() {
    runs.clear();
    rows.clear();
  }

  [[nodiscard]] bool is_empty() const { return runs.empty(); }
  [[nodiscard]] bool has_splices() const { return first_splice() != no_row; }

  [[nodiscard]] std::size_t first_row() const { return is_empty() ? no_row : runs[0].row; }

  /// All rows before this one are the same objects as before.
  [[nodiscard]] std::size_t first_splice() const {
    const auto found = std::ranges::find(runs, false, &RowRun::in_place);
    return found != runs.end() ? found->row : no_row;
  }

  /// Calls `visit(row, value)` for each row that is replaced in place.
  void for_each_replaced(auto visit) const {
    const T* values = rows.data();
    for (const RowRun& run : runs) {
      for (std::uint32_t i = 0; run.in_place && i < run.removed; ++i) visit(run.row + i, values[i]);
      values += run.inserted;
    }
  }

  /// For a table that is one row.
  void apply(T& only_row) {
    if (!is_empty()) std::swap(only_row, rows[0]);
  }

  void apply(std::vector<T>& table) {
    // In a world where everything moves, that is the rule.
    if (runs.size() == 1 && runs[0].in_place && rows.size() == table.size())
      return table.swap(rows);
    auto run = runs.begin();
    auto next = rows.begin();
    for (; run != runs.end() && run->removed == run->inserted; next += (run++)->inserted)
      std::swap_ranges(next, next + run->inserted, table.begin() + run->row);
    if (run != runs.end()) rebuild_tail(table, {run, runs.end()}, next - rows.begin());
  }

  std::vector<RowRun> runs;
  std::vector<T> rows;  ///< Those that the runs insert.

 private:
  void add_run(std::size_t row, std::size_t removed, std::uint32_t inserted, bool in_place) {
    if (runs.empty() || runs.back().in_place != in_place ||
        runs.back().row + runs.back().removed != row)
      runs.push_back({static_cast<std::uint32_t>(row), 0, 0, in_place});
    runs.back().removed += static_cast<std::uint32_t>(removed);
    runs.back().inserted += inserted;
  }

  /// The first of the `later` runs moves all rows after it. Theirs are in `rows` from `first` on.
  void rebuild_tail(std::vector<T>& table, std::span<RowRun> later, std::size_t first) {
    const auto append = [](std::vector<T>& to, auto from, std::size_t count) {
      if (to.size() + count > to.capacity()) to.reserve((to.size() + count) * 3 / 2);
      to.insert(to.end(), from, from + count);
    };
    std::size_t row = later.front().row;
    tail_.clear();
    append(tail_, table.begin() + row, table.size() - row);
    table.resize(row);
    const std::size_t end = rows.size();
    auto old = tail_.begin();
    for (std::size_t next = first; RowRun & run : later) {
      append(table, old, run.row - row);
      old += run.row - row;
      row = run.row + run.removed;
      run.row = static_cast<std::uint32_t>(table.size());
      append(table, rows.begin() + next, run.inserted);
      append(rows, old, run.removed);
      next += run.inserted;
      old += run.removed;
      std::swap(run.removed, run.inserted);
    }
    append(table, old, tail_.end() - old);
    rows.erase(rows.begin() + first, rows.begin() + end);
  }

  std::vector<T> tail_;  // Kept for its memory.
};

/// One for each of several tables, whose rows are all of different types.
template <class... Rows>
struct Delta {
  template <class T>
  [[nodiscard]] TableDelta<T>& of() {
    return std::get<TableDelta<T>>(tables);
  }

  template <class T>
  [[nodiscard]] const TableDelta<T>& of() const {
    return std::get<TableDelta<T>>(tables);
  }

  [[nodiscard]] bool is_empty() const { return (of<Rows>().is_empty() && ...); }
  void clear() { (of<Rows>().clear(), ...); }

  /// To the tables, in the order of `Rows`.
  void apply(auto&... to) { (of<Rows>().apply(to), ...); }

  std::tuple<TableDelta<Rows>...> tables;
};

/// Walks an old and a new table side by side. `order(old_row, new_row)` says whether the two are
/// the same object, or the old one is gone (less), or the new one has come (greater). Of `gone`,
/// `come` and `same`, the first takes the old row and the others both. Rows before `first` are left
/// out.
void align_rows(std::size_t old_count, std::size_t new_count, auto order, auto gone, auto come,
                auto same, std::size_t first = 0) {
  std::size_t old_row = first;
  std::size_t new_row = first;
  while (old_row < old_count && new_row < new_count) {
    const std::weak_ordering found = order(old_row, new_row);
    if (std::is_eq(found)) {
      same(old_row++, new_row++);
    } else if (std::is_lt(found)) {
      gone(old_row++);
    } else {
      come(old_row, new_row++);
    }
  }
  while (old_row < old_count) gone(old_row++);
  while (new_row < new_count) come(old_row, new_row++);
}

/// Makes the delta between two tables. `order` and `are_equal` take an old row and a new one.
template <class T>
void diff_rows(const std::vector<T>& from, const std::vector<T>& to, auto order, auto are_equal,
               TableDelta<T>& delta, std::size_t first = 0) {
  align_rows(
      from.size(), to.size(), [&](std::size_t i, std::size_t j) { return order(from[i], to[j]); },
      [&](std::size_t i) { delta.remove(i); },
      [&](std::size_t i, std::size_t j) { delta.insert(i, to[j]); },
      [&](std::size_t i, std::size_t j) {
        if (!are_equal(from[i], to[j])) delta.replace(i, to[j]);
      },
      std::min({first, from.size(), to.size()}));
}

}  // namespace rwd
