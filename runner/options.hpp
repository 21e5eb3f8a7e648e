// What a user asks of a run, and how the run talks back while it goes.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "euler/host/threads.hpp"
#include "euler/model/function.hpp"

namespace euler {

enum class Algorithm : u8 { tuned, plain };

// `automatic` becomes `full` or `sampled` before the run starts. The others grow weaker in turn.
enum class Verify : u8 { automatic, full, sampled, off };

struct DeviceChoice {
  enum class Kind : u8 { automatic, cpu, gpu };

  static constexpr int every_card = -1;  // one starts, and the rest join a search that lasts

  Kind kind = Kind::automatic;
  int ordinal = every_card;
  int threads = available_threads();   // for CPU solvers and for the reference
  int sharers = 1;                     // the processes on this machine that share its memory
  std::vector<DeviceChoice> others{};  // that share every search with this one

  std::string name() const;  // "GPU 1"
};

// Where a run keeps its progress, and where it resumes from.
struct Saving {
  enum class Kind : u8 { none, file, automatic };

  Kind kind = Kind::none;
  std::string path{};  // the file, or the folder in which an automatic one is made
  // Seconds. A save follows the first slice that ends this long after the last save.
  double interval = 2;
  double automatic_after = 60;
  bool at_any_interrupt = false;  // an automatic save is then made however short the run was

  // The user vouches that an edit has not changed the values of the function that saved the file.
  bool same_function = false;

  std::string show_command = "euler show";  // prints a checkpoint's results
};

// Where a list of hits is kept as it grows.
enum class HitStore : u8 {
  memory,
  disk,  // all but the latest; SearchState::for_each_hit reads them
  none   // for a caller that has shown each one as Observer::found gave it
};

struct RunOptions {
  u64 limit = 0;
  Algorithm algorithm = Algorithm::tuned;
  Verify verify = Verify::automatic;
  u64 seed = 1;
  Saving saving{};
  std::optional<BigInt> from{};  // the least candidate, or the least first number of a tuple
  Settings settings{};
  bool scored = true;  // if not, the search keeps the values
  HitStore hit_store = HitStore::memory;

  // Where a disagreement is put on record, and looked for. Automatic saving has its own folder.
  std::string state_folder{};
};

struct Problem;

struct Task {
  const Problem* problem = nullptr;
  RunOptions options{};
};

struct Progress {
  u64 done = 0;      // candidates
  u64 expected = 0;  // in all; 0 if nobody knows
  double rate = 0;   // candidates a second, lately
  double seconds_left = 0;
  bool is_of_parts = false;  // of a sum, in place of candidates
};

struct SearchState;

// The runner prints nothing itself.
struct Observer {
  std::function<void(const std::string&)> note = [](const std::string&) {};
  std::function<void(const Progress&)> progress = [](const Progress&) {};
  // The verified hits that a list has gained, in order. Those from a checkpoint come first.
  std::function<void(const Domain&, std::span<const Hit>)> found = [](const Domain&,
                                                                      std::span<const Hit>) {};

  // Now and then while the calling thread waits for others. It may throw Interrupted.
  std::function<void()> waiting = [] {};

  // For a caller that takes over where the run ends. It hears of each slice, and may end the run
  // there. A faulty candidate then ends it too, at the frontier, and is no error.
  std::function<bool(const SearchState&)> has_enough{};
};

const char* to_string(Algorithm algorithm);
const char* to_string(Verify level);
const char* to_string(Keep keep);
std::string settings_text(const Settings& settings);  // "base=6 power=3"

}  // namespace euler
