// tabook edit: a page in the browser on which to write the book.
#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "cli/edit/editor.hpp"
#include "cli/platform/system.hpp"
#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"

#include <future>

namespace tabook {
namespace {

/// The flags that say how the book is read.
std::vector<std::string> flags_for_buttons(const Options& options) {
    std::vector<std::string> words;
    for (const Assignment& setting : options.settings)
        words.push_back(cat("--metadata=", setting.key, '=', setting.values[0]));
    for (const auto& [name, value] : options.given)
        if (among(name, "encoding resource-path unsafe-html no-lock"))
            words.push_back(cat("--", name, value.empty() ? "" : "=", value));
    return words;
}

} // namespace

void edit(const Options& options, Workspace& /*workspace*/, Report& /*report*/) {
    for (const fs::path& path : options.arguments) {
        if (path == "-") throw Failure("standard input cannot be edited\nname the book's file");
        require_source(path);
    }
    // The server's threads outlast this function, if it fails.
    const auto editor = std::make_shared<Editor>(request_for_any_book(options), flags_for_buttons(options));
    const std::string token = hex(random_bytes(16));
    const int port = start_private_server(port_for(options, 8287), token, std::bind_front(&Editor::answer, editor));
    const std::string origin = cat("http://127.0.0.1:", port);
    editor->begin(origin);

    const std::string address = cat(origin, '/', token, '/');
    const bool is_opened = !options.has("no-browser") && open_in_browser(address);
    write_stream(stdout, cat(is_opened ? "The editor is opening in your browser. If it does not, open" : "Open",
                             " this address, and show it to nobody:\n\n    ", address,
                             "\n\nLeave this window open while you write. Ctrl+C stops.\n"));
    std::promise<void> never;
    never.get_future().wait();
}

} // namespace tabook
