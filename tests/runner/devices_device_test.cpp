// Several devices in one process. They are two workers on one card, or on the CPU.

#include <atomic>
#include <thread>

#include "euler/engines/plain/slice_clock.hpp"
#include "euler/primes/functions.hpp"
#include "euler/runner/slice_queue.hpp"
#include "euler/tests/runner/toys.hpp"

namespace euler::test {
namespace {

RunReport run_on_devices(int count, const Problem& problem, const RunOptions& options,
                         const Observer& observer = {}) {
  const DeviceChoice one{on_gpu() ? DeviceChoice::Kind::gpu : DeviceChoice::Kind::cpu, 0, 1};
  DeviceChoice all = one;
  all.others.assign(count - 1, one);
  Machine machine(all, observer);
  return run(problem, options, machine, observer);
}

// The first device holds each slice until another has come to the end of one.
Problem tampered_with(const std::function<void(bool is_first, Tally&)>& tamper) {
  const auto has_other = std::make_shared<std::atomic<bool>>(false);
  return with_planted_fault(toy(),
                            [=, first = std::this_thread::get_id()](const Slice&, Tally& tally) {
                              const bool is_first = std::this_thread::get_id() == first;
                              if (!is_first) *has_other = true;
                              while (!*has_other)
                                std::this_thread::sleep_for(std::chrono::milliseconds(1));
                              tamper(is_first, tally);
                            });
}

std::string devices(int count) {
  std::string list = on_gpu() ? " --device gpu:0" : " --threads 1 --device cpu";
  for (int i = 1; i < count; ++i) list += on_gpu() ? ",0" : ",CPU";
  return list;
}

}  // namespace

TEST_CASE("devices: any number of them count each candidate once") {
  for (const Keep keep : every_keep) {
    for (const u64 limit : {u64{0}, u64{3}, toy_limit}) {
      for (const auto& [count, verify] : {std::pair{2, Verify::full}, {4, Verify::sampled}}) {
        const RunReport report =
            run_on_devices(count, toy(keep), {.limit = limit, .verify = verify});
        CHECK(report.state.result == toy_result(keep, limit));
        CHECK(report.visited == report.state.frontier - 1);
      }
    }
  }
}

TEST_CASE("devices: one that fails loses no work, whichever it is") {
  for (const bool fails_first : {false, true}) {
    std::string notes;
    const Problem problem = tampered_with([=](bool is_first, Tally&) {
      if (is_first == fails_first) throw CardFailure("it fell off the bus");
    });
    const RunReport report = run_on_devices(2, problem, {.limit = toy_limit}, noting(notes));
    CHECK(report.state.result == toy_result(Keep::sum));
    CHECK(report.ranks[fails_first ? 0 : 1].candidates == 0);
    CHECK_CONTAINS(notes, "leaves its work to the other devices: it fell off the bus");
  }
  const Problem hopeless = tampered_with([](bool, Tally&) { throw CardFailure("all fell off"); });
  CHECK_CONTAINS(message_of<CannotRun>([&] { run_on_devices(3, hopeless, {.limit = toy_limit}); }),
                 "all fell off");
}

TEST_CASE("devices: a wrong result on a further one ends the search, and names it") {
  const Problem problem = tampered_with([](bool is_first, Tally& tally) {
    if (!is_first) ++tally.digest->hash;
  });
  for (const Verify verify : {Verify::full, Verify::sampled}) {
    CHECK_CONTAINS(message_of<Disagreement>(
                       [&] { run_on_devices(2, problem, {.limit = toy_limit, .verify = verify}); }),
                   on_gpu() ? "GPU 0: " : "the CPU: ");
  }
}

TEST_CASE("devices: a checkpoint moves between any numbers of them, and the report names each") {
  const TemporaryFolder folder;
  const std::string search = "euler run 14 --algorithm plain --verify sampled --json";
  const std::string saved = " --checkpoint '" + (folder.path() / "search.json").string() + "'";
  const auto limit = [](u64 parts) {
    return text(" --limit ", parts * (on_gpu() ? 2'000'000'000 : 500'000));
  };
  Finished finished;
  for (const auto& [parts, count] : {std::pair{1, 3}, {2, 1}, {4, 2}}) {
    finished = shell(text(search, limit(parts), devices(count), saved));
    REQUIRE_MESSAGE(finished.exit_code == 0, finished.err);
  }
  CHECK(json_field(finished.out, "digest") ==
        json_field(shell(search + limit(4) + devices(1)).out, "digest"));
  CHECK(json_field(finished.out, "ranks") == "1");
  CHECK_CONTAINS(finished.out, R"(},{"rank":0,"device":)");
}

TEST_CASE("devices: they share the parts of a sum") {
  const RunOptions options{.limit = on_gpu() ? u64{1'000'000'000'000'000} : u64{100'000'000'000}};
  CHECK(run_on_devices(3, find_prime_function("primepi"), options).answer.text ==
        (on_gpu() ? "29844570422669" : "4118054813"));
}

TEST_CASE("devices: a list that makes no sense is refused") {
  for (const char* list : {"gpu:0,", "cpu,1", "gpu,gpu", "auto,cpu", "0,1", "gpu:0,x", "''"}) {
    const Finished finished = shell(text("euler run 1 --device ", list));
    CHECK_MESSAGE(finished.exit_code == 2, list);
  }
}

TEST_CASE("slices: what was left undone is handed out again, before all else") {
  SliceQueue queue(0, {}, 1'000'000, false);
  queue.set_ranks(2);
  CHECK(queue.take(0, 1000)->range == Range{0, 1000});
  CHECK(queue.take(1, 1000)->range == Range{1000, 2000});
  queue.give_back(1);
  queue.deliver({.report = {{0, 400}}});
  CHECK(queue.take(0, 500)->range == Range{400, 900});
  CHECK(queue.take(0, 500)->range == Range{900, 1000});
  CHECK(queue.take(0, 5000)->range == Range{1000, 2000});
  CHECK(queue.take(0, 1000)->range == Range{2000, 3000});
}

TEST_CASE("slices: a search whose slices are cut short misses nothing") {
  const Tampering cut = [](const Slice& slice, Tally&) {
    if (slice.range.size() > 30'000) throw SliceTooLong(slice.range.begin + 20'011);
  };
  for (const Keep keep : every_keep) {
    for (const int count : {1, 3}) {
      const RunReport report = run_on_devices(count, with_planted_fault(toy(keep), cut),
                                              {.limit = toy_limit, .verify = Verify::sampled});
      CHECK(report.state.result == toy_result(keep));
    }
  }
}

TEST_CASE("slices: one is cut where its candidates turn out to cost far more") {
  const auto end_with = [](double seconds_for_each_late_batch) -> u64 {
    SliceClock clock({.range = {0, 1000}, .aimed_seconds = 1}, 1, 0);
    double now = 0;
    try {
      for (u64 rank = 10; rank <= 1000; rank += 10)
        clock.reached(rank, now += rank <= 500 ? 0.01 : seconds_for_each_late_batch);
    } catch (const SliceTooLong& cut) {
      return cut.end;
    }
    return 1000;
  };
  CHECK(end_with(0.05) == 1000);
  CHECK(end_with(0.6) == 510);
}

}  // namespace euler::test
