#include "euler/runner/checkpoint/saver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "euler/host/shell_word.hpp"

namespace euler {
namespace {

namespace fs = std::filesystem;

std::string fingerprint_of(const Problem& problem) {
  return problem.user ? problem.user->fingerprint : "";
}

std::string settings_text(const Settings& settings) {
  std::string all;
  for (const auto& [name, value] : settings) all += text(all.empty() ? "" : " ", name, "=", value);
  return all;
}

std::string hash_text(const std::string& words) {
  u64 hash = 0;
  for (const char c : words) hash = scramble(hash + static_cast<u8>(c));
  return fmt::format("{:016x}", hash);
}

// An automatic file is named STEM[_HASH]-REQUEST, where the hash tells builds apart.
std::string name_stem(const Problem& problem) {
  std::string stem = problem.id.substr(0, 64);
  std::erase_if(stem, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_' && c != '-'; });
  return stem;
}

// Only the same request finds the file again: a run for a second opinion, or for a stricter check,
// must not inherit the work of another.
std::string name_ending(const Scope& scope, const RunOptions& options) {
  std::string more = settings_text(scope.question.settings);
  if (scope.ranks.begin != scope.domain.ranks.begin) more += text(" from ", scope.ranks.begin);
  return fmt::format("-{}-{}-{}{}.json", options.limit, to_string(options.algorithm),
                     to_string(options.verify), more.empty() ? "" : "-" + hash_text(more));
}

fs::path automatic_path(const Scope& scope, const RunOptions& options,
                        const std::string& fingerprint) {
  const Problem& problem = *scope.problem;
  std::string name = name_stem(problem);
  if (name != problem.id || !fingerprint.empty())
    name += "_" + hash_text(problem.id + '\0' + fingerprint);
  return fs::path(options.saving.path) / (name + name_ending(scope, options));
}

}  // namespace

Saver::Saver(const Scope& scope, const RunOptions& options, Observer observer,
             const std::string& keep)
    : scope_(&scope),
      options_(options),
      saving_(options.saving),
      path_(automatic() ? automatic_path(scope, options, fingerprint_of(*scope.problem))
                        : fs::path(saving_.path)),
      observer_(std::move(observer)),
      checkpoint_{.problem = scope.problem->id,
                  .fingerprint = fingerprint_of(*scope.problem),
                  .limit = options.limit,
                  .first = scope.ranks.begin,
                  .state = {.frontier = scope.ranks.begin},
                  .keep = keep.empty() ? to_string(scope.problem->keep.keep) : keep,
                  .values = scope.problem->keep.values,
                  .parameters = scope.question.settings,
                  .domain = scope.domain} {}

// Why the search cannot go on from `saved`; empty if it can.
std::string Saver::misfit(const Checkpoint& saved) const {
  const Checkpoint& ours = checkpoint_;
  const Domain& domain = scope_->domain;
  if (saved.problem != ours.problem)
    return fmt::format("it belongs to problem {}, not {}", saved.problem, ours.problem);
  const std::optional<UserBuild>& user = scope_->problem->user;
  const bool is_same_source = saved.fingerprint == ours.fingerprint ||
                              (user && saved.version == 2 && !saved.fingerprint.empty() &&
                               saved.fingerprint == user->version_2_fingerprint);
  if (!is_same_source && !saving_.same_function) {
    const bool may_be_older = saved.version == 1 || (user && !user->interpreter.empty());
    return fmt::format(
        "it was saved by another build of the function, whose results may differ{}. '{} {}' prints "
        "them. If every value is as it was, add --same-function to carry on",
        may_be_older ? ", or else by an earlier release of euler" : "", saving_.show_command,
        shell_word(path_));
  }
  // An edit may have turned a constant into a parameter.
  if (saved.parameters != ours.parameters && (is_same_source || !saved.parameters.empty()))
    return fmt::format("its parameters are '{}', not '{}'", settings_text(saved.parameters),
                       settings_text(ours.parameters));
  if (saved.version > 1 && (saved.keep != ours.keep || saved.values != ours.values)) {
    return saved.keep == "answer" || ours.keep == "answer"
               ? "it was saved by the other --algorithm, which keeps something else"
               : fmt::format("it keeps something else ({})", saved.keep);
  }
  if (saved.limit != ours.limit && !scope_->depends_on_limit.empty())
    return fmt::format("it was saved with the limit {}, which cannot change: {}", saved.limit,
                       scope_->depends_on_limit);
  if (!saved.stages.empty() && (saved.limit != ours.limit || saved.first != ours.first)) {
    return fmt::format("it holds parts of the total from {} to the limit {}, which serve no other",
                       saved.first, saved.limit);
  }
  if (saved.state.frontier == saved.first) return "";
  if (!have_same_ranks(saved.domain, domain))
    return fmt::format("it was saved with the limit {}, and its candidates come in another order",
                       saved.limit);
  if (saved.state.frontier > scope_->ranks.end) {
    return fmt::format(
        "the limit {} is below its frontier: it already holds the result of all candidates {}",
        ours.limit, frontier_text(saved.domain, saved.state.frontier));
  }
  if (saved.first != ours.first) {
    return fmt::format("its search began at {}, not at {}",
                       candidate_text(saved.domain, saved.first),
                       scope_->ranks.empty() ? "the end" : candidate_text(domain, ours.first));
  }
  return "";
}

// A save under another fingerprint is taken up if that is of the same source, or the user says so.
void Saver::find_automatic() {
  const std::optional<UserBuild>& user = scope_->problem->user;
  std::error_code ignored;
  if (!user || fs::exists(path_, ignored)) return;
  const fs::path older = automatic_path(*scope_, options_, user->version_2_fingerprint);
  const std::string stem = name_stem(*scope_->problem) + "_";
  std::optional<fs::path> other;
  for (const fs::directory_entry& entry : fs::directory_iterator(saving_.path, ignored)) {
    const fs::path& path = entry.path();
    const std::string name = path.filename();
    const bool fits = name.size() == path_.filename().string().size() && name.starts_with(stem) &&
                      name.ends_with(name_ending(*scope_, options_));
    if (fits && other != older &&
        (!other || path == older ||
         fs::last_write_time(path, ignored) > fs::last_write_time(*other, ignored)))
      other = path;
  }
  if (other == older || (other && saving_.same_function)) {
    path_ = *other;
  } else if (other) {
    observer_.note(
        fmt::format("another build of the function left work in '{}'. '{} {}' prints it, and "
                    "--same-function carries on from it",
                    other->string(), saving_.show_command, shell_word(*other)));
  }
}

std::optional<SearchState> Saver::resume() {
  if (saving_.kind == Saving::Kind::file) return load();
  if (!automatic() || saving_.path.empty()) return std::nullopt;
  find_automatic();
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) return std::nullopt;
  try {
    return load();
  } catch (const DamagedCheckpoint& error) {
    observer_.note(fmt::format("starting from the beginning: {}", error.what()));
  } catch (const std::exception& error) {
    observer_.note(fmt::format("this run neither resumes nor saves: {}", error.what()));
    saving_.kind = Saving::Kind::none;
    file_.reset();
  }
  return std::nullopt;
}

void Saver::open() {
  file_.emplace(path_);
  if (!file_->is_locked())
    observer_.note(fmt::format(
        "this file system has no locks, so let only one run use '{}' at a time", file_->name()));
}

std::optional<SearchState> Saver::load() {
  open();
  const std::optional<Checkpoint> saved = file_->load(observer_);
  const std::string obstacle = saved ? misfit(*saved) : "";
  if (!obstacle.empty()) {
    throw BadInput(
        fmt::format("cannot resume from '{}': {}; name another file to start a new search",
                    file_->name(), obstacle));
  }
  if (!automatic()) file_->rehearse(saved.value_or(checkpoint_));
  if (saved && !saved->stages.empty()) {
    checkpoint_.stages = saved->stages;
    observer_.note(fmt::format("resuming from the parts in '{}'", file_->name()));
  }
  if (!saved || saved->state.frontier == saved->first) return std::nullopt;
  checkpoint_.state = saved->state;
  is_from_other_build_ = saved->fingerprint != checkpoint_.fingerprint;
  observer_.note(fmt::format("resuming from '{}': all candidates {} are done", file_->name(),
                             frontier_text(scope_->domain, saved->state.frontier)));
  return saved->state;
}

void Saver::save_if_due(const SearchState& state) {
  const bool has_work =
      state.frontier > (stage_ ? checkpoint_.stages[*stage_].ranks.begin : checkpoint_.first);
  if (has_work && since_save_.seconds() >= saving_.interval) save(state);
}

std::optional<std::string> Saver::save_finished(const SearchState& state) {
  checkpoint_.stages.clear();
  return file_ ? save(state) : std::nullopt;
}

SearchState Saver::begin_stage(const Scope& stage) {
  const std::string plan = stage.stage ? stage.problem->title : "every candidate";
  std::vector<SavedStage>& stages = checkpoint_.stages;
  stage_ = std::ranges::find_if(stages,
                                [&](const SavedStage& saved) {
                                  return saved.plan == plan && saved.ranks == stage.ranks;
                                }) -
           stages.begin();
  if (stage_ == stages.size())
    stages.push_back({plan, stage.ranks, {.frontier = stage.ranks.begin}});
  return stages[*stage_].state;
}

void Saver::end_stage(const SearchState& state) {
  checkpoint_.stages[*stage_].state = state;
  save(state);
  stage_.reset();
}

void Saver::discard_stages() {
  checkpoint_.stages.clear();
  if (file_) save(checkpoint_.state);
}

std::optional<std::string> Saver::save(const SearchState& state, bool however_early) {
  const bool time_to_start =
      automatic() && (however_early || since_start_.seconds() >= saving_.automatic_after);
  if (!file_ && !time_to_start) return std::nullopt;
  since_save_ = {};
  try {
    if (!file_) start_automatic();
    (stage_ ? checkpoint_.stages[*stage_].state : checkpoint_.state) = state;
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

void Saver::start_automatic() {
  if (saving_.path.empty()) throw CannotRun("neither XDG_STATE_HOME nor HOME is set");
  fs::create_directories(saving_.path);
  open();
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
