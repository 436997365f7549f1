#include "scenario/dump/shapes.h"

#include "base/text.h"

namespace rwd::dump {

Result<> ShapeReader::run(const Statement& statement) {
  const auto& [form, numbers, text] = statement;
  if (form == "b2CircleShape shape" || form == "b2EdgeShape shape" ||
      form == "b2PolygonShape shape" || form == "b2ChainShape shape") {
    shape_ = Shape{{source_, split(form, ' ')[0]}};
    return {};
  }
  if (form == "b2Vec2 vs[#]") {
    points_.clear();
    return {};
  }
  const auto count = static_cast<double>(points_.size());
  if (form == "vs[#].Set(#,#)") {
    if (numbers[0] != count) {
      return source_.locate(
          text,
          fail(Reason::BadInput, "vs[{}] should come here. Lines are missing or out of order.",
               points_.size()));
    }
    points_.push_back(point_in(std::span(numbers).subspan(1)));
    return {};
  }
  if (!form.starts_with("shape.")) return source_.foreign(text);
  if (!shape_) return source_.undeclared(text);
  const std::string& type = shape_->members.type();
  const bool takes_points = (type == "b2PolygonShape" && form == "shape.Set(vs,#)") ||
                            (type == "b2ChainShape" && form == "shape.CreateChain(vs,#)");
  if (!takes_points) return shape_->members.assign(statement);
  if (numbers[0] != count) {
    return source_.locate(
        text,
        fail(Reason::BadInput, "the shape takes {} vertices, but {} are set. Make the two agree.",
             numbers[0], points_.size()));
  }
  shape_->vertices = std::exchange(points_, {});
  return {};
}

Result<Shape> ShapeReader::use_up(const Statement& call) {
  if (!shape_) return source_.undeclared(call.text);
  return *std::exchange(shape_, std::nullopt);
}

}  // namespace rwd::dump
