#include "euler/cpu_ref/p007.hpp"

#include "euler/cpu_ref/p010.hpp"

namespace euler::cpu_ref {
namespace {

class PrimeGaps : public Solver {
 public:
  explicit PrimeGaps(int threads)
      : primes_(make_reference_solver(prime_outcomes, Keep::all_hits, max_u64, threads)) {}

  bool sliceable() const override { return false; }

  Tally search(const Slice& slice) override {
    Tally tally;
    Digest digest;
    u64 sum = 0;
    u64 k = 0;
    u64 previous = 0;
    for (Range rest{1, max_u64}; k + 1 < slice.range.end;) {
      const Range window = rest.take(std::clamp<u64>(rest.begin, 1 << 10, 1 << 24));
      for (const Hit& prime : primes_->search({.range = window}).result.hits) {
        const u64 gap = prime.candidate - previous;
        previous = prime.candidate;
        if (!slice.range.contains(++k)) continue;
        ++tally.visited;
        sum += gap;
        digest = digest + Digest::of(k, gap);
      }
    }
    tally.result.total = sum;
    if (slice.watched == slice.range) tally.digest = digest;
    return tally;
  }

 private:
  std::unique_ptr<Solver> primes_;
};

}  // namespace

std::unique_ptr<Solver> prime_gap_solver(u64 /*limit*/, int threads) {
  return std::make_unique<PrimeGaps>(threads);
}

}  // namespace euler::cpu_ref
