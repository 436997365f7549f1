#pragma once

#include <utility>

namespace rwd {

/// Calls a function when the scope ends, also by an exception.
template <class Function>
class OnExit {
 public:
  explicit OnExit(Function function) : function_(std::move(function)) {}
  OnExit(const OnExit&) = delete;
  ~OnExit() { function_(); }

 private:
  Function function_;
};

}  // namespace rwd
