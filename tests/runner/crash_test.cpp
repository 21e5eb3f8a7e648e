// The built program, stopped by signals.

#include "euler/tests/runner/toys.hpp"

namespace euler::test {
namespace {

constexpr auto endless = "euler run 14 --limit 1e15 --algorithm plain --device cpu --threads 1";

}  // namespace

TEST_CASE("crash: killed again and again, a search ends as a straight one does") {
  const TemporaryFolder folder;
  const auto file = folder.path() / "search.json";
  const std::string search = "euler run 14 --limit 4e6 --device cpu --threads 1 --json";
  const std::string saving = "EULER_SAVE_INTERVAL=0 " + search +
                             " --algorithm plain --verify sampled --checkpoint " + shell_word(file);
  int kills = 0;
  for (u64 round = 0; round < 24; ++round) {
    // Half of the kills are timed from the start of the process, and half from its first save.
    const std::string start =
        round % 2 == 0 ? saving + " & pid=$!\n" : start_and_await_save(saving, file);
    const Finished killed = shell(start + "sleep " + std::to_string(scramble(round + 1) % 40'000) +
                                  "e-6; kill -KILL $pid; wait $pid");
    REQUIRE_MESSAGE((killed.exit_code == 137 || killed.exit_code == 0), killed.err);
    REQUIRE(killed.err.find("damaged") == std::string::npos);
    if (killed.exit_code == 137) ++kills;
  }
  CHECK(kills > 0);

  const std::string resumed = shell(saving).out;
  const std::string straight = shell(search + " --verify off").out;
  CHECK(json_field(resumed, "answer") == "3732423");
  CHECK(json_field(resumed, "digest") == json_field(straight, "digest"));
  CHECK(json_field(resumed, "level") == "sampled");
  CHECK(json_field(resumed, "resumed_from") != "null");
  CHECK(json_field(straight, "resumed_from") == "null");
}

TEST_CASE("crash: SIGINT and SIGTERM save, give no answer and exit 130") {
  for (const char* signal : {"INT", "TERM"}) {
    const TemporaryFolder folder;
    const auto file = folder.path() / "search.json";
    const std::string command = std::string(endless) + " --checkpoint " + shell_word(file);
    std::string script = start_and_await_save("EULER_SAVE_INTERVAL=0.1 " + command, file);
    script += command + "; echo \"second run: $?\" >&2; kill -" + signal + " $pid; wait $pid";
    const Finished stopped = shell(script);
    CHECK(stopped.exit_code == 130);
    CHECK(stopped.out.empty());
    CHECK_CONTAINS(stopped.err, "in use by another run\nsecond run: 3");
    CHECK_CONTAINS(stopped.err, "below " + json_field(read_file(file), "frontier") + " are saved");
  }
}

TEST_CASE("crash: a SIGINT that arrives twice, as from timeout(1), still stops cleanly") {
  const TemporaryFolder folder;
  const auto file = folder.path() / "search.json";
  const std::string command = std::string(endless) + " --checkpoint " + shell_word(file);
  const Finished stopped = shell(start_and_await_save("EULER_SAVE_INTERVAL=0.1 " + command, file) +
                                 "for i in {1..200}; do kill -INT $pid; done; wait $pid");
  CHECK(stopped.exit_code == 130);
  CHECK_CONTAINS(stopped.err, "are saved");
}

TEST_CASE("crash: without the option, progress is kept in the state directory") {
  const TemporaryFolder home;
  const auto folder = home.path() / ".local/state/euler";
  const std::string environment =
      "export EULER_AUTOSAVE_AFTER=0 EULER_SAVE_INTERVAL=0.02 HOME=" + shell_word(home.path()) +
      "; unset XDG_STATE_HOME\n";
  const std::string search =
      "euler run 14 --limit 2e6 --algorithm plain --verify off --device cpu --threads 1 --json";
  shell(environment + start_and_await_save(search, folder / "14-2000000-plain-off.json") +
        "kill -KILL $pid; wait $pid");

  CHECK(json_field(shell(environment + search + " --no-checkpoint").out, "resumed_from") == "null");
  const Finished resumed =
      shell("XDG_STATE_HOME=" + shell_word(folder.parent_path()) + " " + search);
  CHECK(json_field(resumed.out, "answer") == "1723519");
  CHECK_CONTAINS(resumed.err, "resuming from");
  CHECK(std::filesystem::is_empty(folder));
}

TEST_CASE("crash: bad requests to save") {
  for (const char* command :
       {"euler run all --checkpoint x", "euler run 14 --checkpoint ''",
        "euler run 14 --checkpoint x --no-checkpoint", "EULER_SAVE_INTERVAL=soon euler run 14"}) {
    CAPTURE(command);
    CHECK(shell(command).exit_code == 2);
  }
}

}  // namespace euler::test
