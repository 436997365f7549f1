#pragma once

// Fills and reads each field of the user data that Box2D or tests/platforms/settings may define.

#include <bit>
#include <cstdint>
#include <string>
#include <type_traits>

#include <fmt/format.h>

namespace rwd::test {

template <class Data>
Data numbered(int number) {
  Data data{};
  const auto word = static_cast<std::uintptr_t>(number);
  if constexpr (std::is_pointer_v<Data>) data = std::bit_cast<Data>(word);
  if constexpr (requires { data.pointer; })
    data.pointer = std::bit_cast<decltype(data.pointer)>(word);
  if constexpr (requires { data.kind; }) data.kind = 'k';
  if constexpr (requires { data.weight; }) data.weight = 2.5;
  if constexpr (requires { data.entity; }) data.entity = number;
  if constexpr (requires { data.name; })
    data.name = fmt::format("the one that is called {}", number);
  return data;
}

template <class Data>
std::string text_of(const Data& data) {
  std::string text;
  const auto add = [&](const auto& field) { text += fmt::format("{} ", field); };
  if constexpr (std::is_pointer_v<Data>) add(data);
  if constexpr (requires { data.pointer; }) add(data.pointer);
  if constexpr (requires { data.kind; }) add(int{data.kind});
  if constexpr (requires { data.weight; }) add(data.weight);
  if constexpr (requires { data.entity; }) add(data.entity);
  if constexpr (requires { data.name; }) add(data.name);
  return text;
}

}  // namespace rwd::test
