// Compares the chains of one arithmetic with the true ones.
#pragma once

#include "euler/pitfalls/lesson.hpp"
#include "euler/pitfalls/lessons/chains.hpp"

namespace euler::pitfalls {

struct Survey {
  u64 answer = 0;  // the start with the most steps
  u64 wrong = 0;
  u64 endless = 0;      // those of the wrong chains that were cut off
  u64 first_wrong = 0;  // 0 if there is none
  u64 its_steps = 0;
  u64 its_true_steps = 0;
  double kernel_seconds = 0;
};

// Has the reference walk the starts once, for any number of surveys.
class Surveyor {
 public:
  Surveyor(const Lab& lab, Range starts);

  Survey survey(const Arithmetic& arithmetic) const;

  // Throws Disagreement if any chain is wrong.
  Survey survey_fixed(const Arithmetic& arithmetic = in_u64) const;

 private:
  const Lab* lab_;
  Range starts_;
  std::vector<u32> true_steps_;
};

// One chain in both arithmetics, and the first step at which they differ.
struct Parting {
  std::vector<u128> exact;
  std::vector<long double> faulty;
  std::size_t step = 0;
};

// Domain: the arithmetic gets this chain wrong.
Parting find_parting(Device& device, const Arithmetic& arithmetic, u64 start);

}  // namespace euler::pitfalls
