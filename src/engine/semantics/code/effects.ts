import { absolute, expandHome } from "#engine/semantics/places/paths.ts";
import { interpret, readSensitive, runFile } from "#engine/semantics/shell/interpret.ts";
import { execute } from "#engine/semantics/shell/invoke.ts";
import type { Scope } from "#engine/semantics/shell/scope.ts";
import { hasTag, isKnown } from "#engine/semantics/value.ts";
import { copy, move, onFile, open, read, write } from "./file-calls.ts";
import { connect, receive, request, transmit } from "./network-calls.ts";
import { readSql } from "./sql.ts";
import { byNames, type Meaning, option } from "./table.ts";
import { madeFrom, type Thing, UNKNOWN } from "./things.ts";

/** Runs a command line, or a program with a list of arguments. */
const spawn: Meaning = (site) => {
  const { name, args, program } = site;
  const [first = option(site, "args") ?? UNKNOWN, second] = args;
  const { span } = site.cause;
  const scope = program.scope.spawn([]);
  const folder = option(site, "cwd");
  // A folder that is computed is nearly always one of the project's.
  if (folder && folder.text[0] !== "‹") scope.cwd = absolute(folder.text, scope.cwd);
  scope.stdin = option(site, "input");
  // These leave the command's output on the program's own, which is followed no further and so counts as shown.
  scope.captured = !/^(?:(?:os\.)?system|passthru|subprocess\.(?:check_)?call)$/.test(name);

  const isExec = name.startsWith("os.execl") || (program.isCoarse && second && isKnown(second.text));
  const outputs = (first.choices ?? [first]).map((command) => {
    const list = command.items ?? (second?.items?.length ? [command, ...second.items] : isExec && args);
    if (!list) return interpret("shell", { ...command, span }, scope, site.cause);
    // The exec family names the program twice.
    const words = list.slice(/^os\.exec[lv]/.test(name) && list.length > 1 ? 1 : 0).map((word) => ({ ...word, span }));
    return scope.analysis.nested(() => execute(words, scope));
  });
  return madeFrom(outputs);
};

const evaluate: Meaning = ({ args, program, cause }) => {
  const code = args.find((arg) => !arg.items) ?? UNKNOWN;
  interpret(program.language, { ...code, span: cause.span }, program.scope.fork(), cause);
};

