#include "peer_user.h"

#include <arpa/inet.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <sys/socket.h>

#include "base/fail.h"
#include "file/file.h"

namespace rwd::server {

Result<uid_t> user_of_peer(const std::string& address, int port, int own_port) {
  struct {
    nlmsghdr head;
    inet_diag_req_v2 query;
  } request{};
  request.head = {.nlmsg_len = sizeof request,
                  .nlmsg_type = SOCK_DIAG_BY_FAMILY,
                  .nlmsg_flags = NLM_F_REQUEST,
                  .nlmsg_seq = 0,
                  .nlmsg_pid = 0};
  request.query.sdiag_family = AF_INET;
  request.query.sdiag_protocol = IPPROTO_TCP;
  inet_diag_sockid& wanted = request.query.id;
  wanted.idiag_sport = htons(static_cast<std::uint16_t>(port));
  wanted.idiag_dport = htons(static_cast<std::uint16_t>(own_port));
  wanted.idiag_src[0] = inet_addr(address.c_str());
  wanted.idiag_dst[0] = htonl(INADDR_LOOPBACK);
  wanted.idiag_cookie[0] = wanted.idiag_cookie[1] = INET_DIAG_NOCOOKIE;

  struct {
    nlmsghdr head;
    inet_diag_msg found;
  } reply{};
  const File kernel(socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG), "sock_diag");
  if (kernel.descriptor() < 0 || send(kernel.descriptor(), &request, sizeof request, 0) < 0 ||
      recv(kernel.descriptor(), &reply, sizeof reply, 0) < 0)
    return io_error("Linux's list of sockets", "read");
  // A socket that was closed lingers as root's, and for one that is gone Linux may give a listener.
  if (reply.head.nlmsg_type != SOCK_DIAG_BY_FAMILY || reply.found.idiag_inode == 0 ||
      reply.found.id.idiag_dport != wanted.idiag_dport)
    return fail(Reason::Io, "Linux does not say whose the connection is");
  return reply.found.idiag_uid;
}

}  // namespace rwd::server
