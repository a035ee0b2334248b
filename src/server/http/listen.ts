import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { UserError } from "#model/user-error.ts";

/** What binding `::1` gives on a machine without IPv6. */
const NO_IPV6 = ["EADDRNOTAVAIL", "EAFNOSUPPORT"];

export interface Listener {
  port: number;
  close(): Promise<void>;
}

/** Takes the port on both loopback addresses: a browser may try either for `localhost`, and both must be us. */
export async function listenOnLoopback(port: number, answer: RequestListener): Promise<Listener> {
  const servers: Server[] = [];
  const bind = async (host: string, wanted: number): Promise<number> => {
    const server = createServer({ requestTimeout: 30_000 }, answer).listen(wanted, host);
    await once(server, "listening");
    servers.push(server);
    return (server.address() as AddressInfo).port;
  };
  const close = async (): Promise<void> => {
    const closed = servers.map((server) => once(server.close(), "close"));
    for (const server of servers) server.closeAllConnections();
    await Promise.all(closed);
  };

  try {
    const taken = await bind("127.0.0.1", port);
    await bind("::1", taken).catch((error) => {
      if (!NO_IPV6.includes(error.code)) throw error;
    });
    return { port: taken, close };
  } catch (error) {
    await close();
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE" && port === 0) return listenOnLoopback(port, answer);
    if (code === "EADDRINUSE") {
      throw new UserError(`Port ${port} is in use: stop what holds it, or choose another with --port.`);
    }
    if (code === "EACCES") throw new UserError(`Port ${port} needs privileges: choose one above 1023 with --port.`);
    throw error;
  }
}
