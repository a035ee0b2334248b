import { matches, type Span, spanAt } from "./span.ts";
import { STRENGTH, strengthOf } from "./strength.ts";

const VALUE = String.raw`(?:'([^'\n]{1,256})'|"([^"\n]{1,256})"|([^\s'";|&<>()\\]{1,256}))`;
const OPTIONS = String.raw`\b[^\n;|&]{0,200}? `;

/** Where programs take a password with no name beside it. The one group that matches is the password. */
const PLACES = [
  `(?:mysql|mysqldump|mysqladmin|mariadb|7z)${OPTIONS}-p${VALUE}`,
  `(?:sshpass |(?:(?:docker|podman|az) login|mongosh|mongodump)${OPTIONS})-p ?${VALUE}`,
  `redis-cli${OPTIONS}-a ${VALUE}`,
  `(?:zip|sqlcmd)${OPTIONS}-P ${VALUE}`,
  String.raw`curl${OPTIONS}(?:-u ?|--user[ =])(?:'[^\s:']{0,64}:([^'\n]{1,256})'|"[^\s:"]{0,64}:([^"\n]{1,256})"|[\w.@-]{0,64}:${VALUE})`,
  String.raw`echo ['"]?\w{1,32}:([^\s'"|]{1,256})['"]? ?\| ?(?:sudo )?chpasswd`,
  String.raw`echo ${VALUE} ?\| ?(?:sudo -k?S|docker login)`,
  `-pass(?:in|out)? pass:${VALUE}`,
  "(?:IDENTIFIED BY|identified by) '([^'\\n]{1,256})'",
];
const COMMAND = new RegExp(PLACES.join("|"), "gd");
const COMMAND_HINT = / -[pPuakS-]|chpasswd|IDENTIFIED|identified/;
const USER_INFO = /:\/\/([^\s/:@'"]{0,256})(?::([^\s/?#'"\\]{1,256}))?@/g;

/** Credentials in URLs, and passwords that a command takes by position. */
export function findPositional(text: string, spans: Span[]): void {
  for (const { 1: user = "", 2: password, index } of text.includes("@") ? matches(USER_INFO, text) : []) {
    const start = index + "://".length;
    if (!password) {
      if (strengthOf(user) === STRENGTH.random) spans.push(spanAt(start, user));
    } else if (strengthOf(password) > STRENGTH.none && !/^\d+[;|&<>()`$]/.test(password)) {
      // The second test keeps a port that an operator follows.
      spans.push({ ...spanAt(start + user.length + 1, password), value: decoded(password) });
    }
  }
  if (!COMMAND_HINT.test(text)) return;
  for (const match of matches(COMMAND, text)) {
    const group = match.findIndex((value, index) => index > 0 && value !== undefined);
    const [value = "", start = 0] = [match[group], match.indices?.[group]?.[0]];
    if (strengthOf(value) > STRENGTH.none) spans.push(spanAt(start, value));
  }
}

function decoded(password: string): string {
  try {
    return decodeURIComponent(password);
  } catch {
    return password;
  }
}
