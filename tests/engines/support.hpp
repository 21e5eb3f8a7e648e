// What the tests of the plain engine share.
#pragma once

#include "euler/engines/plain/fold_job.hpp"
#include "euler/runner/run.hpp"
#include "euler/tests/engines/searches.hpp"
#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {

inline RunOptions asking(Case which, u64 limit, Verify verify = Verify::full) {
  return {.limit = limit, .verify = verify, .settings = {{"case", static_cast<u8>(which)}}};
}

inline RunReport run_case(Case which, const Search& search, u64 limit,
                          Verify verify = Verify::full) {
  return run(small_functions(search), asking(which, limit, verify), machine());
}

// The problem over other candidates, of the same kind of cursor.
inline Problem searching_over(const Domain& domain, Problem problem) {
  problem.compiled.candidates = [domain](const Question& /*question*/) { return domain; };
  return problem;
}

// Plants a fault in the real launches: `launch` runs in place of each, and is given the real one.
using FaultyLaunch = std::function<void(Device&, Pass, FoldJob, const Function& real)>;

inline Problem with_faulty_launches(Problem problem, const FaultyLaunch& launch) {
  struct Faulty : Function {
    Device* device = nullptr;
    std::shared_ptr<const Function> real;
    FaultyLaunch launch;

    void fold(Pass pass, const FoldJob& job) const override { launch(*device, pass, job, *real); }
    Outcome exact(const Candidate& candidate) const override { return real->exact(candidate); }
    Tuning tuning() const override { return real->tuning(); }
    bool has_trace() const override { return real->has_trace(); }
    u64 trace(const Candidate& candidate) const override { return real->trace(candidate); }
  };
  problem.compiled.function = [make = problem.compiled.function, launch](Device& device,
                                                                         const Question& question) {
    const auto faulty = std::make_shared<Faulty>();
    faulty->device = &device;
    faulty->real = make(device, question);
    faulty->launch = launch;
    return faulty;
  };
  return problem;
}

// Applies `change` to each of `count` items in device memory.
template <class T, class Change>
void alter(Device& device, const T* items, u64 count, const Change& change) {
  std::vector<T> copy(count);
  device.copy(copy.data(), items, count * sizeof(T));
  for (u64 i = 0; i < count; ++i) change(i, copy[i]);
  device.copy(const_cast<T*>(items), copy.data(), count * sizeof(T));
}

}  // namespace euler::test
