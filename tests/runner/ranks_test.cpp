// The sharing of slices, with threads standing in for MPI's processes.

#include "euler/runner/ranks/ranks.hpp"

#include <atomic>
#include <deque>
#include <thread>

#include "euler/primes/functions.hpp"
#include "euler/runner/ranks/follower.hpp"
#include "euler/runner/ranks/launcher.hpp"
#include "euler/runner/ranks/messages.hpp"
#include "euler/runner/slice_queue.hpp"
#include "euler/tests/runner/toys.hpp"

namespace euler::test {
namespace {

struct Post {
  std::mutex mutex;
  std::map<int, std::deque<Message>> boxes;
  bool aborted = false;
};

struct Aborted {};

class ThreadRanks : public Ranks {
 public:
  ThreadRanks(Post& post, int rank, int ranks) : post_(&post), placement_{rank, ranks} {}

  const Placement& placement() const override { return placement_; }

  void send(int to, const std::string& bytes) override {
    const std::scoped_lock lock(post_->mutex);
    post_->boxes[to].push_back({placement_.rank, bytes});
  }

  std::optional<Message> try_receive() override {
    const std::scoped_lock lock(post_->mutex);
    if (post_->aborted) throw Aborted();
    auto& box = post_->boxes[placement_.rank];
    if (box.empty()) return std::nullopt;
    Message message = box.front();
    box.pop_front();
    return message;
  }

  void abort(int /*exit_code*/) override {
    const std::scoped_lock lock(post_->mutex);
    post_->aborted = true;
  }

