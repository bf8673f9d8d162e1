#pragma once

#include "server/microhttpd.hpp"
#include "server/response.hpp"

/// Responses on their way to a connection. Each runs on that connection's own thread.
namespace thenar::server {

/// Before any of a request's body is taken, or after all of it.
MHD_Result queue_reply(MHD_Connection* connection, Response response);

/// In the middle of a body, when libmicrohttpd sends nothing. The connection must be closed afterwards.
void interrupt_with(MHD_Connection* connection, const Response& response);

/// Discards for a short while what the client is still sending. Closing a socket with bytes unread resets
/// it, and most clients would then report that instead of the reply.
void linger(MHD_Connection* connection);

}  // namespace thenar::server
