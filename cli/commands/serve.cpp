// tabook serve: the site on the loopback address, rebuilt at each save.
#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "cli/platform/system.hpp"
#include "cli/serve/desk.hpp"
#include "filter/base/text.hpp"

namespace tabook {

void serve(const Options& options, Workspace& /*workspace*/, Report& /*report*/) {
    constexpr int usual_port = 8286;
    const auto wanted = options.has("port") ? parse_integer(options.value("port")) : usual_port;
    if (!wanted || *wanted < 0 || *wanted > 65535)
        throw Failure(cat("--port must be a number from 0 to 65535, not ", quote(options.value("port"))));
    Desk desk(request_of(options), options.has("strict"));
    const int port = start_server(static_cast<int>(*wanted), std::bind_front(&Desk::answer, &desk));
    if (port < 0) throw Failure("cannot listen on the loopback address");
    write_stream(stdout,
                 cat(*wanted != 0 && port != *wanted ? cat("Port ", *wanted, " is taken. ") : "",
                     "Open http://127.0.0.1:", port, "/ in a browser. Each save shows there at once; Ctrl+C stops.\n"));
    desk.watch();
}

} // namespace tabook
