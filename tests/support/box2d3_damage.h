#pragma once

#include <cmath>
#include <random>

#include <fmt/format.h>

#include "box2d3/state/row_types.h"

namespace rwd::test {

/// Values that an index or a number is most likely to be wrong with.
inline std::uint32_t spoiled(std::uint32_t bits, bool is_float, std::mt19937& random) {
  const std::array floats{0.0F, -1.0F, 1e-30F, 1e30F, -3e38F, INFINITY, NAN, 1000.0F};
  if (is_float) return std::bit_cast<std::uint32_t>(floats.at(random() % floats.size()));
  const std::array<std::uint32_t, 8> words{0,
                                           ~0U,
                                           bits + 1,
                                           bits - 1,
                                           bits ^ 1U << random() % 32,
                                           static_cast<std::uint32_t>(random() % 40),
                                           0x7fff'ffff,
                                           0x8000'0000};
  return words.at(random() % words.size());
}

/// Spoils one to three fields, rows or shares of a state of Box2D 3. Returns which.
inline std::string damage(box2d3::State& state, std::mt19937& random) {
  std::string done;
  for (int left = std::array{1, 1, 1, 2, 3}.at(random() % 5); left > 0; --left) {
    box2d3::Share& share = state.shares[random() % state.shares.size()];
    box2d3::for_each_kind([&]<class T>(box2d3::Kind kind, std::vector<T> box2d3::Rows::* member) {
      std::vector<T>& rows = state.rows.*member;
      if (kind != share.kind || rows.empty()) return;
      const std::size_t row = random() % rows.size();
      done += fmt::format("{}[{}]", box2d3::type_of(kind).name, row);
      if (const auto way = random() % 16; way == 0) {
        rows.erase(rows.begin() + row);
        --share.count;
      } else if (way == 1) {
        rows.insert(rows.begin() + row, T(rows[row]));
        ++share.count;
      } else if (way == 2) {
        std::swap(rows[row], rows[random() % rows.size()]);
      } else if (way == 3) {
        share.owner = spoiled(share.owner, false, random);
      } else {
        const Leaf& leaf = leaves_of<T>()[random() % leaves_of<T>().size()];
        auto bits = spoiled(static_cast<std::uint32_t>(leaf.bits(&rows[row])),
                            leaf.field.type == FieldType::Float, random);
        if (leaf.field.size == 1) bits %= leaf.field.type == FieldType::Bool ? 2 : 3;
        std::memcpy(reinterpret_cast<std::byte*>(&rows[row]) + leaf.field.offset, &bits,
                    std::min<std::size_t>(leaf.field.size, sizeof bits));
        done += fmt::format(".{} = {:#x}", leaf.path, bits);
      }
      done += "; ";
    });
  }
  return done;
}

}  // namespace rwd::test
