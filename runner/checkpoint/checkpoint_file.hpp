// A checkpoint on disk: FILE, the good copy before it in FILE.previous, and a lock on both.
//
// Every other file that we keep beside it has "euler" in its suffix, so it is nobody else's. If a
// FILE.previous is there that is no checkpoint, our copy takes such a name too.
#pragma once

#include "euler/runner/checkpoint/checkpoint.hpp"

namespace euler {

class CheckpointFile {
 public:
  // Throws CannotRun if the path is no place for a checkpoint, or if another run has the file. One
  // who only reads needs no lock, since a save replaces the file whole.
  explicit CheckpointFile(const files::Path& path, bool only_to_read = false);

  std::string name() const { return path_.string(); }
  bool is_locked() const { return lock_ && lock_->holds(); }

  // None if there is no file, or a new empty one. A damaged one gives way to the previous copy,
  // with a note. Changes nothing on disk.
  std::optional<Checkpoint> load(const Observer& observer);

  // Fails where save() would, and changes nothing.
  void rehearse(const Checkpoint& checkpoint) const;

  // If this fails, the last good copy is still whole.
  void save(const Checkpoint& checkpoint);

  // Deletes all its files.
  void remove();

 private:
  Checkpoint load_copy(const files::Path& path);
  files::Path beside(const char* suffix) const { return files::with_suffix(path_, suffix); }
  files::Path previous() const;
  files::Path hits_file() const { return beside(".euler-hits"); }
  files::Path temporary() const { return beside(".euler-tmp"); }

  files::Path path_;
  std::optional<files::Lock> lock_;

  // What is on disk, as far as this process has seen or made it.
  std::string good_text_;
  u64 hit_bytes_ = 0;
  bool is_damaged_ = false;
};

}  // namespace euler
