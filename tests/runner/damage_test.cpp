// Damaged, foreign, shared and unwritable checkpoint files.

#include "euler/runner/checkpoint/checkpoint_file.hpp"
#include "euler/tests/runner/toys.hpp"

namespace euler::test {
namespace {

namespace fs = std::filesystem;

// The file's frontier is 200, and that of the previous copy is 100.
struct TwoCopies {
  TemporaryFolder folder;
  fs::path file = folder.path() / "search.json";
  fs::path previous = folder.path() / "search.json.previous";
  std::string whole;

  TwoCopies() {
    run_to(100);
    run_to(200);
    whole = read_file(file);
  }

  RunReport run_to(u64 limit, const Observer& observer = {}) const {
    return run_on_cpu(toy(Keep::records), {.limit = limit, .saving = {Saving::Kind::file, file}},
                      observer);
  }

  // With this text in the file the run stops, and leaves both copies alone.
  template <class Failure>
  std::string refusal(const std::string& text) const {
    write_file(file, text);
    const std::string spare = read_file(previous);
    std::string message = message_of<Failure>([&] { run_to(300); });
    CHECK(read_file(file) == text);
    CHECK(read_file(previous) == spare);
    return message;
  }

  std::vector<std::string> kinds_of_damage() const {
    return {"",
            whole.substr(0, 9),
            whole.substr(0, whole.size() / 2),
            whole.substr(0, 20) + std::string(400, '\0'),
            std::string(400, '\0'),
            whole + whole,
            replaced(whole, "\"frontier\": \"200\"", "\"frontier\": \"250\""),
            replaced(whole, "euler", "Euler"),
            replaced(whole, "crc32", "crc")};
  }
};

}  // namespace

TEST_CASE_FIXTURE(TwoCopies, "damage: the previous copy takes over, and stays good") {
  const std::string spare = read_file(previous);
  for (const std::string& damaged : kinds_of_damage()) {
    CAPTURE(damaged);
    write_file(file, damaged);
    std::string notes;
    const RunReport report = run_to(300, noting(notes));
    CHECK_CONTAINS(notes, "using the previous copy");
    CHECK(report.resumed_from == 100);
    CHECK(report.state.result == toy_result(Keep::records, 300));
    CHECK(read_file(previous) == spare);
  }
  // The file is mended even where there is no new work to save.
  write_file(file, "");
  run_to(100);
  CHECK(read_file(file) == spare);
}

TEST_CASE_FIXTURE(TwoCopies, "damage: with no good copy the run stops") {
  write_file(previous, whole.substr(0, 50));
  for (const std::string& damaged : kinds_of_damage())
    CHECK_CONTAINS(refusal<CannotRun>(damaged), "no good previous copy");
  fs::remove(previous);
  CHECK_CONTAINS(refusal<CannotRun>(std::string(400, '\0')), "truncated");
  CHECK_CONTAINS(refusal<CannotRun>(whole.substr(0, 50)), "truncated");
  CHECK_CONTAINS(refusal<CannotRun>(replaced(whole, "200", "300")), "CRC");
}

TEST_CASE_FIXTURE(TwoCopies, "damage: no cut and no flipped bit gets through") {
  const auto is_caught = [](const std::string& text) {
    return looks_like_checkpoint(text) &&
           message_of<CannotRun>([&] { decode_checkpoint(text, ""); }) != "nothing was thrown";
  };
  // The last byte is a line end, which means nothing.
  for (std::size_t at = 0; at + 1 < whole.size(); ++at) {
    CAPTURE(at);
    REQUIRE(is_caught(whole.substr(0, at)));
    std::string flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ (1 << scramble(at) % 8));
    REQUIRE(is_caught(flipped));
  }
}

TEST_CASE_FIXTURE(TwoCopies, "damage: a right CRC does not excuse impossible counts") {
  fs::remove(previous);
  CHECK_CONTAINS(refusal<CannotRun>(encode({"toy", "", 300, 1, {10, {}, 20}})), "contradict");
}

TEST_CASE_FIXTURE(TwoCopies, "damage: CRLF line ends and a byte order mark are no damage") {
  std::string edited = "\xEF\xBB\xBF";
  for (const char c : whole) edited += c == '\n' ? "\r\n  " : std::string(1, c);
  write_file(file, edited);
  CHECK(run_to(300).resumed_from == 200);
}

TEST_CASE_FIXTURE(TwoCopies, "damage: a newer version or a stranger's file is left alone") {
  CHECK_CONTAINS(refusal<CannotRun>(replaced(whole, "\"version\": 3", "\"version\": 4")),
                 "format version 4");
  for (const char* text : {"my thesis\n", "[1, 2]", "{}", R"({"format": "mine", "version": 1})"})
    CHECK_CONTAINS(refusal<BadInput>(text), "is not a checkpoint");
}

TEST_CASE_FIXTURE(TwoCopies, "damage: deleting the file starts a new search") {
  fs::remove(file);
  write_file(folder.path() / "search.json.euler-tmp", "left by a crash");
  CHECK_FALSE(run_to(50).resumed_from);
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE_FIXTURE(TwoCopies, "damage: two runs cannot share a file, under any name") {
  const fs::path link = folder.path() / "link.json";
  fs::create_symlink(file, link);
  {
    const CheckpointFile other_run(link);
    for (int attempt = 0; attempt < 2; ++attempt)
      CHECK_CONTAINS(refusal<CannotRun>(whole), "in use by another run");
  }
  file = link;
  CHECK(run_to(300).resumed_from == 200);
  CHECK(fs::is_symlink(link));
}

TEST_CASE_FIXTURE(TwoCopies, "damage: a path that cannot be written fails before any work") {
  const Observer idle{
      .progress = [](const Progress& /*progress*/) { throw Interrupted("work began"); }};
  const auto failure = [&] { return message_of<Error>([&] { run_to(300, idle); }); };
  std::string message;
  {
    const FullDisk full;
    message = failure();
  }
  CHECK_CONTAINS(message, "cannot write");
  for (const fs::path& path : {folder.path() / "missing/search.json", previous / "search.json"}) {
    file = path;
    CHECK_CONTAINS(failure(), "cannot write");
  }
  for (const fs::path& path : {folder.path(), folder.path() / "missing/"}) {
    file = path;
    CHECK_CONTAINS(failure(), "it is not a file");
  }
}

TEST_CASE_FIXTURE(TwoCopies, "damage: a disk that fills up leaves the last good copy whole") {
  std::optional<FullDisk> full;
  const Observer fill{.progress = [&](const Progress& /*progress*/) { full.emplace(); }};
  const std::string message = message_of<CannotRun>([&] { run_to(300, fill); });
  full.reset();
  CHECK_CONTAINS(message, "cannot write");
  CHECK(read_file(file) == whole);
  CHECK(decode_checkpoint(read_file(previous), "").state.frontier == 100);
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
}

}  // namespace euler::test
