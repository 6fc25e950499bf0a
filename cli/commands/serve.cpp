// tabook serve: the site on the loopback address, rebuilt at each save.
#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "cli/platform/system.hpp"
#include "cli/serve/desk.hpp"
#include "filter/base/text.hpp"

namespace tabook {
namespace {

constexpr int usual_port = 8286;

/// A page elsewhere can point a name of its own at this machine; its requests then carry that name.
bool is_loopback_host(const std::string& header) {
    const std::string host = ascii_lower(header);
    const std::size_t colon = host.rfind(':');
    const bool has_port = colon != npos && parse_integer(host.substr(colon + 1)).has_value();
    return among(host.substr(0, has_port ? colon : npos), "localhost 127.0.0.1 [::1]");
}

} // namespace

void serve(const Options& options, Workspace& /*workspace*/, Report& /*report*/) {
    const auto wanted = options.has("port") ? parse_integer(options.value("port")) : usual_port;
    if (!wanted || *wanted < 0 || *wanted > 65535)
        throw Failure(cat("--port must be a number from 0 to 65535, not ", quote(options.value("port"))));
    Desk desk(request_of(options), options.has("strict"));
    const int port = start_server(static_cast<int>(*wanted), [&](const Request& request) {
        if (!is_loopback_host(request.host)) return Reply{403, "text/plain", "tabook serves only localhost.\n"};
        if (!among(request.method, "GET HEAD") || !request.path.starts_with('/'))
            return Reply{405, "text/plain", "Only GET.\n"};
        return desk.answer(request.path.substr(1), request.query);
    });
    if (port < 0) throw Failure("cannot listen on the loopback address");
    write_stream(stdout,
                 cat(*wanted != 0 && port != *wanted ? cat("Port ", *wanted, " is taken. ") : "",
                     "Open http://127.0.0.1:", port, "/ in a browser. Each save shows there at once; Ctrl+C stops.\n"));
    desk.watch();
}

} // namespace tabook
