#include <random>

#include "euler/primes.hpp"
#include "euler/primes/functions.hpp"
#include "euler/runner/checkpoint/saver.hpp"
#include "euler/runner/route.hpp"

namespace euler {
BigInt compute(const std::string& name, const BigInt& argument, const SumOptions& options) {
  const auto [function, limit] = prime_function_at(name, argument);
  const RunOptions wanted{.limit = limit,
                          .verify = options.verify,
                          .seed = std::random_device()(),
                          .saving = options.saving};
  const Scope refuses_early(function, wanted);
  const std::shared_ptr<void> prepared = prepare_audits(function, wanted, options.device.threads);
  const Task task{&function, wanted};
  Machine machine(choice_for({&task, 1}, options.device), options.observer);
  const RunReport report = run(function, wanted, machine, options.observer);
  if (options.saving.kind == Saving::Kind::automatic && report.saved_in)
    discard_automatic_checkpoint(*report.saved_in);
  return report.state.result.total;
}

u64 primepi(u64 x, const SumOptions& options) { return to_u64(compute("primepi", x, options)); }
u64 prime(u64 n, const SumOptions& options) {
  if (n > find_prime_function("prime").limit.most)
    throw BadInput("prime(n) needs n <= 4e17, so that it fits 64 bits; compute() takes more");
  return to_u64(compute("prime", n, options));
}
u128 primesum(u64 x, const SumOptions& options) { return to_u128(compute("primesum", x, options)); }
u128 totientsum(u64 x, const SumOptions& options) {
  return to_u128(compute("totientsum", x, options));
}
i64 mertens(u64 x, const SumOptions& options) {
  return static_cast<i64>(compute("mertens", x, options).low_bits());
}

}  // namespace euler
