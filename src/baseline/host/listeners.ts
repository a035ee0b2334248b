import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { SocketAddress } from "node:net";
import { endianness } from "node:os";
import { promisify } from "node:util";

export interface Listener {
  /** `0.0.0.0`, `::` and `*` are every interface. */
  address: string;
  port: number;
  /** Unknown for another user's process. */
  pid?: number;
}

/** The TCP sockets that listen on this machine, read from the system's tables. Nothing is connected to. */
export async function listListeners(platform: NodeJS.Platform = process.platform): Promise<Listener[]> {
  if (platform === "linux") return fromProc();
  if (platform === "win32") return parseNetstat((await promisify(execFile)("netstat", ["-ano"])).stdout);
  // A service's PATH on macOS may lack /usr/sbin.
  const lsof = existsSync("/usr/sbin/lsof") ? "/usr/sbin/lsof" : "lsof";
  try {
    return parseLsof((await promisify(execFile)(lsof, ["-nPw", "-iTCP", "-sTCP:LISTEN", "-Fpn"])).stdout);
  } catch (error) {
    // lsof exits with 1 when nothing listens.
    const { code, stdout = "" } = error as { code?: unknown; stdout?: string };
    if (code === 1) return parseLsof(stdout);
    throw error;
  }
}

function splitAddress(text: string): Listener {
  const colon = text.lastIndexOf(":");
  return { address: text.slice(0, colon).replace(/^\[|\]$/g, ""), port: Number(text.slice(colon + 1)) };
}

export function parseLsof(output: string): Listener[] {
  let pid: number | undefined;
  return output.split("\n").flatMap((line) => {
    if (line.startsWith("p")) pid = Number(line.slice(1));
    return line.startsWith("n") ? { ...splitAddress(line.slice(1)), pid } : [];
  });
}

/** The state is in the system's language, so a listener is told by its far port being 0. */
export function parseNetstat(output: string): Listener[] {
  const rows = output.matchAll(/^\s*TCP\s+(\S+)\s+\S+:0\s.*?(\d+)\s*$/gm);
  return [...rows.map(([, local = "", pid]) => ({ ...splitAddress(local), pid: Number(pid) }))];
}

function fromProc(): Listener[] {
  const LISTENING = "0A";
  const rows = ["/proc/net/tcp", ...["/proc/net/tcp6"].filter(existsSync)]
    .flatMap((table) => readFileSync(table, "utf8").split("\n"))
    .map((line) => line.trim().split(/\s+/))
    .filter((columns) => columns[3] === LISTENING);
  const owners = rows.length > 0 ? socketOwners() : undefined;
  return rows.map(([, local = "", , , , , , , , inode]) => {
    const [address = "", port = ""] = local.split(":");
    return { address: decodeAddress(address), port: Number.parseInt(port, 16), pid: owners?.get(`socket:[${inode}]`) };
  });
}

/** The kernel prints each 32-bit word in the machine's byte order. */
function decodeAddress(hex: string): string {
  const bytes = Buffer.from(hex, "hex");
  if (endianness() === "LE") bytes.swap32();
  if (bytes.length === 4) return bytes.join(".");
  return new SocketAddress({ address: bytes.toString("hex").replace(/(.{4})(?!$)/g, "$1:"), family: "ipv6" }).address;
}

function socketOwners(): Map<string, number> {
  const owners = new Map<string, number>();
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    for (const descriptor of orNothing(() => readdirSync(`/proc/${pid}/fd`)) ?? []) {
      owners.set(orNothing(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`)) ?? "", Number(pid));
    }
  }
  return owners;
}

/** A process may belong to another user, or end while it is read. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
