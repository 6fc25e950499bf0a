#include "cli/serve/server.hpp"

#include "cli/platform/system.hpp"
#include "filter/base/text.hpp"

#include <httplib.h>

#include <thread>

namespace tabook {
namespace {

/// A page elsewhere can point a name of its own at this machine; its requests then carry that name.
bool is_loopback_host(const std::string& header) {
    const std::string host = ascii_lower(header);
    const std::size_t colon = host.rfind(':');
    const bool has_port = colon != npos && parse_integer(host.substr(colon + 1)).has_value();
    return among(host.substr(0, has_port ? colon : npos), "localhost 127.0.0.1 [::1]");
}

Reply reply_to(const httplib::Request& request, const Responder& answer) {
    if (!is_loopback_host(request.get_header_value("Host")))
        return {403, "text/plain", "tabook serves only localhost.\n"};
    if (!among(request.method, "GET HEAD") || !request.path.starts_with('/')) return {405, "text/plain", "Only GET.\n"};
    return answer(request.path.substr(1), request.get_param_value("q"));
}

} // namespace

int start_server(int wanted, const Responder& answer) {
    constexpr const char* loopback = "127.0.0.1";
    const auto server = std::make_shared<httplib::Server>();
    server->new_task_queue = [] { return new httplib::ThreadPool(32); }; // each open tab holds a few
    server->set_tcp_nodelay(true);
    server->set_keep_alive_max_count(1000);
    server->set_payload_max_length(0);
    server->set_socket_options(allow_rebinding);
    server->set_pre_routing_handler([answer](const httplib::Request& request, httplib::Response& response) {
        Reply reply = reply_to(request, answer);
        response.status =
            reply.status == 200 && !request.ranges.empty() ? 206 : reply.status; // cpp-httplib cuts the body
        response.set_header("Accept-Ranges", "bytes");
        response.set_header("Cache-Control", "no-store");
        response.set_header("Cross-Origin-Resource-Policy", "same-origin");
        response.set_header("Content-Type", reply.type + (reply.type.starts_with("text/") ? "; charset=utf-8" : ""));
        response.body = std::move(reply.bytes);
        // Compressing would take longer than sending, and cpp-httplib has no other switch for it.
        const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
        return httplib::Server::HandlerResponse::Handled;
    });
    const int port = wanted == 0                              ? server->bind_to_any_port(loopback)
                     : server->bind_to_port(loopback, wanted) ? wanted
                                                              : -1;
    if (port < 0 && wanted != 0) return start_server(0, answer); // a server binds only once
    if (port >= 0) std::thread([server] { server->listen_after_bind(); }).detach();
    return port;
}

} // namespace tabook
