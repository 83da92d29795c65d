// A save has three steps: claim a temporary beside the file, write to it, and rename it.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <gradus/atomic_file.hpp>
#include <gradus/error.hpp>
#include <system_error>
#include <utility>

namespace gradus {
namespace {

// Renaming onto a link would replace the link. The file that it names need not exist yet.
std::filesystem::path behind_links(std::filesystem::path path) {
  constexpr int most_hops = 64;  // links may go round in a circle
  std::error_code not_a_link;
  for (int hops = 0; hops < most_hops; ++hops) {
    const std::filesystem::path next = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

// `.NAME.partial`, beside `target`. A name has at most 255 bytes, so a long one is cut short, and
// between two characters, since some systems insist on whole UTF-8.
std::filesystem::path temporary_for(const std::filesystem::path& target) {
  const auto is_inside_character = [](char byte) { return (byte & 0xC0) == 0x80; };
  const std::string name = target.filename().string();
  std::size_t kept = std::min<std::size_t>(name.size(), 240);
  while (kept > 0 && is_inside_character(name[kept])) --kept;
  return target.parent_path() / ("." + name.substr(0, kept) + ".partial");
}

// The system drops a lock however its holder ends, so a temporary without one is abandoned. On a
// file system that has no locks, we go ahead without.
bool try_to_lock(int file) { return flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

// Whether `path` still leads to this open file.
bool is_still_at(int file, const std::filesystem::path& path) {
  struct stat opened {};
  struct stat named {};
  if (fstat(file, &opened) != 0 || stat(path.c_str(), &named) != 0) return false;
  return opened.st_ino == named.st_ino;
}

void copy_permissions(const std::filesystem::path& from, int to) {
  struct stat old {};
  if (stat(from.c_str(), &old) == 0) fchmod(to, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

// A file's name is kept in its folder. Some file systems cannot flush one, which does no harm.
void flush_folder_of(const std::filesystem::path& path) {
  const int folder = open((path.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

}  // namespace

AtomicFile::AtomicFile(const std::filesystem::path& path)
    : path_(path), target_(behind_links(path)), temporary_(temporary_for(target_)) {
  if (path.empty()) throw FileError("cannot write a file whose name is empty");
  check_replaceable();
  claim_temporary();
  copy_permissions(target_, descriptor_);
  check(ftruncate(descriptor_, 0));  // a save that was killed may have left bytes in it
}

void AtomicFile::write(std::string_view bytes) {
  check_open();
  constexpr std::size_t most_at_once = 1 << 30;  // macOS refuses 2 GiB
  while (!bytes.empty()) {
    const ssize_t written =
        ::write(descriptor_, bytes.data(), std::min(bytes.size(), most_at_once));
    if (written < 0 && errno == EINTR) continue;  // a signal came first
    check(written);
    bytes.remove_prefix(written);
    size_ = std::max(size_, position_ += written);
  }
}

void AtomicFile::seek(std::int64_t position) {
  check_open();
  check(position_ = lseek(descriptor_, position, SEEK_SET));
}

void AtomicFile::commit() {
  check_open();
  check(fsync(descriptor_));
  check(std::rename(temporary_.c_str(), target_.c_str()));
  close(std::exchange(descriptor_, -1));
  flush_folder_of(target_);
}

AtomicFile::~AtomicFile() { discard(); }

void AtomicFile::check_replaceable() {
  struct stat old {};
  const int status = stat(path_.c_str(), &old);
  if (status < 0 && errno == ENOENT) return;  // there is nothing to replace
  check(status);
  if (S_ISDIR(old.st_mode)) fail("it is a folder, not a file");
  if (!S_ISREG(old.st_mode)) fail("it is a pipe or a device, not a plain file");
  if (access(path_.c_str(), W_OK) != 0) fail("it is read-only");
}

void AtomicFile::claim_temporary() {
  // If a link or a pipe has the temporary's name, do not follow the one or wait for the other.
  constexpr int flags = O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  const int file = open(temporary_.c_str(), flags, 0666);
  check(file);
  // The last holder may have renamed it between our opening and our locking.
  if (!try_to_lock(file) || !is_still_at(file, temporary_)) {
    close(file);
    fail("something else is saving it at this moment");
  }
  descriptor_ = file;  // only now is it ours to discard
}

void AtomicFile::discard() {
  if (descriptor_ < 0) return;
  unlink(temporary_.c_str());
  close(std::exchange(descriptor_, -1));
}

void AtomicFile::check_open() {
  if (descriptor_ < 0) fail("it has been committed or given up");
}

void AtomicFile::check(std::int64_t status) {
  if (status >= 0) return;
  if (errno == ENOENT) fail("its folder does not exist");
  if (errno == ENOSPC) fail("the disk is full");
  fail(std::generic_category().message(errno));
}

void AtomicFile::fail(std::string_view cause) {
  discard();
  throw FileError("cannot write {}: {}", path_.string(), cause);
}

}  // namespace gradus
