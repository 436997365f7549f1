#include "c/call.h"

#include <algorithm>
#include <exception>
#include <new>

namespace rwd::c {
namespace {

using Errors = Handles<rwd_error, const Error>;

/// Stands for an error when there is no memory for one.
// NOLINTNEXTLINE(performance-no-int-to-ptr)
rwd_error* no_memory() { return reinterpret_cast<rwd_error*>(first_handle - 1); }

rwd_error* add_error(auto make) noexcept {
#ifdef __cpp_exceptions
  try {
#endif
    return Errors::add(std::make_shared<const Error>(make()));
#ifdef __cpp_exceptions
  } catch (...) {
    return no_memory();
  }
#endif
}

/// Throws the running exception again, to learn its type.
Error describe_exception() {
#ifdef __cpp_exceptions
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return {Reason::Limit, "out of memory"};
  } catch (const std::exception& exception) {
    return {Reason::ProgramFailed, std::string("an exception was thrown: ") + exception.what()};
  } catch (...) {  // NOLINT(bugprone-empty-catch)
  }
#endif
  return {Reason::ProgramFailed, "an exception was thrown."};
}

Error in_function(const char* function, Error error) {
  error.message.insert(0, std::string(function) + ": ");
  return error;
}

}  // namespace

rwd_error* error_handle(const char* function, const Error& error) noexcept {
  return add_error([&] { return in_function(function, error); });
}

rwd_error* handle_of_exception(const char* function) noexcept {
  return add_error([&] { return in_function(function, describe_exception()); });
}

Result<> check_given(const void* argument, const char* name) {
  if (argument != nullptr) return {};
  return Error{Reason::Usage, std::string(name) + " is null."};
}

Result<std::span<const std::byte>> bytes_given(const void* data, std::size_t size,
                                               const char* name) {
  if (data != nullptr || size == 0) return std::span(static_cast<const std::byte*>(data), size);
  return Error{Reason::Usage, std::string(name) + " is null, and its size is not 0."};
}

Error no_such_handle(const void* handle, const char* name) {
  return {Reason::Usage,
          std::string(name) + (handle == nullptr ? " is null." : " has been freed, or is none.")};
}

}  // namespace rwd::c

const char* rwd_error_reason(const rwd_error* error) {
  if (const auto found = rwd::c::Errors::find(error))
    return name_of(found->reason).data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
  return error == nullptr ? "" : error == rwd::c::no_memory() ? "limit" : "usage";
}

const char* rwd_error_message(const rwd_error* error) {
  if (const auto found = rwd::c::Errors::find(error)) return found->message.c_str();
  if (error == rwd::c::no_memory()) return "out of memory";
  return error == nullptr ? "" : "the error has been freed, or is none.";
}

const char* rwd_error_fact(const rwd_error* error, const char* key) {
  const auto found = rwd::c::Errors::find(error);
  if (!found || key == nullptr) return nullptr;
  const auto fact = std::ranges::find(found->facts, std::string_view(key), &rwd::Fact::key);
  return fact != found->facts.end() ? fact->value.c_str() : nullptr;
}

void rwd_error_free(rwd_error* error) { rwd::c::Errors::remove(error); }
