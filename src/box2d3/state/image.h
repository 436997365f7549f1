#pragma once

#include <array>

#include "base/id.h"
#include "rwd/result.h"

#include "box2d3/state/row_layout.h"

namespace rwd::box2d3 {

/// Beside Box2D's arrays, an image may have the serial numbers of its bodies, shapes and joints.
inline constexpr auto serials_kind = RWD3_KIND_COUNT;

/// One array of a world.
struct Place {
  Kind kind{};
  std::uint32_t owner = 0;
};

/// How an image holds each kind of row: as Box2D's struct, or if null, as the schema's.
using Layouts = std::array<const RowLayout*, kind_count + 1>;

/// A copy of all arrays of a world. Box2D's own structs are the quicker to copy and to compare.
class Image {
 public:
  Image() = default;
  explicit Image(const Layouts& layouts) : layouts_(layouts) {}

  /// Fails with `damaged` unless the shares fit the rows. It checks nothing else.
  [[nodiscard]] static Result<Image> of(const State& state);
  [[nodiscard]] State to_state() const;

  /// A copy that holds its rows in another way.
  [[nodiscard]] Image converted(const Layouts& layouts) const;

  /// The arrays of the last owners may be empty.
  [[nodiscard]] std::uint32_t owner_count(Kind kind) const {
    return static_cast<std::uint32_t>(arrays_[kind].size());
  }

  [[nodiscard]] Bytes bytes(Place place) const {
    return place.owner < owner_count(place.kind) ? arrays_[place.kind][place.owner] : Bytes();
  }

  /// Adds the owner if need be.
  [[nodiscard]] Buffer& buffer(Place place) {
    if (place.owner >= owner_count(place.kind)) arrays_[place.kind].resize(place.owner + 1);
    return arrays_[place.kind][place.owner];
  }

  [[nodiscard]] std::size_t row_size(Kind kind) const {
    if (layouts_[kind] != nullptr) return layouts_[kind]->native_size();
    return kind == serials_kind ? sizeof(std::uint64_t) : type_of(kind).size;
  }

  [[nodiscard]] std::size_t count(Place place) const {
    return bytes(place).size() / row_size(place.kind);
  }

  /// Makes the schema's row, tidied, of one that is held as this image holds them.
  void read(Kind kind, const std::byte* held, std::byte* row) const;

  /// The same, and then leaves only what peers compare.
  void read_comparable(Kind kind, const std::byte* held, std::byte* row) const {
    read(kind, held, row);
    type_of(kind).make_comparable(row);
  }

  /// Whether two held rows are equal once they are read, and cleared in that way.
  [[nodiscard]] bool are_alike(
      Kind kind, const std::byte* held_a, const std::byte* held_b,
      void (*RowType::*clear)(std::byte*) = &RowType::make_comparable) const;

  [[nodiscard]] const std::byte* held(Place place, std::size_t index) const {
    return bytes(place).data() + index * row_size(place.kind);
  }

  template <class T>
  [[nodiscard]] T row(Place place, std::size_t index) const {
    T value;
    read(place.kind, held(place, index), reinterpret_cast<std::byte*>(&value));
    return value;
  }

  /// Only for a kind that is held as the schema's rows.
  template <class T>
  [[nodiscard]] std::span<const T> rows(Place place) const {
    return {reinterpret_cast<const T*>(bytes(place).data()), bytes(place).size() / sizeof(T)};
  }

  /// Calls `visit(place)` for each array of Box2D's.
  void for_each_place(auto visit) const {
    for (std::size_t kind = 0; kind < kind_count; ++kind)
      for (std::uint32_t owner = 0; owner < arrays_[kind].size(); ++owner)
        visit(Place{static_cast<Kind>(kind), owner});
  }

 private:
  Layouts layouts_{};
  std::array<std::vector<Buffer>, kind_count + 1> arrays_;
};

}  // namespace rwd::box2d3