 private:
  Post* post_;
  Placement placement_;
};

// Rank r runs problems[r].
RunReport run_on_ranks(const std::vector<Problem>& problems, const RunOptions& options,
                       const Observer& observer = {}) {
  const DeviceChoice choice{.kind = DeviceChoice::Kind::cpu, .threads = 1};
  const auto count = static_cast<int>(problems.size());
  Post post;
  std::vector<std::jthread> others;
  for (int rank = 1; rank < count; ++rank) {
    others.emplace_back([&, rank] {
      ThreadRanks ranks(post, rank, count);
      const Task task{&problems[rank], options};
      try {
        follow(ranks, {&task, 1}, choice);
      } catch (const Aborted&) {
        return;
      }
    });
  }
  ThreadRanks ranks(post, 0, count);
  try {
    Machine cpu(choice, observer);
    RunReport report = run(problems[0], options, cpu, observer, &ranks);
    dismiss(ranks);
    return report;
  } catch (...) {
    ranks.abort(1);
    throw;
  }
}

// Two ranks. Rank 0 holds its first slice until rank 1 has solved `slices`, or has thrown.
std::vector<Problem> with_slow_rank_0(Keep keep, int slices, const Tampering& on_rank_1) {
  const auto left = std::make_shared<std::atomic<int>>(slices);
  const Tampering wait = [left](const Slice& /*slice*/, Tally& /*tally*/) {
    while (*left > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  const Tampering count = [=](const Slice& slice, Tally& tally) {
    --*left;
    on_rank_1(slice, tally);
  };
  return {with_planted_fault(toy(keep), wait), with_planted_fault(toy(keep), count)};
}

}  // namespace

TEST_CASE("ranks: any number of them count each candidate once") {
  for (const Keep keep : every_keep) {
    for (const u64 limit : {u64{0}, u64{2}, u64{3}, u64{150'000}}) {
      const Result expected = toy_result(keep, limit);
      for (const auto& [count, verify] :
           {std::pair{2, Verify::full}, {3, Verify::sampled}, {5, Verify::off}}) {
        const RunReport report =
            run_on_ranks(std::vector(count, toy(keep)), {.limit = limit, .verify = verify});
        CHECK(report.state.result == expected);
        CHECK(report.options.verify == verify);
        u64 shared = 0;
        for (const RankShare& share : report.ranks) shared += share.candidates;
        CHECK(shared == report.state.frontier - 1);
        CHECK(report.visited == shared);
      }
    }
  }
}

TEST_CASE("ranks: the others are served while rank 0 is deep in a slice") {
  const RunReport report = run_on_ranks(with_slow_rank_0(Keep::sum, 4, [](const Slice&, Tally&) {}),
                                        {.limit = toy_limit, .verify = Verify::off});
  CHECK(report.ranks[1].candidates > 0);
  CHECK(report.state.result == toy_result(Keep::sum));
}

TEST_CASE("ranks: a failure on another rank keeps its type, and names the rank") {
  const auto failure = [](Verify verify, const Tampering& tamper) {
    try {
      run_on_ranks(with_slow_rank_0(Keep::sum, 1, tamper), {.limit = toy_limit, .verify = verify});
    } catch (const Error& error) {
      return std::to_string(error.exit_code()) + " " + error.what();
    }
    return std::string("nothing was thrown");
  };
  const Tampering miscount = [](const Slice& /*slice*/, Tally& tally) { ++tally.digest->hash; };
  CHECK_CONTAINS(failure(Verify::full, miscount), "1 rank 1 on ");
  CHECK_CONTAINS(failure(Verify::sampled, miscount), "1 rank 1 on ");
  CHECK_CONTAINS(failure(Verify::off, [](const Slice&, Tally& tally) { --tally.visited; }),
                 "1 rank 1 on ");
  CHECK_CONTAINS(failure(Verify::off, [](const Slice&, Tally&) { throw CannotRun("no card"); }),
                 "3 rank 1 on ");
  CHECK_CONTAINS(failure(Verify::off, [](const Slice&, Tally&) { throw Interrupted(); }),
                 "130 rank 1 on ");
}

TEST_CASE("ranks: a disagreement on another rank is remembered, even if rank 0 is stopped") {
  const TemporaryFolder folder;
  const RunOptions options{.limit = toy_limit,
                           .verify = Verify::sampled,
                           .saving = {Saving::Kind::file, folder.path() / "search.json"}};
  const auto has_failed = std::make_shared<std::atomic<bool>>(false);
  const Tampering stop = [=](const Slice& /*slice*/, Tally& /*tally*/) {
    while (!*has_failed) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    std::this_thread::sleep_for(std::chrono::seconds(1));  // for the message to arrive
    throw Interrupted();
  };
  const Tampering fail = [=](const Slice& /*slice*/, Tally& /*tally*/) {
    *has_failed = true;
    throw Disagreement("a fault");
  };
  CHECK_THROWS_AS(
      run_on_ranks({with_planted_fault(toy(), stop), with_planted_fault(toy(), fail)}, options),
      Disagreement);
  CHECK_CONTAINS(message_of<Disagreement>([&] { run_on_ranks({toy(), toy()}, options); }),
                 "disagreed: rank 1 on ");
}

TEST_CASE("ranks: one that has as many candidates, but other ones, is refused") {
  const auto from = [](u64 first) {
    Problem problem = toy();
    problem.compiled.candidates = [=](const Question&) {
      return over::range(first, first + 90, 2);
    };
    return problem;
  };
  CHECK_CONTAINS(message_of<BadInput>([&] {
                   run_on_ranks({from(1), from(2)}, {.limit = 100, .verify = Verify::off});
                 }),
                 "not those of rank 0");
}

TEST_CASE("ranks: one that runs another function is refused") {
  Problem rebuilt = toy();
  rebuilt.user = UserBuild{.fingerprint = "changed"};
  CHECK_CONTAINS(message_of<BadInput>([&] { run_on_ranks({toy(), rebuilt}, {.limit = 10}); }),
                 "not those of rank 0");
}

TEST_CASE("ranks: a method that cannot be sliced stays on rank 0") {
  std::string notes;
  const RunReport report =
      run_on_ranks(std::vector(3, in_one_piece(toy())),
                   {.limit = 100'000, .verify = Verify::sampled}, noting(notes));
  CHECK_CONTAINS(notes, "rank 0 solves it alone");
  CHECK(report.ranks[0].candidates == 99'999);
}

TEST_CASE("ranks: a sum is shared in parts, and another rank's fault is caught") {
  const RunOptions options{.limit = 100'000'000'000, .verify = Verify::sampled};
  const Problem& mertens = find_prime_function("mertens");
  const auto with_rank_1 = [&](const BigInt& error) {
    const auto has_worked = std::make_shared<std::atomic<bool>>(false);
    const Tampering wait = [=](const Slice& /*slice*/, Tally& /*tally*/) {
      while (!*has_worked) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    };
    const Tampering work = [=](const Slice& /*slice*/, Tally& tally) {
      if (!has_worked->exchange(true)) tally.result.total += error;
    };
    return run_on_ranks({with_fault_in_parts(mertens, wait), with_fault_in_parts(mertens, work)},
                        options);
  };
  const RunReport report = with_rank_1(0);
  CHECK(report.answer.text == "-87856");
  CHECK(report.ranks[1].candidates > 0);
  CHECK_CONTAINS(message_of<Disagreement>([&] { with_rank_1(1); }), "does not follow");
  CHECK(run_on_ranks(std::vector(3, find_problem("55")), {.limit = 100'000'000}).answer.text ==
        "29051675");
  CHECK(run_on_ranks(std::vector(2, find_problem("7")), {.limit = 100'000}).answer.text ==
        "1299709");
}

TEST_CASE("ranks: results and failures come back in the order of the candidates") {
  SliceQueue queue(1, {}, max_u64, false);
  queue.set_ranks(3);
  const Range first = queue.take(0, 100)->range;
  const Range second = queue.take(1, 1000)->range;
  CHECK(second == Range{101, 1101});
  queue.deliver({.report = {second}, .failure = std::make_exception_ptr(CannotRun("a fault"))});
  CHECK_FALSE(queue.take(2, 100));
  CHECK_FALSE(queue.collect());
  queue.deliver({.report = {first}});
  CHECK(queue.collect()->report.range == first);
  queue.advance(first.end, {});
  CHECK_THROWS_AS(queue.collect(), CannotRun);
}

TEST_CASE("ranks: near the end, each gets a part that fits its speed") {
  SliceQueue queue(0, {}, 13'000'000, false);
  queue.set_ranks(2);
  const u64 slow_first = queue.take(0, 1'000'000)->range.size();
  const u64 fast = queue.take(1, 9'000'000)->range.size();
  const u64 slow = queue.take(0, 1'000'000)->range.size();
  CHECK(slow_first == 1'000'000);
  CHECK(fast == 5'400'000);
  CHECK(slow == 330'000);
}

TEST_CASE("ranks: a solver that prunes stays within reach of the frontier, up to 2^64") {
  for (const int count : {2, 7, 300}) {
    SliceQueue queue(1, {}, max_u64, true);
    queue.set_ranks(count);
    int rounds = 0;
    for (u64 frontier = 1; frontier < max_u64; queue.advance(frontier, {})) {
      const u64 start = frontier;
      int slices = 0;
      while (const auto slice = queue.take(slices % count, max_u64)) {
        REQUIRE(slice->range.begin == frontier);
        REQUIRE(slice->frontier == start);
        REQUIRE(slice->range.end <= std::max<u128>(u128{4} * start, start + (1 << 16)));
        frontier = slice->range.end;
        ++slices;
      }
      if (start > 1 << 24 && start < max_u64 / 16) REQUIRE(slices == count);
      REQUIRE(++rounds < 40);
    }
  }
}

TEST_CASE("ranks: slices that are not brief keep close to the frontier") {
  const auto size_after = [](double solving, double auditing) {
    SliceQueue queue(16'000'000, {}, max_u64, true);
    queue.set_ranks(2);
    Delivery delivery{.report = {queue.take(0, 1'000'000)->range}};
    delivery.report.timings = {.solver = {.seconds = solving}, .reference_seconds = auditing};
    queue.deliver(delivery);
    return queue.take(0, max_u64)->range.size();
  };
  CHECK(size_after(0, 0) == 24'000'000);
  CHECK(size_after(0.02, 0.05) / 100'000 == 54);
  CHECK(size_after(0.02, 0) == 1'000'000);
}

TEST_CASE("ranks: a message that is cut short is refused") {
  const std::string bytes = pack(Request{.origin = "rank 1", .notes = {"a note"}, .wanted = 7});
  CHECK(unpack<Request>(bytes).notes.at(0) == "a note");
  for (std::size_t size = 0; size < bytes.size(); ++size)
    REQUIRE_THROWS_AS(unpack<Request>(bytes.substr(0, size)), CannotRun);
}

TEST_CASE("ranks: they share the CPUs of a machine without crowding them") {
  const auto share = [](const std::vector<CpuSet>& all) { return fair_share(all[0], all); };
  CHECK(share({0xffff, 0xffff}) == 8);  // not bound
  CHECK(share({0xffff, 0xffff, 0xffff}) == 5);
  CHECK(share({0x3f, 0x3f, 0x3f}) == 2);
  CHECK(share({0x00ff, 0xff00, 0x00ff}) == 4);  // bound to sockets
  CHECK(share({0x1, 0x2}) == 1);                // bound to cores
  CHECK(share({0x1, 0x1, 0x1}) == 1);           // more ranks than CPUs
}

}  // namespace euler::test
