// Decides when a run saves, and whether it may resume from what was saved.
#pragma once

#include "euler/host/stopwatch.hpp"
#include "euler/runner/checkpoint/checkpoint_file.hpp"
#include "euler/runner/scope.hpp"

namespace euler {

// Under Saving::Kind::automatic, no fault of the disk makes it throw.
class Saver {
 public:
  Saver(const Scope& scope, const RunOptions& options, Observer observer);

  // The saved state, if there is one. Throws if the file does not fit this run, cannot be written,
  // or holds work that no longer counts.
  std::optional<SearchState> resume();

  // Whether that state comes from another build of the user's function.
  bool is_from_other_build() const { return saved_fingerprint_ != checkpoint_.fingerprint; }

  // Call with each new state of an unfinished search.
  void save_if_due(const SearchState& state);

  // Saves now, unless it is too early for automatic saving. Returns the file that holds the state.
  std::optional<std::string> save(const SearchState& state, bool however_early = false);

  // The same, except that automatic saving does not begin just to record the end.
  std::optional<std::string> save_finished(const SearchState& state);

  // Between these two, the states to save are those of the stage. The first returns what was saved
  // of it. The stages stay in the file until the run is finished.
  SearchState begin_stage(const Scope& stage);
  void end_stage(const SearchState& state);

  // Once a check of a search has disagreed, in any run, only work at level `full` counts. A sample
  // may miss the fault, so repeated tries would end in a wrong answer that is called verified.
  bool has_disagreed() const { return evidence().has_value(); }

  // Throws Disagreement if work at this level does not count.
  void require_trust(Verify level);

  // Puts the error on record, in the state folder and in the search's checkpoints. Returns the rest
  // of its message, which says how to go on.
  std::string remember(const Disagreement& error, const SearchState& state);

 private:
  bool automatic() const { return options_.saving.kind == Saving::Kind::automatic; }
  void load(const files::Path& path);
  std::optional<files::Path> find_automatic() const;
  void load_automatic();
  std::unique_ptr<CheckpointFile> open(const files::Path& path) const;
  void move_to_automatic_name();
  std::optional<std::string> evidence() const;
  std::vector<std::string> record_disagreement(const std::string& evidence);

  const Scope* scope_;
  RunOptions options_;
  Observer observer_;
  UserBuild build_;
  files::Path path_;
  Checkpoint checkpoint_;
  std::string saved_fingerprint_;
  std::unique_ptr<CheckpointFile> file_;
  std::optional<std::size_t> stage_;
  Stopwatch since_start_;
  Stopwatch since_save_;
  bool failing_ = false;
  bool has_refused_ = false;
};

// The disagreement that is on record in the state folder for this function or built-in problem.
std::optional<std::string> recorded_disagreement(const std::string& state_folder,
                                                 const std::string& problem,
                                                 const std::string& fingerprint);

// Deletes a finished run's automatic checkpoint. Call it once all its results are safely printed.
void discard_automatic_checkpoint(const files::Path& path);

}  // namespace euler
