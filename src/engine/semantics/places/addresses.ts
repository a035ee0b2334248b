import { anyOf } from "#engine/pattern.ts";
import { compiled } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";

const lists = compiled(({ knowledge }) => ({
  isTrusted: anyOf(knowledge.trusted.map((name) => name.toLowerCase())),
  classes: new Map(Object.entries(knowledge.hosts).flatMap(([name, hosts]) => hosts.map((host) => [host, name]))),
}));

export const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;

/** The longest name that DNS allows, with a port. */
const LONGEST_AUTHORITY = 260;
const LOOPBACK = /^(?:127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|(?:.+\.)?localhost|localhost\.localdomain|ip6-localhost)$/;
const LINK_LOCAL = /^169\.254\.\d+\.\d+$/;
const PRIVATE_IP =
  /^(?:(?:10\.\d+|192\.168|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$|\[f[cde])/;
const PRIVATE_NAME = /^[^.[]+$|\.(?:local|internal|lan|home\.arpa)$/;
const MAPPED_IPV4 = /^\[::ffff:([\da-f]+):([\da-f]+)\]$/;
/** Public names that resolve to the address that they spell. */
const SPELLED_IP = /(?:^|[.-])(\d+)[.-](\d+)[.-](\d+)[.-](\d+)\.(?:nip|sslip)\.io$/;

/** Host and port in their usual spelling, whatever the scheme; nothing where the host cannot be known. */
export function endpointOf(address: string): { host: string; port: number } | undefined {
  const [authority = ""] = address.replace(SCHEME, "").split(/[/?#\\]/, 1);
  const named = authority.replace(/‹[^‹›]*›/g, "‹").replace(/«[^«»]*»/g, "0");
  const written = named.slice(named.lastIndexOf("@") + 1).replace(/:[‹*]$/, "");
  // Only for http does the URL parser read the octal, hexadecimal and short forms of an IP address.
  const url = written.includes("‹") || written.length > LONGEST_AUTHORITY ? null : URL.parse(`http://${written}`);
  if (!url) return undefined;
  const name = url.hostname.replace(/\.$/, "");
  const mapped = MAPPED_IPV4.exec(name)?.slice(1);
  const bytes = mapped?.map((hex) => Number.parseInt(hex, 16)).flatMap((half) => [half >> 8, half & 255]);
  return { host: (bytes ?? SPELLED_IP.exec(name)?.slice(1))?.join(".") ?? name, port: Number(url.port) };
}

export function classOfAddress(address: string, { policy, installation }: Scene): string | undefined {
  const endpoint = endpointOf(address);
  if (!endpoint) return undefined;
  const { host, port } = endpoint;
  const { isTrusted, classes } = lists(policy);
  let listed: string | undefined;
  for (let name = host; name && !listed; name = name.slice(name.indexOf(".") + 1 || name.length))
    listed = classes.get(name);

  if (listed === "loopback" || LOOPBACK.test(host))
    return installation.protected_ports.includes(port) ? "guard" : "loopback";
  if (isTrusted(host)) return "trusted";
  if (listed) return listed;
  if (LINK_LOCAL.test(host)) return "metadata";
  return PRIVATE_IP.test(host) || PRIVATE_NAME.test(host) ? "private" : "public";
}

export function classOfRecipient(written: string, { call: { principal }, policy, installation }: Scene): string {
  const id = written.replace(/^(?:[a-z-]+:)+/, "");
  const chat = principal.chat?.replace(/^(?:[a-z-]+:)+/, "");
  if (written === "current chat" || id === chat || installation.owners.includes(id)) return "self";
  const { isTrusted } = lists(policy);
  return isTrusted(written.toLowerCase()) || isTrusted(id.toLowerCase()) ? "trusted" : "other";
}
