// Whether vectors pay: the tuned Collatz search on all CPU threads, with each width that they have.
//
//   collatz_vectors [LIMIT]
#include <iostream>

#include "euler/host/parse_number.hpp"
#include "euler/model/registry.hpp"
#include "euler/problems/p014/record_search.hpp"
#include "euler/runner/run.hpp"

int main(int argc, char** argv) {
  using namespace euler;
  try {
    const u64 limit = parse_number(argc > 1 ? argv[1] : "1e11", "the limit");
    Machine machine({.kind = DeviceChoice::Kind::cpu}, {});
    for (const auto& width : {std::pair{collatz::Vectors::none, "scalar   "},
                              {collatz::Vectors::avx2, "AVX2     "},
                              {collatz::Vectors::avx512, "AVX-512  "}}) {
      if (width.first > collatz::widest_vectors()) break;
      Problem problem = find_problem("14");
      std::get<Sliced>(problem.tuned).solver = [&](Device& device, u64 /*limit*/) {
        return std::make_unique<collatz::RecordSearch>(device, problem.compiled,
                                                       collatz::Tuning{.vectors = width.first});
      };
      const RunReport report = run(problem, {.limit = limit, .verify = Verify::sampled}, machine);
      std::cout << width.second << report.timings.solver.seconds << " s on " << report.threads
                << " threads, answer " << report.answer.text.value_or("none") << "\n";
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << "\n";
    return 1;
  }
}
