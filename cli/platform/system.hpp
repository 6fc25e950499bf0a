// All that tabook asks of POSIX. A port to another system replaces system.cpp and programs.cpp alone.
#pragma once

#include "filter/base/source.hpp"

#include <cstdio>
#include <vector>

namespace tabook {

/// Makes a file-size limit or a closed pipe a failed write, not the end of the program.
void prepare_process();

/// From now on Ctrl+C does not end the program at once, but makes `was_interrupted` true. A second one does.
void catch_interrupt();
bool was_interrupted();

/// Between the folders of a list.
constexpr char path_separator = ':';

/// Where to look for hyphenation patterns and colour profiles: first among those that an archive brings along.
std::vector<fs::path> data_folders();

/// Whether a path is "-", or the system's own name for standard output.
bool is_standard_output(const fs::path& path);
/// Whether a person is watching this stream.
bool is_terminal(std::FILE* stream);

/// Writes a file that does not exist yet. With `durable`, it is on the disk before this returns.
void write_new_file(const fs::path& path, std::string_view bytes, bool durable = false);
void write_stream(std::FILE* stream, std::string_view bytes);

/// What has come on standard input, for which it waits. Nothing at its end.
std::string read_input();
/// Whether more comes there within so many milliseconds.
bool input_waits(int milliseconds);

/// Lets a server take the port that it has just left, but never one that another is listening on.
void allow_rebinding(int socket);

/// What has come from a file's descriptor, for which it waits. Nothing at its end.
std::string read_some(int file);

/// Waits until no other tabook is writing in a folder, and keeps them out. The system lets go if we are killed.
class FolderClaim {
  public:
    explicit FolderClaim(const fs::path& folder);
    FolderClaim(const FolderClaim&) = delete;
    FolderClaim& operator=(const FolderClaim&) = delete;
    ~FolderClaim();

  private:
    int descriptor_;
};

} // namespace tabook
