// The part of Saver that remembers a disagreement.
#include "euler/host/text.hpp"
#include "euler/runner/checkpoint/saver.hpp"
#include "euler/runner/checkpoint/state_folder.hpp"

namespace euler {
namespace {

// What a run holds open is left to that run, which looks at the record before it ends.
void mark_if_free(const files::Path& path, const std::string& evidence) {
  try {
    CheckpointFile file(path);
    Checkpoint saved = file.load({}).value();
    if (saved.level() == Verify::full) return;
    saved.disagreement = evidence;
    file.save(saved);
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace

std::optional<std::string> recorded_disagreement(const std::string& state_folder,
                                                 const std::string& problem,
                                                 const std::string& fingerprint) {
  const files::Path path = files::Path(state_folder) / record_name(problem, fingerprint);
  std::error_code ignored;
  if (state_folder.empty() || !exists(path, ignored)) return std::nullopt;
  const std::string evidence = files::read(path);
  return evidence.substr(0, evidence.find_last_not_of('\n') + 1);
}

std::optional<std::string> Saver::evidence() const {
  if (checkpoint_.disagreement) return checkpoint_.disagreement;
  for (const std::string& fingerprint : {build_.function_fingerprint, saved_fingerprint_}) {
    if (auto found = recorded_disagreement(options_.state_folder, checkpoint_.problem, fingerprint))
      return found;
  }
  return std::nullopt;
}

void Saver::require_trust(Verify level) {
  const std::optional<std::string> earlier = level == Verify::full ? std::nullopt : evidence();
  if (!earlier) return;
  has_refused_ = true;
  throw Disagreement("an earlier check of this search disagreed: " + *earlier);
}

// Returns the files that now stand in the way of a sampled run.
std::vector<std::string> Saver::record_disagreement(const std::string& evidence) {
  std::vector<std::string> holders;
  // A refused run marks only work that would count again once the record is deleted.
  const bool marks =
      file_ && !checkpoint_.disagreement && (!has_refused_ || checkpoint_.level() != Verify::full);
  if (marks) checkpoint_.disagreement = evidence;
  if (file_ && checkpoint_.disagreement) holders.push_back(file_->name());

  // Each of the two is tried, whatever becomes of the other.
  std::exception_ptr failure;
  try {
    if (marks) file_->save(checkpoint_);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  if (const files::Path folder = options_.state_folder; !folder.empty()) {
    const files::Path record =
        folder / record_name(checkpoint_.problem, build_.function_fingerprint);
    if (!has_refused_ && !exists(record)) {
      create_directories(folder);
      files::write_new(record, evidence + "\n", files::mode_of(record));
      for (const files::Path& other :
           files_named(folder, build_name(checkpoint_.problem, checkpoint_.fingerprint), ".json")) {
        if (!file_ || files::resolve(other) != file_->name()) mark_if_free(other, evidence);
      }
    }
    if (exists(record)) holders.push_back(record);
  }
  if (failure) std::rethrow_exception(failure);
  return holders;
}

std::string Saver::remember(const Disagreement& error, const SearchState& state) {
  if (state.frontier >= checkpoint_.state.frontier) checkpoint_.state = state;
  const std::string of_this_run =
      text(error.what(), " (limit ", checkpoint_.limit, ", seed ", options_.seed, ")");
  const std::string rule =
      "\nfrom now on, work of this search counts only if it is compared in full";
  std::string names;
  try {
    for (const std::string& name :
         record_disagreement(has_refused_ ? evidence().value_or(of_this_run) : of_this_run))
      names += text(names.empty() ? "'" : " and '", name, "'");
  } catch (const std::exception& failure) {
    return text(rule,
                ", so repeat it only with --verify full, and with no saved work. This could "
                "not be put on record: ",
                failure.what());
  }
  if (names.empty()) return "";
  const bool needs_new_file = !automatic() && checkpoint_.level() != Verify::full;
  return text(
      rule, ". To go on, use --verify full", needs_new_file ? " and another --checkpoint file" : "",
      ". Or mend the cause, delete ", names, ", where the evidence is kept, and start again");
}

}  // namespace euler
