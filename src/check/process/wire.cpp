#include "check/process/wire.h"

namespace rwd {
namespace {

std::vector<WireFact> to_wire(const Facts& facts) {
  std::vector<WireFact> wire;
  for (const Fact& fact : facts) wire.push_back({fact.key, fact.value, fact.is_text});
  return wire;
}

Facts from_wire(const std::vector<WireFact>& wire) {
  Facts facts;
  for (const WireFact& fact : wire) facts.emplace_back(fact.key, fact.value).is_text = fact.is_text;
  return facts;
}

}  // namespace

WireMessage to_message(const Report& report) {
  WireMessage message{.facts = to_wire(report.facts)};
  if (const std::optional<Error>& error = report.failure) {
    message.error = {static_cast<std::uint8_t>(error->reason), error->message,
                     to_wire(error->facts)};
  }
  return message;
}

Report report_in(const WireMessage& message) {
  Report report = from_wire(message.facts);
  if (const std::optional<WireError>& error = message.error) {
    report.failure = {static_cast<Reason>(error->reason), error->message, from_wire(error->facts)};
  }
  return report;
}

}  // namespace rwd
