#include "euler/engines/plain/factor_planner.hpp"

#include <algorithm>

#include "euler/common/roots.hpp"

namespace euler {
namespace {

// How many numbers a sieve does in the time of one factoring.
constexpr double sieved_per_factoring = 64;

}  // namespace

FactorPlanner::FactorPlanner(Device& device, const Domain& domain,
                             const std::vector<Polynomial>& /*factored*/, bool /*can_ask*/)
    : device_(&device),
      domain_(domain),
      most_numbers_(fitting_window(device, sizeof(FactorCell) + function_tables * sizeof(u64),
                                   u64{1} << 25, u64{1} << 19)),
      factor_table_(device),
      function_tables_(device) {}

bool FactorPlanner::wants_any() const {
  return wants_factors_ || std::ranges::count(wants_values_, true) > 0;
}

u64 FactorPlanner::largest_batch() const {
  if (!wants_any() || !domain_.is_of_numbers()) return max_u64;
  return max<u64>(most_numbers_ / low_half(domain_.axes[0].step), 1);
}

void FactorPlanner::prepare(Range /*ranks*/, Windows& windows) {
  nearby_ = windows.nearby;
  // Every prime up to the root has to be asked, which a few numbers would not repay.
  const Range factorable = nearby_.intersect({1, factor_window_end});
  if (factorable.empty() || factorable.size() < isqrt(factorable.end) / 4096) return;
  if (wants_factors_) windows.factors = factor_table_.sieve(factorable);
  for (u32 table = 0; table < function_tables && factorable.end <= factor_sieve_end; ++table) {
    if (wants_values_[table]) windows.functions[table] = function_tables_.sieve(table, factorable);
  }
}

void FactorPlanner::learn(const Misses& misses, double weight) {
  const auto repays = [&](u64 missed) {
    return missed > 0 && static_cast<double>(missed) * weight * sieved_per_factoring >=
                             static_cast<double>(nearby_.size());
  };
  // A function that is in no table goes on to factor, which its own table would spare.
  u64 other_factorings = misses.of_factors;
  for (u32 table = 0; table < function_tables && nearby_.end <= factor_sieve_end; ++table) {
    if (!repays(misses.of_values[table])) continue;
    wants_values_[table] = true;
    other_factorings -= min(other_factorings, misses.of_values[table]);
  }
  wants_factors_ |= nearby_.begin < factor_window_end && repays(other_factorings);
}

std::vector<std::string> FactorPlanner::applied() const {
  if (!wants_any()) return {};
  return {"the numbers near each candidate are factored by a sieve"};
}

}  // namespace euler
