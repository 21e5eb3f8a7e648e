#include "euler/primes/part_solver.hpp"

#include <future>
#include <mutex>
#include <thread>

#include "euler/common/roots.hpp"
#include "euler/cpu_ref/sums/terms.hpp"
#include "euler/gpu/card.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/model/auditor.hpp"

namespace euler {
namespace {

using Extent = cpu_ref::PrimeTable::Extent;

// A table that other threads are making.
class ComingTable {
 public:
  // One core is left to start the card and to launch its kernels.
  ComingTable(Extent extent, int threads) : extent_(extent) {
    std::packaged_task make([=](const std::stop_token& stop) {
      return cpu_ref::PrimeTable(extent, max(threads - 1, 1), stop);
    });
    table_ = make.get_future();
    maker_ = std::jthread(std::move(make));
  }

  bool covers(Extent wanted) const {
    return wanted.by_value == extent_.by_value && wanted.last_prime <= extent_.last_prime &&
           wanted.last_factored <= extent_.last_factored;
  }

  const cpu_ref::PrimeTable& get() const {
    while (table_.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
      stop_if_interrupted();
    return table_.get();
  }

 private:
  Extent extent_;
  std::shared_future<cpu_ref::PrimeTable> table_;
  std::jthread maker_;
};

std::shared_ptr<ComingTable> table_for(const SumPlan& plan, int threads) {
  if (!plan.is_of_primes()) return nullptr;
  static std::mutex mutex;
  static std::weak_ptr<ComingTable> latest;
  const std::scoped_lock lock(mutex);
  Extent extent{plan.summand == Summand::prime_value, max(isqrt_104_bits(plan.x), plan.z), plan.z};
  std::shared_ptr<ComingTable> table = latest.lock();
  if (table && table->covers(extent)) return table;
  extent.last_prime += 1 << 12;  // the second count for the n-th prime may lie a little higher
  if (extent.bytes() > 1 << 24)
    Device::cpu(1)->require_memory(extent.bytes(), text("the reference's table for ", plan.x));
  latest = table = std::make_shared<ComingTable>(extent, threads);
  return table;
}

class PartSolver : public Solver {
 public:
  PartSolver(Device& device, SumPlan plan)
      : device_(&device), plan_(std::move(plan)), engine_(start_sum(device, plan_)) {}

  // Every slice passes over the cofactors, and so does its audit. A card's slice takes it about a
  // second, in which the reference does its part.
  u64 least_slice(u64 /*begin*/) const override {
    return device_->is_gpu() ? u64{1'000'000} * device_->card().info().multiprocessors
                             : plan_.z / 128 + 1;
  }

  // The reference starts on a sample as soon as it is drawn, while the device goes on.
  Tally search(const Slice& slice) override {
    SumEvidence evidence;
    expected_.clear();
    if (slice.audited && !table_) table_ = table_for(plan_, device_->threads());
    if (slice.audited && !are_tables_certified_) {
      expected_tables_ = meanwhile(
          [this] { return table_ ? primes().digest_of_tables() : factors().digest_of_tables(); });
      evidence.digest_of_tables = engine_->digest_of_tables();
    }
    Sampler sampler{scramble(slice.watched.begin)};
    u128 sum = 0;
    for (const Piece& piece : plan_.pieces(slice.range)) {
      sum += engine_->add_up(piece, sampler);
      while (slice.audited && expected_.size() < sampler.samples.size())
        expected_.push_back(meanwhile(
            [this, sample = sampler.samples[expected_.size()]] { return recomputed(sample); }));
    }
    Tally tally = Tally::uncounted({.total = plan_.unwrapped(sum)}, slice.range);
    evidence.samples = std::move(sampler.samples);
    tally.evidence.details = std::move(evidence);
    return tally;
  }

