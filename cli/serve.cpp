// tabook serve: the site on the loopback address, rebuilt at each save.
#include "cli/commands.hpp"
#include "cli/desk.hpp"
#include "cli/system.hpp"
#include "filter/text.hpp"

#include <httplib.h>

#include <thread>

namespace tabook {
namespace {

constexpr int usual_port = 8286;
constexpr const char* loopback = "127.0.0.1";

/// A page elsewhere can point a name of its own at this machine; its requests then carry that name.
bool is_loopback_host(const std::string& header) {
    const std::string host = ascii_lower(header);
    const std::size_t colon = host.rfind(':');
    const bool has_port = colon != npos && parse_integer(host.substr(colon + 1)).has_value();
    return among(host.substr(0, has_port ? colon : npos), "localhost 127.0.0.1 [::1]");
}

} // namespace

void serve(const Options& options, Report& /*report*/) {
    const auto wanted = options.has("port") ? parse_integer(options.value("port")) : usual_port;
    if (!wanted || *wanted < 0 || *wanted > 65535)
        throw Failure(cat("--port must be a number from 0 to 65535, not ", quote(options.value("port"))));
    if (options.arguments.empty())
        throw Failure("no book was named\ngive its Markdown file, as in: tabook serve book.md");
    Desk desk(options);

    httplib::Server server;
    server.new_task_queue = [] { return new httplib::ThreadPool(32); }; // each open tab holds a few
    server.set_tcp_nodelay(true);
    server.set_keep_alive_max_count(1000);
    server.set_payload_max_length(0);
    server.set_socket_options(allow_rebinding);
    server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        Desk::Reply reply{403, "text/plain", "tabook serves only localhost.\n"};
        if (is_loopback_host(request.get_header_value("Host")))
            reply = among(request.method, "GET HEAD") && request.path.starts_with('/')
                        ? desk.answer(request.path.substr(1), request.get_param_value("q"))
                        : Desk::Reply{405, "text/plain", "Only GET.\n"};
        response.status = reply.status;
        response.set_header("Cache-Control", "no-store");
        response.set_header("Cross-Origin-Resource-Policy", "same-origin");
        response.set_header(
            "Content-Type",
            reply.type + (reply.type.starts_with("text/") && !contains(reply.type, ";") ? "; charset=utf-8" : ""));
        response.body = std::move(reply.bytes);
        // Compressing would take longer than sending, and cpp-httplib has no other switch for it.
        const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
        return httplib::Server::HandlerResponse::Handled;
    });

    int port = static_cast<int>(*wanted);
    if (port == 0 || !server.bind_to_port(loopback, port)) port = server.bind_to_any_port(loopback);
    if (port < 0) throw Failure("cannot listen on the loopback address");
    write_stream(stdout,
                 cat(*wanted != 0 && port != *wanted ? cat("Port ", *wanted, " is taken. ") : "", "Open http://",
                     loopback, ':', port, "/ in a browser. Each save shows there at once; Ctrl+C stops.\n"));
    std::thread([&] { server.listen_after_bind(); }).detach();
    desk.watch();
}

} // namespace tabook
