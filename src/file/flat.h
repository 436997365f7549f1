#pragma once

// Packs and unpacks any schema table by walking its members, so no field is listed here.

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <flatbuffers/flatbuffers.h>

#include "base/leaves.h"
#include "base/limits.h"
#include "file/planes.h"
#include "schema/poses.h"
#include "schema/state.h"

namespace rwd::flat {

namespace fb = flatbuffers;

/// Stored in the table or vector itself, rather than behind an offset.
template <class T>
concept Inline = Row<T> || std::is_scalar_v<T>;

/// The rows of a State and of a PoseBlock are stored as byte planes (planes.h).
template <class Table>
constexpr bool uses_planes = std::is_same_v<Table, State> || std::is_same_v<Table, PoseBlock>;

/// In newer versions of FlatBuffers, an element's size and its alignment are two arguments.
void start_vector(auto& builder, std::size_t bytes, std::size_t alignment) {
  if constexpr (requires { builder.StartVector(bytes, 1, alignment); }) {
    builder.StartVector(bytes, 1, alignment);
  } else {
    builder.StartVector(bytes / alignment, alignment);
  }
}

class Packer {
 public:
  explicit Packer(fb::FlatBufferBuilder& builder) : builder_(builder) {}

  template <class Table>
  fb::Offset<void> pack(const Table& table, bool /*planes*/ = false) {
    // Whatever a table points to has to be finished before the table starts.
    std::array<fb::Offset<void>, 32> children{};
    for_each_member(table, [&](Member member, auto field) {
      if constexpr (!Inline<std::remove_cvref_t<decltype(table.*field)>>) {
        children.at(member.slot / 2) = pack(table.*field, uses_planes<Table>);
      }
    });
    const fb::uoffset_t start = builder_.StartTable();
    for_each_member(table, [&](Member member, auto field) {
      if constexpr (Inline<std::remove_cvref_t<decltype(table.*field)>>) {
        // As a struct, a scalar is always written, so a negative zero cannot pass for the default.
        builder_.AddStruct(member.slot, &(table.*field));
      } else {
        builder_.AddOffset(member.slot, children.at(member.slot / 2));
      }
    });
    return builder_.EndTable(start);
  }

 private:
  fb::Offset<void> pack(const std::string& text, bool /*planes*/) {
    return text.empty() ? 0 : builder_.CreateString(text).o;
  }

  template <class T>
  fb::Offset<void> pack(const std::optional<T>& table, bool /*planes*/) {
    return table ? pack(*table) : 0;
  }

  template <class T>
  fb::Offset<void> pack(const std::vector<T>& items, bool planes) {
    if (items.empty()) return 0;
    if constexpr (Inline<T>) {
      const auto bytes = std::as_bytes(std::span(items));
      start_vector(builder_, bytes.size(), alignof(T));
      builder_.Pad(bytes.size());
      auto* stored = reinterpret_cast<std::byte*>(builder_.GetCurrentBufferPointer());
      if (planes) {
        transpose(bytes.data(), stored, items.size(), sizeof(T));
      } else {
        std::ranges::copy(bytes, stored);
      }
      return builder_.EndVector(items.size());
    } else {
      std::vector<fb::Offset<void>> offsets;
      offsets.reserve(items.size());
      for (const T& item : items) offsets.push_back(pack(item));
      return builder_.CreateVector(offsets).o;
    }
  }

  fb::FlatBufferBuilder& builder_;
};

/// Runs the FlatBuffers verifier on each part just before copying it.
class Unpacker {
 public:
  explicit Unpacker(std::span<const std::uint8_t> buffer)
      : buffer_(buffer), verifier_(buffer.data(), buffer.size(), limits::nesting, UINT32_MAX) {}

  template <class Table>
  bool unpack_root(Table& root) {
    return buffer_.size() >= sizeof(fb::uoffset_t) && follow(buffer_.data(), root, false);
  }

 private:
  /// Many offsets may point at one large vector, so what is copied out has to be counted.
  bool afford(std::size_t bytes) { return (spent_ += bytes) <= 2 * limits::chunk_bytes; }

  template <class T>
  bool follow(const std::uint8_t* offset, T& value, bool planes) {
    const std::size_t distance = verifier_.VerifyOffset(offset - buffer_.data());
    return distance != 0 && distance % sizeof(fb::uoffset_t) == 0 &&
           unpack(offset + distance, value, planes);
  }

  template <class Table>
  bool unpack(const std::uint8_t* data, Table& result, bool /*planes*/) {
    const auto& table = *reinterpret_cast<const fb::Table*>(data);
    bool valid = table.VerifyTableStart(verifier_);
    for_each_member(result, [&](Member member, auto field) {
      valid = valid &&
              unpack_member(table.GetAddressOf(member.slot), result.*field, uses_planes<Table>);
    });
    return valid && verifier_.EndTable();
  }

  template <class T>
  bool unpack_member(const std::uint8_t* data, T& value, bool planes) {
    if (data == nullptr) {
      if constexpr (requires { value.clear(); }) {
        value.clear();
      } else {
        value = T{};
      }
      return true;
    }
    if constexpr (Inline<T>) {
      if (!verifier_.Verify(data - buffer_.data(), sizeof(T))) return false;
      std::memcpy(static_cast<void*>(&value), data, sizeof(T));
      return well_formed<T>(std::as_bytes(std::span(&value, 1)));
    } else {
      return follow(data, value, planes);
    }
  }

  bool unpack(const std::uint8_t* data, std::string& text, bool /*planes*/) {
    const auto* stored = reinterpret_cast<const fb::String*>(data);
    if (!verifier_.VerifyString(stored) || !afford(stored->size())) return false;
    text = stored->str();
    return true;
  }

  template <class T>
  bool unpack(const std::uint8_t* data, std::optional<T>& table, bool /*planes*/) {
    return unpack(data, table ? *table : table.emplace(), false);
  }

  template <class T>
  bool unpack(const std::uint8_t* data, std::vector<T>& items, bool planes) {
    if (!verifier_.VerifyVectorOrString(data, Inline<T> ? sizeof(T) : sizeof(fb::uoffset_t)))
      return false;
    const auto count = fb::ReadScalar<fb::uoffset_t>(data);
    if (!afford(count * sizeof(T))) return false;
    items.resize(count);
    data += sizeof(fb::uoffset_t);
    if constexpr (Inline<T>) {
      const auto* stored = reinterpret_cast<const std::byte*>(data);
      const auto bytes = std::as_writable_bytes(std::span(items));
      if (planes) {
        transpose(stored, bytes.data(), sizeof(T), count);
      } else {
        std::copy_n(stored, bytes.size(), bytes.data());
      }
      return well_formed<T>(bytes);
    } else {
      return std::ranges::all_of(items, [&](T& item) {
        return follow(std::exchange(data, data + sizeof(fb::uoffset_t)), item, false);
      });
    }
  }

  std::span<const std::uint8_t> buffer_;
  fb::Verifier verifier_;
  std::size_t spent_ = 0;
};

}  // namespace rwd::flat
