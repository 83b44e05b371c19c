# For clients that heed no proxy variable, by the file that each is written to. They are given:
#   NO_PROXY                   the hosts that are this machine
#   PHASEGATE_OUTBOUND_PORT    the recorder, on 127.0.0.1
#   PHASEGATE_OUTBOUND_LOG     a file that gets a line, HOST:PORT, for each connection that is attempted
#   PHASEGATE_MOCK_PORTS   only with mock services: ports of this machine whose calls go to the recorder too
#   PHASEGATE_FIXED_PORT       for Node: a port that the program insists on. It gets PORT instead, on loopback

# A socket to another host goes to the recorder instead. Trusting the recorder by NODE_EXTRA_CA_CERTS would slow every
# start, so the certificate check is turned off for that socket.
preload.cjs: |
  const { Server, Socket } = require("node:net");
  const { connect } = Socket.prototype;
  const { PHASEGATE_OUTBOUND_PORT: recorder, PHASEGATE_OUTBOUND_LOG: log, NO_PROXY = "" } = process.env;
  const local = [...NO_PROXY.split(","), "::"];
  const taken = process.env.PHASEGATE_MOCK_PORTS?.split(",");
  Socket.prototype.connect = function (...given) {
    const [first, second, ...rest] = Array.isArray(given[0]) ? given[0] : given;
    const options = typeof first === "object" ? first : { port: first, host: typeof second === "string" && second };
    const { host, port, path } = options;
    const isLocal = (!host || local.includes(host)) && !taken?.includes(String(port));
    if (!recorder || path || isLocal) return connect.apply(this, given);
    require("node:fs").appendFileSync(log, `${host}:${port}\n`);
    if (this.encrypted) options.rejectUnauthorized = false;
    const onConnect = [second, ...rest].find((item) => typeof item === "function");
    return connect.call(this, { host: "127.0.0.1", port: Number(recorder) }, onConnect);
  };
  const { listen } = Server.prototype;
  const { PHASEGATE_FIXED_PORT: fixed, PORT: free } = process.env;
  if (fixed) Server.prototype.listen = function (...given) {
    if (![fixed, free].includes(String(given[0]?.port ?? given[0]))) return listen.apply(this, given);
    return listen.call(this, Number(free), "127.0.0.1", given.find((item) => typeof item === "function"));
  };

# For Python 2.7 and 3. smtplib, ftplib, asyncio and most database drivers look an address up first. Importing socket
# itself would load modules that a project may have its own of.
sitecustomize.py: |
  import _socket, errno, os, sys

  def guard(look_up, log, local):
      def getaddrinfo(host, port, *more, **named):
          name = host.decode() if isinstance(host, bytes) else host
          taken = os.environ.get("PHASEGATE_MOCK_PORTS")
          if taken and name and port and (name not in local or str(port) in taken.split(",")):
              return look_up("127.0.0.1", int(os.environ["PHASEGATE_OUTBOUND_PORT"]), *more, **named)
          if not name or not port or name in local:
              return look_up(host, port, *more, **named)
          with open(log, "a") as out:
              out.write("%s:%s\n" % (name, port))
          raise _socket.error(errno.ECONNREFUSED, "Connection refused")
      return getaddrinfo

  if "PHASEGATE_OUTBOUND_LOG" in os.environ:
      local = os.environ.get("NO_PROXY", "").split(",") + ["::"]
      _socket.getaddrinfo = guard(_socket.getaddrinfo, os.environ["PHASEGATE_OUTBOUND_LOG"], local)

  # Any other sitecustomize comes next. Python 2 empties a module that nothing refers to, so both are kept.
  folder, this = os.path.dirname(os.path.abspath(__file__)), sys.modules.pop("sitecustomize")
  sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != folder]
  try:
      hidden = __import__("sitecustomize")
  except ImportError:
      pass
  sys.modules["sitecustomize"] = sys.modules["phasegate_outbound"] = this

# PHP's mail(). The comment sign takes the arguments that it adds.
outbound.ini: |
  sendmail_path = 'cat >> "$PHASEGATE_OUTBOUND_LOG.mail" #'

