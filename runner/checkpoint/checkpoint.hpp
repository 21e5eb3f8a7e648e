// The text of a checkpoint, as docs/reference/checkpoint-format.md describes it.
#pragma once

#include <string>
#include <string_view>

#include "euler/host/errors.hpp"
#include "euler/runner/search_state.hpp"

namespace euler {

// One of the searches on the way to a result that is not there yet; see model/method.hpp.
struct SavedStage {
  std::string plan;
  Range ranks;
  SearchState state;
};

struct Checkpoint {
  std::string problem;
  std::string fingerprint{};
  BigInt limit = 0;
  u64 first = 0;  // the rank of the search's first candidate
  SearchState state{};

  int version = 3;

  // Version 1 has none of these. Its candidates are naturals, and it does not say what was kept.
  std::string keep{};  // to_string(Keep), or "answer" for a shortcut's
  std::optional<Axis> values{};
  Settings parameters{};
  Domain domain{};
  std::vector<SavedStage> stages{};
  std::optional<std::string> disagreement{};  // what a check of this search has found

  // The weakest level of all the work that it holds.
  Verify level() const;
};

// A type of its own, since the previous copy may be whole.
struct DamagedCheckpoint : CannotRun {
  using CannotRun::CannotRun;
};

std::string encode(const Checkpoint& checkpoint);

// Throws DamagedCheckpoint, or CannotRun for a newer version. `name` is the file in the message.
// The earlier hits, if there are any, are read from `hits_file`.
Checkpoint decode_checkpoint(const std::string& text, const std::string& name,
                             const files::Path& hits_file = {});

// Whether a file that begins so is a checkpoint or the remains of one, and not someone else's file.
bool looks_like_checkpoint(std::string_view beginning);

}  // namespace euler
