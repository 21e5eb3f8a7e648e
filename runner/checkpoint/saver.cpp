#include "euler/runner/checkpoint/saver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "euler/host/shell_word.hpp"
#include "euler/host/text.hpp"
#include "euler/runner/checkpoint/state_folder.hpp"

namespace euler {
namespace {

namespace fs = std::filesystem;

// Why the search cannot go on from `saved`, which is of the same function; empty if it can.
std::string misfit(const Checkpoint& saved, const Checkpoint& ours, const Scope& scope) {
  if (!saved.stages.empty() && (saved.limit != ours.limit || saved.first != ours.first)) {
    return fmt::format("it holds parts of the total from {} to the limit {}, which serve no other",
                       saved.first, to_string(saved.limit));
  }
  if (!saved.keep.empty() && (saved.keep != ours.keep || saved.values != ours.values)) {
    return saved.keep == "answer" || ours.keep == "answer"
               ? "it was saved by the other --algorithm, which keeps something else"
               : fmt::format("it keeps something else ({})", saved.keep);
  }
  if (saved.limit != ours.limit && !scope.why_limit_is_fixed.empty())
    return fmt::format("it was saved with the limit {}, which cannot change: {}",
                       to_string(saved.limit), scope.why_limit_is_fixed);
  if (saved.state.frontier == saved.first) return "";
  if (!have_same_ranks(saved.domain, scope.domain))
    return fmt::format("it was saved with the limit {}, and its candidates come in another order",
                       to_string(saved.limit));
  if (saved.state.frontier > scope.ranks.end) {
    return fmt::format(
        "the limit {} is below its frontier: it already holds the result of all candidates {}",
        to_string(ours.limit), frontier_text(saved.domain, saved.state.frontier));
  }
  if (saved.first != ours.first) {
    return fmt::format("its search began at {}, not at {}",
                       candidate_text(saved.domain, saved.first),
                       scope.ranks.empty() ? "the end" : candidate_text(scope.domain, ours.first));
  }
  return "";
}

// Why `saved` is not of our function; empty if it is. `show` is the command that prints it.
std::string foreign(const Checkpoint& saved, const Checkpoint& ours, const UserBuild& build,
                    bool is_vouched_for, const std::string& show) {
  if (saved.problem != ours.problem)
    return fmt::format("it belongs to problem {}, not {}", saved.problem, ours.problem);
  const bool is_same_source =
      saved.fingerprint == ours.fingerprint || (saved.version == 2 && !saved.fingerprint.empty() &&
                                                saved.fingerprint == build.version_2_fingerprint);
  // An edit may have turned a constant into a parameter.
  if (saved.parameters != ours.parameters && (is_same_source || !saved.parameters.empty()))
    return fmt::format("its parameters are '{}', not '{}'", settings_text(saved.parameters),
                       settings_text(ours.parameters));
  if (!is_same_source && !is_vouched_for) {
    const bool may_be_older = saved.version <= (build.interpreter.empty() ? 1 : 2);
    return fmt::format(
        "it was saved by another build of the function, whose results may differ{}. '{}' prints "
        "them. If every value is as it was, add --same-function to carry on",
        may_be_older ? ", or else by an earlier release of euler" : "", show);
  }
  return "";
}

// A table may come from a file, which the hash of the source does not cover.
UserBuild with_tables(UserBuild build, u64 tables) {
  if (build.function_fingerprint.empty()) build.function_fingerprint = build.fingerprint;
  if (tables != 0) build.fingerprint += fmt::format("+{:016x}", tables);
  return build;
}

}  // namespace

Saver::Saver(const Scope& scope, const RunOptions& options, Observer observer)
    : scope_(&scope),
      options_(options),
      observer_(std::move(observer)),
      build_(with_tables(scope.problem->user.value_or(UserBuild{}), scope.tables)),
      path_(options.saving.path),
      checkpoint_{.problem = scope.problem->id,
                  .fingerprint = build_.fingerprint,
                  .limit = scope.problem->limit.in_full(options.limit),
                  .first = scope.ranks.begin,
                  .state = {.frontier = scope.ranks.begin},
                  .keep = scope.is_answer ? "answer" : to_string(scope.goal.keep),
                  .values = scope.goal.values,
                  .parameters = scope.question.settings,
                  .domain = scope.domain},
      saved_fingerprint_(build_.fingerprint) {
  if (!automatic()) return;
  options_.state_folder = options.saving.path;
  path_ /= build_name(checkpoint_.problem, build_.fingerprint) + request_name(scope, options);
}

std::optional<SearchState> Saver::resume() {
  if (options_.saving.kind == Saving::Kind::file) load(path_);
  if (automatic() && !options_.saving.path.empty()) load_automatic();
  require_trust(checkpoint_.level());
  if (!checkpoint_.stages.empty())
    observer_.note(fmt::format("resuming from the parts in '{}'", file_->name()));
  // The answer at one limit is of no use for that at another.
  const u64 frontier = checkpoint_.state.frontier;
  if (frontier == checkpoint_.first || (scope_->is_answer && frontier != scope_->ranks.end))
    return std::nullopt;
  observer_.note(fmt::format("resuming from '{}': all candidates {} are done", file_->name(),
                             frontier_text(scope_->domain, frontier)));
  return checkpoint_.state;
}

void Saver::load(const fs::path& path) {
  file_ = open(path);
  const std::optional<Checkpoint> saved = file_->load(observer_);
  if (saved) {
    std::string obstacle = foreign(*saved, checkpoint_, build_, options_.saving.same_function,
                                   options_.saving.show_command + " " + shell_word(path));
    if (obstacle.empty()) obstacle = misfit(*saved, checkpoint_, *scope_);
    if (!obstacle.empty()) {
      throw BadInput(
          fmt::format("cannot resume from '{}': {}; name another file to start a new search",
                      file_->name(), obstacle));
    }
    if (saved->state.frontier > saved->first) checkpoint_.state = saved->state;
    checkpoint_.stages = saved->stages;
    checkpoint_.disagreement = saved->disagreement;
    saved_fingerprint_ = saved->fingerprint;
  }
  if (!automatic()) file_->rehearse(checkpoint_);
}

// The same request under another fingerprint is taken up if that is of the same source, or if the
// user says so.
std::optional<fs::path> Saver::find_automatic() const {
  std::error_code ignored;
  if (fs::exists(path_, ignored)) return path_;
  if (build_.fingerprint.empty()) return std::nullopt;
  const std::string request = request_name(*scope_, options_);
  const fs::path folder = path_.parent_path();
  fs::path older =
      folder / (build_name(checkpoint_.problem, build_.version_2_fingerprint) + request);
  if (!build_.version_2_fingerprint.empty() && fs::exists(older, ignored)) return older;

  const std::string ours = path_.filename();
  for (const fs::path& other : files_named(folder, ours.substr(0, ours.rfind('_') + 1), request)) {
    if (other.filename().string().size() != ours.size()) continue;
    if (options_.saving.same_function) return other;
    observer_.note(fmt::format(
        "another build of the function left work in '{}'. '{} {}' prints it, and --same-function "
        "carries on from it",
        other.string(), options_.saving.show_command, shell_word(other)));
    break;
  }
  return std::nullopt;
}

void Saver::load_automatic() {
  try {
    if (const std::optional<fs::path> path = find_automatic()) load(*path);
  } catch (const DamagedCheckpoint& error) {
    observer_.note(fmt::format("starting from the beginning: {}", error.what()));
  } catch (const std::exception& error) {
    observer_.note(fmt::format("this run neither resumes nor saves: {}", error.what()));
    options_.saving.kind = Saving::Kind::none;
    file_.reset();
  }
}

std::unique_ptr<CheckpointFile> Saver::open(const fs::path& path) const {
  auto file = std::make_unique<CheckpointFile>(path);
  if (!file->is_locked())
    observer_.note(fmt::format(
        "this file system has no locks, so let only one run use '{}' at a time", file->name()));
  return file;
}

void Saver::save_if_due(const SearchState& state) {
  const bool has_work =
      state.frontier > (stage_ ? checkpoint_.stages[*stage_].ranks.begin : checkpoint_.first);
  if (has_work && since_save_.seconds() >= options_.saving.interval) save(state);
}

std::optional<std::string> Saver::save_finished(const SearchState& state) {
  checkpoint_.stages.clear();
  return file_ ? save(state) : std::nullopt;
}

SearchState Saver::begin_stage(const Scope& stage) {
  std::vector<SavedStage>& stages = checkpoint_.stages;
  stage_ = std::ranges::find_if(stages,
                                [&](const SavedStage& saved) {
                                  return saved.plan == stage.plan && saved.ranks == stage.ranks;
                                }) -
           stages.begin();
  if (stage_ == stages.size())
    stages.push_back({stage.plan, stage.ranks, {.frontier = stage.ranks.begin}});
  return stages[*stage_].state;
}

void Saver::end_stage(const SearchState& state) {
  checkpoint_.stages[*stage_].state = state;
  save(state);
  stage_.reset();
}

std::optional<std::string> Saver::save(const SearchState& state, bool however_early) {
  const bool time_to_start =
      automatic() && (however_early || since_start_.seconds() >= options_.saving.automatic_after);
  if (!file_ && !time_to_start) return std::nullopt;
  since_save_ = {};
  (stage_ ? checkpoint_.stages[*stage_].state : checkpoint_.state) = state;
  try {
    if (automatic() && (!file_ || file_->name() != files::resolve(path_))) move_to_automatic_name();
    file_->save(checkpoint_);
    failing_ = false;
    return file_->name();
  } catch (const std::exception& error) {
    if (!automatic()) throw;
    // It is tried again, since a full disk may be cleared long before the search ends.
    if (!std::exchange(failing_, true))
      observer_.note(fmt::format("progress is not being saved: {}", error.what()));
    return std::nullopt;
  }
}

// Work that was found under another fingerprint leaves its old file only once the new one has it.
void Saver::move_to_automatic_name() {
  if (options_.saving.path.empty()) throw CannotRun("neither XDG_STATE_HOME nor HOME is set");
  fs::create_directories(options_.saving.path);
  std::unique_ptr<CheckpointFile> file = open(path_);
  file->save(checkpoint_);
  if (file_) file_->remove();
  file_ = std::move(file);
  observer_.note(
      fmt::format("saving progress in '{}'; the same command resumes from there", file_->name()));
}

void discard_automatic_checkpoint(const fs::path& path) {
  try {
    CheckpointFile(path).remove();
  } catch (const std::exception&) {
    return;  // another run has the file, or it stays behind; neither harms this answer
  }
}

}  // namespace euler
