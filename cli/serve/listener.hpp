// The preview's HTTP server, by cpp-httplib. It is a module that only `tabook serve` loads: starting cpp-httplib
// and its TLS library would add a tenth to the time of every build.
#pragma once

#include <functional>
#include <string>

namespace tabook {

struct Request {
    std::string method;
    std::string host;
    std::string path;
    std::string query; // the parameter `q`
};

struct Reply {
    int status = 200;
    std::string type{};
    std::string bytes{};
};

/// Answers on the loopback address, from threads of its own, until the program ends. Returns the port: `wanted` if
/// that is free, else any; negative if there is none.
extern "C" int tabook_listen(int wanted, void (*prepare_socket)(int),
                             const std::function<Reply(const Request&)>& answer);

} // namespace tabook
