#include "euler/model/function.hpp"

#include "euler/common/fault.hpp"

namespace euler {

QuickReference Function::quick_reference() const {
  return [this](std::span<const Candidate> candidates, const std::atomic<bool>& stop) {
    std::vector<std::optional<Recomputation>> all(candidates.size());
    for (std::size_t i = 0; i < candidates.size() && !stop; ++i) {
      try {
        all[i] = {second_opinion(candidates[i]), trace(candidates[i])};
      } catch (const ArithmeticFault&) {
        continue;  // the search will come to it
      }
    }
    return all;
  };
}

}  // namespace euler
