#pragma once

// What every function of the C interface does: checks its arguments, and turns errors and
// exceptions into a handle.

#include <span>

#include "base/try.h"
#include "rwd/c.h"
#include "rwd/result.h"

#include "c/handles.h"

namespace rwd::c {

[[nodiscard]] rwd_error* error_handle(const char* function, const Error& error) noexcept;

/// Only in a `catch`.
[[nodiscard]] rwd_error* handle_of_exception(const char* function) noexcept;

/// Runs the work of a function.
rwd_error* call(const char* function, auto work) noexcept {
#ifdef __cpp_exceptions
  try {
#endif
    const Result<> result = work();
    return result ? nullptr : error_handle(function, result.error());
#ifdef __cpp_exceptions
  } catch (...) {
    return handle_of_exception(function);
  }
#endif
}

Result<> check_given(const void* argument, const char* name);
Result<std::span<const std::byte>> bytes_given(const void* data, std::size_t size,
                                               const char* name);
[[nodiscard]] Error no_such_handle(const void* handle, const char* name);

/// The object behind a handle of the `Table`.
template <class Table>
auto object_of(const auto* handle, const char* name) -> Result<decltype(Table::find(handle))> {
  if (auto object = Table::find(handle)) return object;
  return no_such_handle(handle, name);
}

template <class Table>
rwd_error* free_handle(const char* function, const auto* handle, const char* name) noexcept {
  return call(function, [&]() -> Result<> {
    if (handle == nullptr || Table::remove(handle)) return {};
    return no_such_handle(handle, name);
  });
}

/// The same as `call`, for work that has a result for `*out`. That is 0 or null if it fails.
template <class T>
rwd_error* call_for(const char* function, T* out, auto work) noexcept {
  return call(function, [&]() -> Result<> {
    RWD_TRY(check_given(static_cast<const void*>(out), "the place for the result"));
    *out = {};
    const Result<T> result = work();
    if (!result) return result.error();
    *out = *result;
    return {};
  });
}

}  // namespace rwd::c
