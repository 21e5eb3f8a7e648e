// The lessons whose mistakes stay inside their own memory.

#include <algorithm>
#include <set>
#include <sstream>

#include "euler/pitfalls/excerpt.hpp"
#include "euler/tests/pitfalls/support.hpp"

namespace euler::test {
namespace {

using namespace pitfalls;

// Runs a lesson that must show its mistake on any device.
Fields reproduced(const std::string& name) {
  Fields fields = run_lesson(name);
  CHECK(fields.at("name") == name);
  CHECK(fields.at("ran") == "true");
  CHECK(fields.at("device") == (on_gpu() ? "gpu" : "cpu"));
  CHECK(fields.at("reproduced") == "true");
  return fields;
}

TEST_CASE("the list names 23 lessons, and an unknown one is refused") {
  const std::string list = shell("euler pitfall").out;
  std::set<std::string> names;
  for (const Lesson& lesson : all_lessons()) {
    CHECK_CONTAINS(list, "\n" + lesson.name + " ");
    names.insert(lesson.name);
  }
  CHECK(names.size() == 23);
  CHECK(find_lesson("Float_Collatz").name == "float-collatz");
  const Finished unknown = shell("euler pitfall floats");
  CHECK(unknown.exit_code == 2);
  CHECK_CONTAINS(unknown.err, "no lesson 'floats'");
}

TEST_CASE("every lesson has two short, different excerpts") {
  for (const Lesson& lesson : all_lessons()) {
    CAPTURE(lesson.name);
    const Lines faulty = excerpt(lesson, Version::faulty);
    const Lines fixed = excerpt(lesson, Version::fixed);
    CHECK(!faulty.empty());
    CHECK(!fixed.empty());
    CHECK(faulty != fixed);
    CHECK(difference(faulty, fixed).size() <= 12);
  }
  CHECK(difference({"a", "b", "c"}, {"a", "x", "c", "d"}) ==
        Lines{"  a", "- b", "+ x", "  c", "+ d"});
}

TEST_CASE("float-collatz shows both chains and the lost bit on one screen") {
  const std::string text = euler_on_device("pitfall float-collatz").out;
  CHECK_CONTAINS(text, "- using Number = float;\n  + using Number = u64;");
  // A run on the CPU gives these too, as what a GPU would do.
  CHECK_CONTAINS(text, "992283");
  CHECK_CONTAINS(text, "9,320");
  CHECK_CONTAINS(text, "28287");
  if (!on_gpu()) CHECK_CONTAINS(text, "the first from 20895");
  CHECK_CONTAINS(text, "Answer 837799");
  CHECK_CONTAINS(text, "<- the chains part");
  CHECK_CONTAINS(text, "^ the bit that was lost");
  CHECK(std::ranges::count(text, '\n') <= 32);
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) CHECK(line.size() <= 100);
}

TEST_CASE("double-collatz") {
  const Fields fields = reproduced("double-collatz");
  CHECK(fields.at("wrong_chains") == "0");
  CHECK(fields.at("first_wrong") == "319804831");
}

TEST_CASE("int-cast") {
  const Fields fields = run_lesson("int-cast");
  CHECK(fields.at("reproduced") == "true");
  CHECK(fields.at(on_gpu() ? "first_wrong" : "gpu_first_wrong") == "113383");
  if (on_gpu()) {
    CHECK(fields.at("endless_chains") == "432");
    CHECK(fields.at("cast") == "2147483647");
  }
}

TEST_CASE("wrap-32") {
  const Fields fields = reproduced("wrap-32");
  CHECK(fields.at("answer") == "837799");
  CHECK(fields.at("wrong_chains") == "109");
  CHECK(fields.at("first_wrong") == "159487");
  CHECK(fields.at("signed_answer") == "910107");
  if (on_gpu()) CHECK(fields.at("answer_below_1e7") == "7532665");
}

TEST_CASE("wrap-64") {
  const Fields fields = reproduced("wrap-64");
  CHECK(fields.at("first_wrong") == "12327829503");
  CHECK(fields.at("steps") == "576");
  CHECK(fields.at("true_steps") == "543");
  if (on_gpu()) CHECK(fields.at("searched_from") == "1");
}

TEST_CASE("print-format") {
  const Fields fields = reproduced("print-format");
  CHECK(fields.at("step") == "58");
  CHECK(fields.at("first_wrong") == "2974984576");
  CHECK(fields.at("printed") == "-1319982720");
}

TEST_CASE("float-sqrt") {
  const Fields fields = reproduced("float-sqrt");
  CHECK(fields.at("first_wrong") == "4503599761588224");
  CHECK(fields.at("float_first_wrong") == "16785407");  // as a float it is 4097^2 - 1
}

TEST_CASE("false-square") {
  const Fields fields = reproduced("false-square");
  CHECK(fields.at("first_wrong") == "908485");
  CHECK(fields.at("true_answer") == "9973078");
}

TEST_CASE("merged-powers") {
  const Fields fields = reproduced("merged-powers");
  CHECK(fields.at("true_answer") == "37774");
  CHECK(std::stoi(fields.at("answer")) < 37'774);
  if (!on_gpu()) CHECK(fields.at("first_wrong") == "144");
}

TEST_CASE("close-fractions") {
  const Fields fields = reproduced("close-fractions");
  CHECK(fields.at("first_wrong") == "134236051");
  CHECK(fields.at("answer") == "57529733");
  CHECK(fields.at("true_answer") == "57529736");
}

TEST_CASE("float-sum") {
  const Fields fields = reproduced("float-sum");
  CHECK(fields.at("true_sum") == "45000150000");
  CHECK(fields.at("sum") != fields.at("true_sum"));
  CHECK(fields.at("first_wrong") == "5793");  // the first odd sum past 2^24
}

TEST_CASE("index-32") {
  const Fields fields = reproduced("index-32");
  CHECK(fields.at("first_wrong") == "4294967296");
  CHECK(fields.at("index") == "0");
}

TEST_CASE("without a GPU, its lessons explain themselves and say that they were not run") {
  for (const Lesson& lesson : all_lessons()) {
    if (lesson.needs != Needs::gpu) continue;
    const std::string command = "euler pitfall --device cpu " + lesson.name;
    const Finished text = shell(command);
    CHECK(text.exit_code == 0);
    CHECK_CONTAINS(text.out, "was not run");
    CHECK_CONTAINS(text.out, "\nRule ");
    const Fields fields = fields_of(shell(command + " --json").out);
    CHECK(fields.at("ran") == "false");
    CHECK(fields.at("reproduced") == "false");
  }
}

TEST_CASE("the lessons on speed measure both versions" * needs_gpu()) {
  const Fields speed = reproduced("float-speed");
  CHECK(speed.at("u32_wrong_chains") != "0");
  CHECK(speed.at("double_wrong_chains") == "0");
  CHECK(std::stod(speed.at("u64_seconds")) > 0);

  for (const char* name : {"unsynced-timer", "block-size", "transfer-bound"}) {
    const Fields fields = run_lesson(name);
    CHECK(std::stod(fields.at("faulty_seconds")) > 0);
    CHECK(std::stod(fields.at("fixed_seconds")) > 0);
    if (fields.contains("answer")) CHECK(fields.at("answer") == "8400511");
    if (fields.contains("block_size")) CHECK(std::stoi(fields.at("block_size")) % 32 == 0);
  }
  const Fields race = run_lesson("unfair-speedup");
  CHECK(race.at("answer") == "1723519");
  CHECK(std::stod(race.at("setup_seconds")) > 0);
}

TEST_CASE("grid-overshoot" * needs_gpu()) {
  const Fields fields = reproduced("grid-overshoot");
  CHECK(fields.at("first_wrong") == "1000");
  CHECK(fields.at("stray_writes") == "24");
}

}  // namespace
}  // namespace euler::test
