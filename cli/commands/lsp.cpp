// tabook lsp: the language server, on standard input and output.
#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "cli/lsp/framing.hpp"
#include "cli/lsp/server.hpp"
#include "cli/platform/system.hpp"

namespace tabook {

void language_server(const Options& options, Workspace& /*workspace*/, Report& /*report*/) {
    constexpr int pause = 20; // milliseconds without a message, after which the book is read
    lsp::Server server(request_for_any_book(options));
    lsp::Framer framer;
    for (std::string bytes; !server.has_exited() && !(bytes = read_input()).empty();) {
        framer.add(bytes);
        for (std::optional<lsp::Json> message; !server.has_exited() && (message = framer.next());)
            if (const auto reply = server.take(*message)) write_stream(stdout, lsp::framed(*reply));
        if (server.has_exited() || input_waits(pause)) continue;
        for (const lsp::Json& message : server.news()) write_stream(stdout, lsp::framed(message));
    }
}

} // namespace tabook
