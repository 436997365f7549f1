#pragma once

#include "base/delta.h"
#include "base/queue.h"

namespace rwd {

template <class>
class DeltaLog;

/// A stack of deltas, whose oldest can be dropped. It takes only the memory of their rows.
template <class... Rows>
class DeltaLog<Delta<Rows...>> {
 public:
  /// How many there are, and have been dropped.
  [[nodiscard]] std::uint64_t end() const { return end_; }

  void push(const Delta<Rows...>& delta) {
    (table<Rows>().push(delta.template of<Rows>()), ...);
    ++end_;
  }

  void pop(Delta<Rows...>& delta) {
    (table<Rows>().pop(delta.template of<Rows>()), ...);
    --end_;
  }

  /// Drops those that had been pushed when `end()` was `position`.
  void drop_up_to(std::uint64_t position) {
    for (; dropped_ < position; ++dropped_) (table<Rows>().drop_oldest(), ...);
  }

 private:
  template <class T>
  class Table {
   public:
    void push(const TableDelta<T>& delta) {
      const Counts counts{delta.runs.size(), delta.rows.size()};
      counts_.push({&counts, 1});
      runs_.push(delta.runs);
      rows_.push(delta.rows);
    }

    void pop(TableDelta<T>& delta) {
      const Counts counts = counts_.pop();
      runs_.pop(counts.runs, delta.runs);
      rows_.pop(counts.rows, delta.rows);
    }

    void drop_oldest() {
      runs_.drop_front(counts_.front().runs);
      rows_.drop_front(counts_.front().rows);
      counts_.drop_front(1);
    }

   private:
    struct Counts {
      std::size_t runs = 0;
      std::size_t rows = 0;
    };

    Queue<Counts> counts_;
    Queue<RowRun> runs_;
    Queue<T> rows_;
  };

  template <class T>
  Table<T>& table() {
    return std::get<Table<T>>(tables_);
  }

  std::tuple<Table<Rows>...> tables_;
  std::uint64_t dropped_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace rwd
