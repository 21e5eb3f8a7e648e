// Counts and sums over all numbers up to x, in about x^(2/3) steps, on a card or on CPU threads.
//
//   euler::primepi(1'000'000'000'000)   // 37607912018
//
// Each answer is computed twice from different terms, and audited by independent code. If the two
// differ, Disagreement is thrown. An argument past the domain throws BadInput, and a device that
// cannot serve CannotRun. Ten times x takes four to five times as long, and three times the memory;
// docs/reference/performance.md has measured times.
#pragma once

#include "euler/host/errors.hpp"
#include "euler/runner/options.hpp"

namespace euler {

struct SumOptions {
  DeviceChoice device{};            // by default the card, or the CPU if there is none
  Verify verify = Verify::sampled;  // `off` takes half the time
  Saving saving{};                  // by default, no checkpoint
  Observer observer{};              // hears of notes and progress
};

// How many primes p <= x there are. Domain: any x. Memory: about sqrt(x) / 6 bytes.
u64 primepi(u64 x, const SumOptions& options = {});

// The n-th prime: prime(1) is 2. Domain: 1 <= n <= 4e17. It costs what primepi of the answer does.
u64 prime(u64 n, const SumOptions& options = {});

// The sum of the primes p <= x. Domain: any x. It takes half as long again as primepi.
u128 primesum(u64 x, const SumOptions& options = {});

// phi(1) + ... + phi(x). Domain: any x. It takes some fifty times as long as primepi.
// Memory: up to 1 GB.
u128 totientsum(u64 x, const SumOptions& options = {});

// Mertens' function mu(1) + ... + mu(x), with the domain and cost of totientsum.
i64 mertens(u64 x, const SumOptions& options = {});

// Any of the five by its name, also past 2^64. Domain: up to 1e23 for primepi, 1e21 for prime, 5e20
// for primesum, and 1e22 for the other two.
BigInt compute(const std::string& name, const BigInt& argument, const SumOptions& options = {});

}  // namespace euler
