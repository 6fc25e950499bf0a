#include "cli/serve/server.hpp"

#include "cli/platform/system.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"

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

/// It compares digests, whose timing tells nothing of the token.
bool is_admitted(const httplib::Request& request, const std::string& prefix) {
    const std::string host = request.get_header_value("Host");
    const bool is_own =
        request.has_header("Origin") ? request.get_header_value("Origin") == "http://" + host : request.method == "GET";
    return is_loopback_host(host) && is_own && sha256(request.path.substr(0, prefix.size())) == sha256(prefix);
}

void send(Reply reply, const httplib::Request& request, httplib::Response& response) {
    response.status = reply.status == 200 && !request.ranges.empty() ? 206 : reply.status; // cpp-httplib cuts the body
    response.set_header("Accept-Ranges", "bytes");
    response.set_header("Cache-Control", "no-store");
    response.set_header("Cross-Origin-Resource-Policy", "same-origin");
    response.set_header("Content-Type", reply.type + (reply.type.starts_with("text/") ? "; charset=utf-8" : ""));
    response.body = std::move(reply.bytes);
    // Compressing would take longer than sending, and cpp-httplib has no other switch for it.
    const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
}

int listen(int wanted, const std::function<void(httplib::Server&)>& set_up) {
    constexpr const char* loopback = "127.0.0.1";
    const auto server = std::make_shared<httplib::Server>();
    server->new_task_queue = [] { return new httplib::ThreadPool(32); }; // each open tab holds a few
    server->set_tcp_nodelay(true);
    server->set_keep_alive_max_count(1000);
    server->set_socket_options(allow_rebinding);
    set_up(*server);
    const int port = wanted == 0                              ? server->bind_to_any_port(loopback)
                     : server->bind_to_port(loopback, wanted) ? wanted
                                                              : -1;
    if (port < 0 && wanted != 0) return listen(0, set_up); // a server binds only once
    if (port < 0) throw Failure("cannot listen on the loopback address");
    std::thread([server] { server->listen_after_bind(); }).detach();
    return port;
}

} // namespace

std::string Request::operator[](const std::string& name) const {
    const auto found = parameters.find(name);
    return found == parameters.end() ? "" : found->second;
}

int start_server(int wanted, const Responder& answer) {
    return listen(wanted, [&](httplib::Server& server) {
        server.set_payload_max_length(0);
        server.set_pre_routing_handler([answer](const httplib::Request& request, httplib::Response& response) {
            send(reply_to(request, answer), request, response);
            return httplib::Server::HandlerResponse::Handled;
        });
    });
}

int start_private_server(int wanted, const std::string& token, const std::function<Reply(const Request&)>& answer) {
    const std::string prefix = cat('/', token, '/');
    const auto guard = [prefix](const httplib::Request& request, httplib::Response& response) {
        if (is_admitted(request, prefix)) return httplib::Server::HandlerResponse::Unhandled;
        send({403, "text/plain",
              "This address is out of date or incomplete. Open the one that `tabook edit` printed.\n"},
             request, response);
        response.set_header("Connection", "close"); // as its body has not been read
        return httplib::Server::HandlerResponse::Handled;
    };
    const auto handle = [prefix, answer](const httplib::Request& request, httplib::Response& response) {
        send(answer({request.method == "POST", request.path.substr(prefix.size()), request.params, request.body}),
             request, response);
    };
    return listen(wanted, [&](httplib::Server& server) {
        server.set_payload_max_length(limits::asset_bytes);
        server.set_default_headers(
            {{"Content-Security-Policy",
              "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
              "font-src 'self' data:; frame-src http://127.0.0.1:*; frame-ancestors 'none'"},
             {"Referrer-Policy", "same-origin"},
             {"X-Content-Type-Options", "nosniff"}});
        server.set_pre_routing_handler(guard);
        server.Get(prefix + "[a-z.-]{0,40}", handle);
        server.Post(prefix + "[a-z.-]{0,40}", handle);
    });
}

} // namespace tabook
