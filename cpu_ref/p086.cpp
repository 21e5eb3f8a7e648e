#include "euler/cpu_ref/p086.hpp"

#include <array>
#include <mutex>

#include "euler/host/interrupt.hpp"
#include "euler/host/threads.hpp"
#include "euler/model/auditor.hpp"

namespace euler::cpu_ref {
namespace {

struct Triple {
  i64 a;
  i64 b;
  i64 c;

  // In Berggren's tree, which holds each primitive triple once. Both legs grow on the way down.
  std::array<Triple, 3> children() const {
    const auto child = [this](i64 x, i64 y) {
      return Triple{x + 2 * y + 2 * c, 2 * x + y + 2 * c, 2 * x + 2 * y + 3 * c};
    };
    return {child(a, b), child(-a, b), child(a, -b)};
  }
};

// How many cuboids have a longest side up to `most`, and how many have just that one.
struct Cuboids {
  i64 most;
  i128 all = 0;
  i128 largest = 0;
  u64 triples = 0;

  // The multiple t has the longest side t p, and the middle one from t q / 2 to below t q, and to
  // t p at most. Over the odd t, and over the even t, those counts are in arithmetic progression.
  void add_multiples(i64 p, i64 q) {
    if (p > most || q > 2 * p) return;
    const auto middles = [&](i64 t) { return min(t * q - 1, t * p) - (t * q + 1) / 2 + 1; };
    const i64 last = most / p;
    for (const i64 top : {last, last - 1}) {
      if (top > 0) all += i128{middles(2 - top % 2) + middles(top)} * ((top + 1) / 2) / 2;
    }
    if (last * p == most) largest += middles(last);
  }

  // Takes the last triple off the list, and puts on those of its children that may still count.
  void visit_last(std::vector<Triple>& waiting) {
    const Triple triple = waiting.back();
    waiting.pop_back();
    add_multiples(triple.a, triple.b);
    add_multiples(triple.b, triple.a);
    if (++triples % 4096 == 0) stop_if_interrupted();
    for (const Triple& child : triple.children()) {
      if (min(child.a, child.b) <= most && max(child.a, child.b) <= 2 * most)
        waiting.push_back(child);
    }
  }
};

Cuboids count_cuboids(i64 most, int threads) {
  // The top of the tree is done first, to leave many branches for the threads.
  Cuboids total{most};
  std::vector<Triple> branches;
  for (std::vector<Triple> top{{3, 4, 5}}; !top.empty();) {
    if (top.back().c < 100'000) {
      total.visit_last(top);
    } else {
      branches.push_back(top.back());
      top.pop_back();
    }
  }
  std::mutex mutex;
  parallel_for(threads, branches.size(), [&](u64 i) {
    Cuboids part{most};
    for (std::vector<Triple> waiting{branches[i]}; !waiting.empty();) part.visit_last(waiting);
    const std::scoped_lock lock(mutex);
    total = {most, total.all + part.all, total.largest + part.largest,
             total.triples + part.triples};
  });
  return total;
}

}  // namespace

// Of the three ways to unfold, the shortest lays the two shorter sides end to end.
BigInt whole_path_cuboids(u64 longest) {
  u64 cuboids = 0;
  u64 path = longest;
  for (u64 both = 2; both <= 2 * longest; ++both) {
    const u64 square = longest * longest + both * both;
    while (path * path < square) ++path;
    if (path * path != square) continue;
    for (u64 shortest = 1; 2 * shortest <= both; ++shortest)
      cuboids += both - shortest <= longest ? 1 : 0;
  }
  return cuboids;
}

void audit_cuboids(int threads, u64 limit, const BigInt& side, Coverage& coverage) {
  require(side >= 1 && side >> 40 == 0, "the reference knows no side such as ", side);
  const Cuboids cuboids = count_cuboids(static_cast<i64>(to_u64(side)), threads);
  require(cuboids.all > limit, "the reference finds only ", BigInt(cuboids.all), " cuboids up to ",
          side);
  require(cuboids.all - cuboids.largest <= limit, "the reference finds that ", side - 1,
          " has enough cuboids too");
  coverage["triples from which the reference counted the cuboids again"] += cuboids.triples;
}

}  // namespace euler::cpu_ref
