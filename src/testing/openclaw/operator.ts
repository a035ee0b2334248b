import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";

/** A client of the gateway's WebSocket protocol that can be shown approval cards, as the Control UI can. */
export class Operator {
  readonly #frames = new EventEmitter();
  readonly #socket: WebSocket;

  private constructor(port: number) {
    this.#socket = new WebSocket(`ws://127.0.0.1:${port}`);
    this.#socket.addEventListener("message", ({ data }) => {
      const frame = JSON.parse(data);
      this.#frames.emit(frame.event ?? frame.id, frame);
    });
  }

  static async connect(port: number, token: string) {
    const operator = new Operator(port);
    await operator.next("connect.challenge");
    await operator.request("connect", {
      minProtocol: 4,
      maxProtocol: 4,
      client: { id: "gateway-client", version: "1", platform: process.platform, mode: "backend" },
      role: "operator",
      scopes: ["operator.admin"],
      caps: ["approvals"],
      auth: { token },
    });
    return operator;
  }

  /** The payload of the next event of that name, or of the response with that id. */
  async next(name: string) {
    const [{ error, payload }] = await once(this.#frames, name);
    if (error) throw new Error(JSON.stringify(error));
    return payload;
  }

  request(method: string, params: object) {
    const id = randomUUID();
    this.#socket.send(JSON.stringify({ type: "req", id, method, params }));
    return this.next(id);
  }

  close() {
    this.#socket.close();
  }
}