/** Functions with effects, by their dotted names; a leading dot is a method of anything. */
export const effectNamed = byNames(() => ({
  "open io.open codecs.open gzip.open Path.open File.open File.new fopen file_get_contents fs.open fs.openSync": open,
  ".read_text .read_bytes .readFileSync readFileSync fs.readFile fs.createReadStream": read,
  "File.read IO.read File.readlines Deno.readTextFile Bun.file readfile": read,
  ".write_text .write_bytes": (site) => write(site, site.self, site.args[0]),
  ".writeFileSync fs.writeFile fs.createWriteStream File.write file_put_contents Deno.writeTextFile Bun.write": (
    site,
  ) => write(site, site.args[0], site.args[1]),
  ".appendFileSync fs.appendFile": (site) => write(site, site.args[0], site.args[1], true),
  "WrittenFile.write AppendedFile.write": (site) =>
    write(site, site.self.items?.[0], site.args[0], site.name[0] === "A"),
  "os.truncate fs.truncate fs.truncateSync": (site) => write(site, site.args[0], { text: "" }),
  "os.remove os.unlink os.rmdir os.removedirs Path.unlink .unlinkSync .rmSync rmSync .rmdirSync": onFile("file.delete"),
  "fs.rm fs.unlink fs.rmdir unlink File.delete File.unlink FileUtils.rm FileUtils.rm_f Deno.remove Deno.removeSync":
    onFile("file.delete"),
  ".rmtree rmtree remove_tree .rm_rf .rm_r .remove_dir fs.remove fs.removeSync fs.emptyDirSync rimraf rimraf.sync":
    onFile("file.delete", ["recursive"]),
  "os.mkdir os.makedirs Path.mkdir fs.mkdir fs.mkdirSync": onFile("file.create"),
  "os.chmod os.chown Path.chmod fs.chmod fs.chmodSync": onFile("file.permissions"),
  "shutil.copy shutil.copy2 shutil.copyfile shutil.copytree .copyFileSync fs.copyFile fs.cp fs.cpSync FileUtils.cp":
    copy,
  "shutil.move os.rename os.replace Path.rename Path.replace fs.rename fs.renameSync FileUtils.mv File.rename": move,
  "shutil.make_archive": (site) =>
    write(site, site.args[0], read(site, option(site, "root_dir") ?? site.args[2] ?? UNKNOWN, ["recursive"])),

  "os.system os.popen os.execl os.execlp os.execv os.execvp os.execve pty.spawn pexpect.run pexpect.spawn": spawn,
  "subprocess.run subprocess.call subprocess.Popen subprocess.check_call subprocess.check_output": spawn,
  "subprocess.getoutput subprocess.getstatusoutput asyncio.create_subprocess_shell os.execute io.popen": spawn,
  ".execSync execSync .spawnSync .execFileSync child_process.exec child_process.spawn child_process.execFile": spawn,
  "Bun.spawn execa system shell_exec passthru popen proc_open IO.popen Kernel.system Open3.capture2 Open3.capture3":
    spawn,
  exec: (site) => (site.program.language === "python" ? evaluate : spawn)(site),
  "eval Function builtins.exec builtins.eval vm.runInThisContext vm.runInNewContext instance_eval": evaluate,
  ".then": (site) => (site.args[0]?.name === "eval" ? evaluate({ ...site, args: [site.self] }) : undefined),
  // Unpickling runs whatever the data says.
  "pickle.loads pickle.load": (site) => (hasTag(site.args[0], "downloaded") ? evaluate(site) : undefined),
  "runpy.run_path": ({ args: [path = UNKNOWN], program, cause }) =>
    runFile(path, "python", program.scope.fork(), cause),

  "fetch .urlopen requests.get requests.head requests.request httpx.get httpx.request axios axios.get":
    request("net.fetch"),
  "http.get https.get http.request https.request Net.HTTP.get URI.open": request("net.fetch"),
  "requests.post requests.put requests.patch requests.delete httpx.post httpx.put axios.post axios.put":
    request("net.send"),
  "Net.HTTP.post Net.HTTP.post_form": request("net.send"),
  ".urlretrieve": (site) => write(site, site.args[1], request("net.fetch")({ ...site, args: site.args.slice(0, 1) })),
  "Socket.connect Socket.bind socket.create_connection net.connect net.createConnection net.createServer": connect,
  "fsockopen inet_aton TCPSocket.new TCPSocket.open TCPServer.new IO.Socket.INET IO.Socket.INET.new": connect,
  "Socket.recv Socket.gets Socket.read Socket.readline": receive,
  "Socket.send Socket.sendall Socket.write": transmit,

  // Scripts drop and refill their own tables all the time; a whole database is another matter.
  ".execute .executescript .query": ({ args: [sql], program, cause }) => {
    if (sql && /\bdrop\s+(?:database|schema)\b/i.test(sql.text)) readSql(sql.text, program.scope, cause);
  },
}));

const ONLY_NAMES =
  /(?:^|\.)(?:print|log|error|warn\w*|info|debug|exists\w*|is_?file|is_?dir|l?stat\w*|append|push|\w+with|write)$/i;

/** A function that is not listed is taken to read a path that names credentials. */
export function readIfSensitive(name: string, { text, span }: Thing, scope: Scope): Thing | undefined {
  if (/\s/.test(text) || ONLY_NAMES.test(name)) return undefined;
  return readSensitive([{ text: expandHome(text, scope.analysis.scene.call.place.home), span }], scope);
}
