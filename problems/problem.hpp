// What every problem's file includes.
//
// A file has four parts: the argument, which `euler explain` prints; the definition, which plain
// runs on every candidate; the tuned method; and last, the audit and the registration.
#pragma once

#include "euler/engines/kernel_tally.hpp"
#include "euler/engines/plain/definition.hpp"
#include "euler/engines/plain/plain_solver.hpp"
#include "euler/gpu/list.hpp"
#include "euler/gpu/team.hpp"
#include "euler/model/auditor.hpp"
#include "euler/model/registry.hpp"

namespace euler {

// A base for a method whose part costs as much as the whole, so that it gets a single slice.
struct Unsliced {};

// A method whose work comes in clumps has this member of Solver.
template <class Own>
concept HasMostSlice = requires(const Own& method) { method.most_slice(u64{}); };

// Checks a slice that the method has solved, with the evidence that it left in the tally.
template <class Own>
using Audit = void (*)(Auditor&, Own&, const Slice&, const Tally&);

// The class Own is made from (Device&, u64 limit), and has the member Tally search(const Slice&).
template <class Own>
Sliced tuned(Audit<Own> audit = nullptr) {
  struct Tuned : Solver {
    Tuned(Device& device, u64 limit, Audit<Own> own) : method(device, limit), own_audit(own) {}

    Tally search(const Slice& slice) override { return method.search(slice); }
    u64 least_slice(u64 /*begin*/) const override {
      return std::is_base_of_v<Unsliced, Own> ? max_u64 : 1;
    }
    u64 most_slice(u64 begin) const override {
      if constexpr (HasMostSlice<Own>) {
        return method.most_slice(begin);
      } else {
        return max_u64;
      }
    }
    void audit(Auditor& auditor, const Slice& slice, const Tally& tally) override {
      own_audit == nullptr ? Solver::audit(auditor, slice, tally)
                           : own_audit(auditor, method, slice, tally);
    }

    Own method;
    Audit<Own> own_audit;
  };
  return {
      [audit](Device& device, u64 limit) { return std::make_unique<Tuned>(device, limit, audit); }};
}

// For a definition whose candidates are 1 <= n <= limit.
struct UpToLimit {
  static auto candidates(const BigInt& limit) { return over::naturals(1, limit + 1); }
};

}  // namespace euler
