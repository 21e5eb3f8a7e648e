#include <random>

#include "euler/primes.hpp"
#include "euler/primes/functions.hpp"
#include "euler/runner/checkpoint/saver.hpp"
#include "euler/runner/route.hpp"

namespace euler {
namespace {

BigInt checked_value(const char* name, u64 argument, const SumOptions& options) {
  const Problem& function = find_prime_function(name);
  const RunOptions wanted{.limit = argument,
                          .verify = options.verify,
                          .seed = std::random_device()(),
                          .saving = options.saving};
  const Scope refuses_early(function, wanted);
  const std::shared_ptr<void> prepared = prepare_audits(function, wanted, options.device.threads);
  Machine machine(options.device, options.observer);
  const RunReport report = run(function, wanted, machine, options.observer);
  if (options.saving.kind == Saving::Kind::automatic && report.saved_in)
    discard_automatic_checkpoint(*report.saved_in);
  return report.state.result.total;
}

}  // namespace

u64 primepi(u64 x, const SumOptions& options) {
  return to_u64(checked_value("primepi", x, options));
}
u64 prime(u64 n, const SumOptions& options) { return to_u64(checked_value("prime", n, options)); }
u128 primesum(u64 x, const SumOptions& options) {
  return to_u128(checked_value("primesum", x, options));
}
u128 totientsum(u64 x, const SumOptions& options) {
  return to_u128(checked_value("totientsum", x, options));
}
i64 mertens(u64 x, const SumOptions& options) {
  return static_cast<i64>(checked_value("mertens", x, options).low_bits());
}

}  // namespace euler
