#include "euler/runner/options.hpp"

#include "euler/host/text.hpp"

namespace euler {

std::string DeviceChoice::name() const {
  return kind == Kind::cpu ? "the CPU" : "GPU " + std::to_string(ordinal);
}

const char* to_string(Algorithm algorithm) {
  return algorithm == Algorithm::tuned ? "tuned" : "plain";
}

const char* to_string(Verify level) {
  switch (level) {
    case Verify::automatic: return "auto";
    case Verify::full: return "full";
    case Verify::sampled: return "sampled";
    case Verify::off: break;
  }
  return "off";
}

const char* to_string(Keep keep) {
  constexpr Array<const char*, 9> names{"maximum",   "minimum",  "records", "sum",   "count",
                                        "first_hit", "all_hits", "least",   "values"};
  return names[static_cast<u8>(keep)];
}

std::string settings_text(const Settings& settings) {
  std::string all;
  for (const auto& [name, value] : settings) all += text(all.empty() ? "" : " ", name, "=", value);
  return all;
}

}  // namespace euler