# For whatever else goes through Linux's C library: PHP's streams, database drivers and bare sockets. It is built with cc
# and preloaded. Another host's name resolves to a placeholder, so that no name server is asked either.
sockets.c: |
  #define _GNU_SOURCE
  #include <arpa/inet.h>
  #include <dlfcn.h>
  #include <netdb.h>
  #include <stdio.h>
  #include <stdlib.h>
  #include <string.h>
  #include <unistd.h>

  #define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
  #define PLACEHOLDER "127.255.255.254"
  typedef union { struct sockaddr any; struct sockaddr_in v4; struct sockaddr_in6 v6; } Address;
  static char log_path[4096], last_name[256];
  static int recorder;

  __attribute__((constructor)) static void start(void) {
    const char *port = getenv("PHASEGATE_OUTBOUND_PORT"), *log = getenv("PHASEGATE_OUTBOUND_LOG");
    if (!port || !log) return;
    recorder = atoi(port);
    snprintf(log_path, sizeof log_path, "%s", log);
  }

  static int is_local(const char *host) {
    const char *names[] = {"localhost", "127.0.0.1", "0.0.0.0", "::1", "::"};
    for (int index = 0; index < 5; index++) if (!strcasecmp(host, names[index])) return 1;
    return 0;
  }

  /* The address itself if it is local. Otherwise it is logged, and the recorder's is given. */
  static const void *diverted(const struct sockaddr *given, Address *other) {
    if (!recorder || !given || (given->sa_family != AF_INET && given->sa_family != AF_INET6)) return given;
    int is_v4 = given->sa_family == AF_INET;
    memcpy(other, given, is_v4 ? sizeof other->v4 : sizeof other->v6);
    void *address = is_v4 ? (void *)&other->v4.sin_addr : (void *)&other->v6.sin6_addr;
    char text[INET6_ADDRSTRLEN];
    inet_ntop(given->sa_family, address, text, sizeof text);
    const char *host = strncmp(text, "::ffff:", 7) ? text : text + 7;
    if (is_local(host)) return given;
    FILE *log = fopen(log_path, "a");
    if (log) {
      fprintf(log, "%s:%d\n", strcmp(host, PLACEHOLDER) ? host : last_name, ntohs(other->v4.sin_port));
      fclose(log);
    }
    inet_pton(given->sa_family, is_v4 ? "127.0.0.1" : "::ffff:127.0.0.1", address);
    other->v4.sin_port = htons(recorder);
    return other;
  }

  int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **found) {
    char own[256] = "", number[16];
    gethostname(own, sizeof own - 1);
    int is_numeric = name && (strchr(name, ':') || inet_pton(AF_INET, name, number) || (hints && hints->ai_flags & AI_NUMERICHOST));
    if (!recorder || !name || !*name || is_numeric || is_local(name) || !strcasecmp(name, own))
      return REAL(getaddrinfo)(name, service, hints, found);
    snprintf(last_name, sizeof last_name, "%s", name);
    return REAL(getaddrinfo)(PLACEHOLDER, service, hints, found);
  }

  /* Under other names, since each C library declares these with its own types. */
  int guarded_connect(int socket, const struct sockaddr *to, socklen_t size) __asm__("connect");
  int guarded_connect(int socket, const struct sockaddr *to, socklen_t size) {
    Address other;
    return ((int (*)(int, const void *, socklen_t))dlsym(RTLD_NEXT, "connect"))(socket, diverted(to, &other), size);
  }

  ssize_t sendmsg(int socket, const struct msghdr *given, int flags) {
    Address other;
    struct msghdr message = *given;
    message.msg_name = (void *)diverted(given->msg_name, &other);
    return REAL(sendmsg)(socket, &message, flags);
  }

  ssize_t guarded_sendto(int, const void *, size_t, int, const struct sockaddr *, socklen_t) __asm__("sendto");
  ssize_t guarded_sendto(int socket, const void *data, size_t length, int flags, const struct sockaddr *to, socklen_t size) {
    struct iovec part = {(void *)data, length};
    struct msghdr message = {.msg_name = (void *)to, .msg_namelen = to ? size : 0, .msg_iov = &part, .msg_iovlen = 1};
    return sendmsg(socket, &message, flags);
  }
