// A fault for each check of the Collatz audit. Most leave the records as they are.
#include "euler/problems/p014/record_search.hpp"
#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {
namespace {

using collatz::Account;

constexpr u64 limit = 3'000'000;

const Problem& problem() { return find_problem("14"); }

// What the audit says when the accounts of the larger segments have been spoilt.
std::string objection_to(const std::function<void(Account&)>& spoil) {
  const Problem faulty = with_planted_fault(problem(), [&](const Slice& /*slice*/, Tally& tally) {
    for (Account& account : std::any_cast<std::vector<Account>&>(tally.evidence.details)) {
      if (account.segment.range.size() > 100'000) spoil(account);
    }
  });
  return disagreement(faulty, limit, Verify::sampled);
}

Problem with_cut_off(decltype(collatz::Tuning::cut_off) make) {
  Problem changed = problem();
  solver_in(changed) = [make](Device& on, u64 /*limit*/) {
    return std::make_unique<collatz::RecordSearch>(on, problem().compiled,
                                                   collatz::Tuning{.cut_off = make});
  };
  return changed;
}

// It rises one application too soon, once, at the first chance from `From` on.
template <u32 From>
collatz::CutOff eager_once(const collatz::Known& known, u64 bar, u64 largest_start) {
  collatz::CutOff cut_off = collatz::make_cut_off(known, bar, largest_start);
  std::vector<u32>& fewest = cut_off.fewest_odd_steps;
  for (u32 j = From; j < cut_off.horizon(); ++j) {
    if (fewest[j - 1] == fewest[j] && fewest[j] < fewest[j + 1]) {
      ++fewest[j];
      break;
    }
  }
  return cut_off;
}

// Right at the true bar, where it is certified, and far too eager at the needles' lower one.
collatz::CutOff eager_at_low_bars(const collatz::Known& known, u64 bar, u64 largest_start) {
  const u64 true_bar = known.records.empty() ? 0 : to_u64(known.records.back().score);
  return collatz::make_cut_off(known, std::max(bar, true_bar), largest_start);
}

}  // namespace

TEST_CASE("Collatz audit: one eager entry of the cut-off") {
  for (const auto make : {eager_once<10>, eager_once<50>, eager_once<200>})
    CHECK_CONTAINS(disagreement(with_cut_off(make), limit, Verify::sampled), "drops chains with");
  CHECK_CONTAINS(
      objection_to([](Account& account) { account.segment.cut_off.fewest_odd_steps[9] = 99; }),
      "does not rise from 0");
  CHECK_CONTAINS(objection_to([](Account& account) { account.segment.cut_off.floor = 2; }),
                 "too low a floor");
  CHECK_CONTAINS(objection_to([](Account& account) { account.segment.cut_off.floor = 4096; }),
                 "drops chains with");
}

TEST_CASE("Collatz audit: one residue that is dropped without a reason") {
  CHECK_CONTAINS(objection_to([](Account& account) { account.segment.stems.pop_back(); }),
                 "but no rule allows that");
}

TEST_CASE("Collatz audit: one wrong entry in the walk's tables") {
  for (const u32 bit : {2, 12})
    CHECK_CONTAINS(
        objection_to([=](Account& account) { account.tables.look_ups[1234] ^= 1U << bit; }),
        "look-up for the bits 1234");
  CHECK_CONTAINS(
      objection_to([](Account& account) { account.tables.look_ups[77] -= collatz::height_unit; }),
      "look-up for the bits 77");
  CHECK_CONTAINS(objection_to([](Account& account) { ++account.tables.powers_of_3[11]; }),
                 "a wrong 3^11");
  CHECK_CONTAINS(objection_to([](Account& account) { ++account.tables.floors[10]; }),
                 "is above the cut-off");
}

TEST_CASE("Collatz audit: a wheel that differs") {
  CHECK_CONTAINS(objection_to([](Account& account) { ++account.wheel_hash; }), "the wheels for");
}

TEST_CASE("Collatz audit: a real launch that loses a suspect, or a start of a class") {
  CHECK_CONTAINS(objection_to([](Account& account) {
                   std::vector<u64>& suspects = account.sifted.suspects;
                   suspects.erase(std::ranges::find(suspects, 3));
                 }),
                 "a chain that cannot be cut off");
  CHECK_CONTAINS(
      objection_to([](Account& account) { --account.sifted.watched.back().live.end_spoke; }),
      "starts that no rule drops");
  CHECK_CONTAINS(objection_to([](Account& account) {
                   for (auto& watched : account.sifted.watched) ++watched.live.value.high;
                 }),
                 "a wrong chain for the start");
}

TEST_CASE("Collatz audit: a real launch whose glances drop too much") {
  CHECK_CONTAINS(objection_to([](Account& account) {
                   std::erase_if(account.sifted.suspects,
                                 [](u64 suspect) { return suspect >= collatz::canary_count; });
                 }),
                 "though no rule does so early");
}

TEST_CASE("Collatz audit: a record that the host drops, among the suspects or the small starts") {
  for (const u64 record : {u64{27}, u64{2'298'025}, u64{1'723'519}}) {
    const Problem faulty = with_planted_fault(problem(), [=](const Slice& /*slice*/, Tally& tally) {
      std::erase_if(tally.result.hits, [=](const Hit& hit) { return hit.candidate == record; });
    });
    CHECK_CONTAINS(disagreement(faulty, limit, Verify::sampled),
                   "the first wrong candidate is " + std::to_string(record));
  }
}

TEST_CASE("Collatz audit: a batch that the CPU cannot replay") {
  CHECK_CONTAINS(objection_to([](Account& account) { ++account.sample.effort.look_ups; }),
                 "its replay on the CPU");
}

TEST_CASE("Collatz audit: needles that the kernels miss") {
  CHECK_CONTAINS(disagreement(with_cut_off(eager_at_low_bars), limit, Verify::sampled),
                 "it is above a bar of");
}

}  // namespace euler::test
