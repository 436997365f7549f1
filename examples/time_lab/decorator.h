#pragma once

#include <rwd/rwd.h>

namespace time_lab {

/// A binding that passes every call on to another, which must outlive it.
///
/// The decorators here do their own work first, so an inner binding that throws cannot make them
/// lose count. They learn of ticks through `joined`, so they need a timeline with history on.
class Decorator : public rwd::Binding {
 public:
  rwd::Result<> check(rwd::Showing why, const rwd::View& view) override {
    return inner_->check(why, view);
  }
  rwd::Result<> show(rwd::Showing why, const rwd::View& view) override {
    return inner_->show(why, view);
  }
  void joined(const rwd::Commit& commit, const rwd::View& view) override {
    inner_->joined(commit, view);
  }
  void left(const rwd::Commit& commit) override { inner_->left(commit); }
  void heard(const rwd::Event& event) override { inner_->heard(event); }

 protected:
  explicit Decorator(rwd::Binding* inner) : inner_(inner) {}

 private:
  rwd::Binding* inner_;
};

}  // namespace time_lab
