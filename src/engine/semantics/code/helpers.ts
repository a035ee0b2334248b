import { absolute, expandHome } from "#engine/semantics/places/paths.ts";
import { variable } from "#engine/semantics/shell/parameters.ts";
import type { Scope } from "#engine/semantics/shell/scope.ts";
import { anyName, concat, decode, derive, isKnown, split } from "#engine/semantics/value.ts";
import { moduleName } from "./declarations.ts";
import { byNames, type CallSite, type Meaning } from "./table.ts";
import { formatted, joined, joinedPath, madeFrom, named, type Thing, UNKNOWN, UNKNOWN_TEXT } from "./things.ts";

const path = (text: string): Thing => ({ text, name: "Path" });
const temporary = (): Thing => path(`/tmp/${anyName("random")}`);
const homeOf = ({ program }: CallSite): string => program.scope.analysis.scene.call.place.home;
const subject = ({ args, self }: CallSite): Thing => args[0] ?? self;

/** Some of the files in a folder: a loop over them nearly always picks. */
const entries = (folder: Thing | undefined, pattern: string): Thing => ({
  ...joined([...(folder ? [folder] : []), { text: pattern }], "/"),
  name: "Path",
  glob: true,
  tags: ["filtered"],
});

const environment: Meaning = ({ args: [name, fallback], program }) => {
  const value = concat(variable(name?.text ?? "", program.scope));
  return isKnown(value.text) || value.from || !fallback ? value : fallback;
};

const withHome: Meaning = (site) => {
  const value = subject(site);
  const expand = (thing: Thing): Thing => ({
    ...thing,
    text: expandHome(thing.text.replace(/^\$\{?HOME\}?/, "~"), homeOf(site)),
  });
  return { ...expand(value), choices: value.choices?.map(expand) };
};

/** Functions that only compute a value, by their dotted names; a leading dot is a method of anything. */
export const helperNamed = byNames(() => ({
  "os.path.join path.resolve pathlib.Path pathlib.PurePath pathlib.PosixPath Path": ({ args }) =>
    args.length > 0 ? joinedPath(args) : path("."),
  "path.join File.join": ({ args }) => joined(args, "/"),
  "Path.joinpath": ({ self, args }) => joinedPath([self, ...args]),
  "os.path.expandvars File.expand_path .expanduser glob": withHome,
  "pathlib.Path.home Path.home os.homedir": (site) => path(homeOf(site)),
  "os.getcwd process.cwd pathlib.Path.cwd Path.cwd": ({ program }) => path(program.scope.cwd),
  "os.chdir process.chdir": ({ args: [folder = UNKNOWN], program: { scope } }) => {
    scope.cwd = absolute(folder.text, scope.cwd);
  },
  "os.path.dirname path.dirname": (site) => joined([subject(site), { text: ".." }], "/"),
  "os.path.basename path.basename .strftime .getpid uuid.uuid4 Date.now time.time int len": () => ({
    text: anyName("name"),
  }),
  "str String list sorted os.path.abspath os.path.realpath os.path.normpath os.fspath shlex.quote compile": subject,
  "util.promisify URI URI.parse URL": subject,
  ".resolve .absolute .strip .rstrip .trim .encode .decode .toString .as_posix .read .text .getvalue": ({ self }) =>
    self,
  "tempfile.mkdtemp tempfile.mktemp tempfile.TemporaryDirectory fs.mkdtempSync fs.mkdtemp": temporary,
  "tempfile.NamedTemporaryFile": () => ({ text: UNKNOWN_TEXT, keys: new Map([["name", temporary()]]) }),
  "tempfile.gettempdir os.tmpdir": () => path("/tmp"),
  "os.getenv os.environ.get getenv ENV.fetch": environment,
  "glob.glob glob.iglob Dir.glob fs.globSync": (site) => entries(undefined, subject(site).text),
  "os.listdir fs.readdirSync fs.readdir": () => entries(undefined, "*"),
  "os.scandir Path.iterdir": (site) => entries(subject(site), "*"),
  "os.walk": (site) => entries(subject(site), "**"),
  "Path.glob": ({ self, args }) => entries(self, args[0]?.text ?? "*"),
  "Path.rglob": ({ self, args }) => entries(self, `**/${args[0]?.text ?? "*"}`),
  ".format": ({ self, args, keys }) => formatted(self, [...args, ...(keys?.values() ?? [])]),
  sprintf: ({ args: [template = UNKNOWN, ...values] }) => formatted(template, values),
  ".join": ({ self, args: [other] }) => {
    const [list, separator] = self.items ? [self, other] : [other, self];
    return list?.items?.length ? joined(list.items, separator?.text) : undefined;
  },
  "shlex.split .split": ({ name, self, args }) => {
    const whole = name === "shlex.split" ? args[0] : self;
    if (!whole || whole.text === UNKNOWN_TEXT || whole.text.length > 2000) return undefined;
    return { ...madeFrom([whole]), items: split(whole, /\s+/) };
  },
  "chr String.fromCharCode": ({ args }) =>
    args.every(({ text }) => /^\d/.test(text))
      ? { text: args.map(({ text }) => String.fromCharCode(Number(text))).join("") }
      : undefined,
  "require import __import__ importlib.import_module": (site) => {
    const name = moduleName(subject(site).text);
    site.program.load(name);
    return named(name);
  },
  getattr: ({ args: [owner = UNKNOWN, key = UNKNOWN], program }) => program.member(owner, key.text),
  "atob base64_decode decode_base64 .b64decode .urlsafe_b64decode .decodebytes .decode64 .fromhex .unhexlify": (site) =>
    decode(subject(site)),
  "Buffer.from": ({ args: [data = UNKNOWN, encoding] }) =>
    /^(?:base64|hex)/.test(encoding?.text ?? "") ? decode(data) : data,
  "codecs.decode marshal.loads zlib.decompress gzip.decompress gzinflate str_rot13 .b85decode .b32decode": ({ args }) =>
    derive(UNKNOWN_TEXT, [...args, { text: "", tags: ["decoded"] }]),
  "urllib.request.Request": ({ args: [url = UNKNOWN, data], keys }) => {
    const body = keys?.get("data") ?? data;
    return { ...derive(url.text, [url, body, keys?.get("headers")]), keys: body && new Map([["data", body]]) };
  },
  "requests.Session httpx.Client httpx.AsyncClient aiohttp.ClientSession": () => named("requests"),
  "socket.socket socket.tcp net.Socket": () => named("Socket"),
}));

/** Names whose value the run itself gives. */
export function constantNamed(name: string, scope: Scope): Thing | undefined {
  switch (name) {
    case "__file__":
    case "__filename":
      return path(scope.get("0")?.[0]?.text ?? ".");
    case "__dirname":
    case "import.meta.dirname":
      return path(`${scope.get("0")?.[0]?.text}/..`);
    case "Dir.home":
      return path(scope.analysis.scene.call.place.home);
    case "sys.executable":
      return { text: "python" };
    case "process.execPath":
      return { text: "node" };
    case "sys.stdin":
    case "STDIN":
      return scope.stdin;
    default:
      return undefined;
  }
}
