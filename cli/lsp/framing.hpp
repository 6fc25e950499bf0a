// Cuts a stream of bytes into the protocol's messages.
#pragma once

#include "cli/lsp/protocol.hpp"

namespace tabook::lsp {

class Framer {
  public:
    void add(std::string_view bytes) { bytes_ += bytes; }
    /// The next whole message. What is no header is passed over, up to the next one.
    std::optional<Json> next();

  private:
    std::string bytes_;
};

/// Discarded if it is no JSON, or is nested too deeply to be copied.
Json parse_message(std::string_view text);
std::string framed(const Json& message);

} // namespace tabook::lsp
