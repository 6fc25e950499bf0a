// tabook serve: the site on the loopback address, rebuilt at each save.
#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "cli/platform/system.hpp"
#include "cli/serve/desk.hpp"
#include "filter/base/text.hpp"

namespace tabook {

void serve(const Options& options, Workspace& /*workspace*/, Report& /*report*/) {
    const int wanted = port_for(options, 8286);
    Desk desk(request_of(options), {.strict = options.has("strict")});
    const int port = start_server(wanted, std::bind_front(&Desk::answer, &desk));
    write_stream(stdout,
                 cat(wanted != 0 && port != wanted ? cat("Port ", wanted, " is taken. ") : "",
                     "Open http://127.0.0.1:", port, "/ in a browser. Each save shows there at once; Ctrl+C stops.\n"));
    desk.watch();
}

} // namespace tabook