  void audit(Auditor& auditor, const Slice& /*slice*/, const Tally& tally) override {
    const auto& evidence = std::any_cast<const SumEvidence&>(tally.evidence.details);
    if (evidence.digest_of_tables) {
      require(evidence.digest_of_tables == expected_tables_.get(), "the solver's tables for ",
              plan_.text(), " differ from the reference's");
      auditor.record("numbers whose entries in the tables the reference certified",
                     plan_.is_of_primes() ? max(isqrt_104_bits(plan_.x), plan_.y) : plan_.y);
      are_tables_certified_ = true;
    }
    for (std::size_t i = 0; i < expected_.size(); ++i) {
      const Sample& sample = evidence.samples.at(i);
      const auto [what, expected] = expected_[i].get();
      require(sample.digest == expected.digest,
              "the solver and the reference differ on the sieve behind ", what);
      const i128 ours = plan_.unwrapped(sample.share);
      const i128 theirs = plan_.unwrapped(expected.share);
      require(ours == theirs, "for ", what, " at x = ", plan_.x, " the solver has ", ours,
              " and the reference ", theirs);
    }
    auditor.record("groups of terms from the real launches, recomputed by the reference",
                   expected_.size());
    auditor.record("slices of the sum audited", 1);
  }

 private:
  template <class Work>
  std::future<std::invoke_result_t<Work>> meanwhile(Work work) const {
    return std::async(device_->threads() > 1 ? std::launch::async : std::launch::deferred, work);
  }

  int helpers() const { return max(device_->threads() - 1, 1); }
  cpu_ref::PrimeTerms primes() const {
    return {plan_.x, plan_.y, plan_.z, &table_->get(), helpers(), plan_.tag};
  }
  cpu_ref::FactorTerms factors() const {
    return {plan_.summand == Summand::totient, plan_.x, plan_.y, plan_.turns_late, helpers()};
  }

  std::pair<std::string, cpu_ref::Terms> recomputed(const Sample& sample) const {
    const Range numbers = sample.numbers;
    const u64 row = sample.row;
    switch (sample.of) {
      case Sample::Of::ordinary_leaves:
        return {text("the ordinary leaves of ", numbers), {primes().ordinary_leaves(numbers)}};
      case Sample::Of::easy_leaves:
        return {text("the easy leaves of ", row, " and the ends of ", numbers),
                {primes().easy_leaves(row, numbers)}};
      case Sample::Of::hard_leaves:
        return {text("the hard leaves in ", numbers), primes().hard_leaves(numbers, row)};
      case Sample::Of::semiprimes:
        return {text("the semiprimes of ", numbers), {primes().semiprimes(numbers)}};
      case Sample::Of::whole_rows:
        return {text("the whole rows ", numbers), {factors().whole_rows(numbers)}};
      case Sample::Of::small_divisors:
        return {text("the small divisors of row ", row, " in ", numbers),
                factors().small_divisors(row, numbers, sample.before)};
      case Sample::Of::large_divisors: break;
    }
    return {text("the large divisors of row ", row, " in ", numbers),
            factors().large_divisors(row, numbers)};
  }

  Device* device_;
  SumPlan plan_;
  std::unique_ptr<SumEngine> engine_;
  std::shared_ptr<ComingTable> table_;
  bool are_tables_certified_ = false;

  // Last, so that their threads end before the rest goes.
  std::future<u64> expected_tables_;
  std::vector<std::future<std::pair<std::string, cpu_ref::Terms>>> expected_;
};

}  // namespace

SolverFactory part_solver(const SumPlan& plan) {
  return
      [plan](Device& device, u64 /*limit*/) { return std::make_unique<PartSolver>(device, plan); };
}

u128 tags_of_leaves(const SumPlan& plan, int threads) {
  if (plan.tag == 0) return 0;
  const std::shared_ptr<ComingTable> table = table_for(plan, threads);
  return cpu_ref::PrimeTerms{plan.x, plan.y, plan.z, &table->get(), max(threads - 1, 1), plan.tag}
      .tags_of_leaves();
}

std::shared_ptr<void> prepare_reference(const SumPlan& plan, int threads) {
  return table_for(plan, threads);
}

}  // namespace euler
