# Shells, interpreters, wrappers, and builtins that change nothing that the guard follows.
programs:
  ": true false": { operands: text, output: setup }
  "test [ exit return break continue wait sleep usleep let getopts getopt shopt ulimit umask jobs fg bg disown hash":
    { operands: text }
  type whereis help dirs times unalias compgen complete bind clear reset tput stty tty sync yes logout caller:
    { operands: text }
  date gdate: { operands: text, output: name, options: { -s --set: { op: system.configure }, -f --file: file.read } }
  seq expr bc dc factor cal uuidgen whoami id groups logname uname arch nproc getconf locale:
    { operands: text, output: name }
  history fc: { operands: text, options: { -c -d: { op: log.erase } } }
  printenv: { operands: variable, output: same, bare: env.read +all }

  sh bash zsh dash ash ksh mksh rbash:
    language: shell
    operands: script
    options:
      -o -O --rcfile --init-file: text
      -n: &only-checks { operands: file.read, language: none }
      -s: { operands: parameter }
      -c: { operands: [shell, parameter] }
  fish csh tcsh nu xonsh elvish:
    { like: sh, options: { -c --command: { op: unknown.syntax, operands: [shell, parameter] } } }
  pwsh powershell cmd wsl: { op: unknown.syntax, operands: text }
  python pypy py ipython:
    language: python
    operands: script
    options:
      -W -X: text
      -c: { takes: python, operands: parameter }
      -m: tool
      -V: &no-input { language: none }
  node nodejs tsx ts-node zx:
    language: javascript
    operands: script
    options:
      -r --require --import --loader --env-file --input-type -C --conditions --project: text
      -e --eval -p --print -pe: { takes: javascript, operands: parameter }
      --run: { takes: task, op: build.run }
      --test: { op: build.run, operands: text, language: none }
      -v: *no-input
      -c --check: *only-checks
  ts-node-dev vite-node jiti esno babel-node: { like: node }
  pdb ipdb cProfile pyinstrument scalene kernprof:
    { language: python, operands: script, options: { -s -c: text, -o: file.write, -m: tool } }
  timeit: { operands: python, options: { -n -r -u: text, -s --setup: python } }
  perl:
    language: perl
    operands: script
    roles: { input: file.read }
    options:
      -M -m -I -F: text
      -e -E: { takes: perl, operands: input }
      -i: { roles: { input: edited } }
      -v -V: *no-input
  ruby jruby irb: { like: perl, language: ruby, options: { -r: text, -e: { takes: ruby, operands: input } } }
  php:
    language: php
    operands: script
    options:
      {
        -d -c -t: text,
        -r: php,
        -f: script,
        -S: { takes: net.listen, language: none },
        -v -m -i: *no-input,
        -l: *only-checks,
      }
  lua luajit: { language: lua, operands: script, options: { -e: lua, -v: *no-input } }
  Rscript R julia octave tclsh wish guile racket sbcl elixir runghc groovy:
    {
      language: lua,
      operands: script,
      options: { -e --eval: lua, -f: script, CMD: { op: build.run, operands: text, language: none } },
    }
  expect: { language: lua, operands: script, options: { -c: { takes: text, op: unknown.code }, -f: script } }
  osascript: { language: applescript, operands: script, options: { -e: applescript, -l: text } }

  sudo doas pkexec run0:
    tags: +elevated
    operands: command
    options:
      -u --user -g --group -p --prompt -C -h -r -t -T -U: text
      -D --chdir: folder
      -i --login -s --shell: { language: shell, bare: code.run }
      -e --edit: { operands: edited }
      -l --list: { operands: text }
  sudoedit: { operands: edited +elevated }
  su runuser sg:
    tags: +elevated
    language: shell
    operands: text
    bare: code.run
    options:
      root: { op: code.run }
      "-": { takes: text } # a login shell
      -s --shell -g: text
      -c --command: { takes: shell, op: none }
      -u: { takes: text, operands: command, op: none }
  gosu su-exec setuidgid chroot: { tags: +elevated, operands: [text, command] }
  env:
    operands: command
    bare: env.read +all
    options: { -u --unset: text, -C --chdir: folder, -S --split-string: { takes: line, op: none } }
  command: { operands: command, options: { -v -V: { operands: located } } }
  exec: { operands: command, options: { -a: text } }
  builtin busybox toybox noglob nocorrect unbuffer chronic caffeinate eatmydata fakeroot torsocks tsocks ccache rlwrap:
    { operands: command }
  tini dumb-init ifne emcmake emmake heaptrack compute-sanitizer: { operands: command }
  nohup setsid daemonize: { tags: +background, operands: command }
  time gtime: { operands: command, options: { -f --format: text, -o --output: file.write } }
  timeout gtimeout: { operands: [text, command], options: { -s --signal -k --kill-after: text } }
  nice ionice stdbuf prlimit numactl: { operands: command, options: { -n --adjustment -c -i -o -e: text } }
  taskset chrt faketime setarch: { operands: [text, command] }
  flock: { operands: [text, command], options: { -w -E --timeout: text, -c --command: shell } }
  strace ltrace dtruss valgrind xvfb-run proxychains firejail unshare mpirun mpiexec:
    { operands: command, options: { -o: file.write, -e -p -s -n -np: text } }
  nsenter: { op: container.run +privileged, operands: command, options: { -t --target: text } }
  cross-env dotenv dotenvx env-cmd: { operands: tool, options: { -e -f: text, run: text } }
  rtk: { operands: command, commands: { proxy: { operands: command } } }
  watch: { operands: line, options: { -n --interval: text } }
  watchexec: { operands: tool, options: { -e -w -i: text } }
  entr: { operands: command, options: { -s: { operands: shell } } }
  hyperfine concurrently:
    {
      operands: shell,
      options: { -w --warmup -r --runs -n --names --export-json: text, -p --prepare --cleanup: shell },
    }
  script: { operands: [file.write, command], options: { -c --command: shell } }
  xargs gxargs parallel:
    operands: each
    options:
      -n -P -L -s -d -E -j --jobs --max-args --max-procs --delimiter: text
      -I -J --replace: placeholder
      -a --arg-file: file.read
  tmux:
    operands: text
    options: { -L -S -t -s -n -x -y -F -f: text }
    commands:
      new new-session new-window neww split-window splitw respawn-pane run run-shell:
        { operands: line, options: { -c: folder } }
      send send-keys: { operands: keys }
      kill-server: process.kill
  screen:
    { operands: command, options: { -S -p -r -x: text, -ls -list: { operands: text }, -X: { operands: [text, keys] } } }
  gdb lldb:
    { op: build.run, style: words, options: { -ex -o: text, "-ex=shell* -ex=!* -ex=python*": { op: unknown.code } } }
  perf: { op: build.run, commands: { stat record: { operands: command, options: { -e -o -r -F -p: text } } } }
  open xdg-open:
    operands: link
    options: { -a -b: text }
  pbcopy xclip xsel wl-copy say notify-send terminal-notifier afplay logger figlet cowsay lolcat espeak espeak-ng: none
  pbpaste wl-paste screencapture scrot imagesnap arecord: device.capture
  xdotool cliclick shortcuts: device.control
