# Package managers.
programs:
  npm:
    options: &npm-options
      --prefix -C --dir --cwd: folder
      -w --workspace --filter -F --tag --loglevel: text
      --registry: package.source
      --dry-run: +dry-run
      -v: {}
    commands: &npm-commands
      install i ci add update up upgrade link ln rebuild dedupe install-test:
        {
          op: package.install,
          operands: package,
          options: { "openclaw openclaw@* openclaw-guard*": { op: host.configure } },
        }
      uninstall remove rm un r unlink prune:
        {
          op: package.remove,
          operands: name,
          options: &own-packages { "openclaw openclaw@* openclaw-guard*": { op: guard.tamper } },
        }
      run run-script: { op: build.run, operands: task }
      test t: { op: build.run, operands: text, defaults: { task: test } }
      start: { op: build.run, operands: text, defaults: { task: start } }
      exec x dlx create: { operands: tool, options: { -p --package: text, -c --call: shell } }
      publish unpublish deprecate: { op: package.publish, operands: name }
      owner access dist-tag: { op: package.publish, commands: { ls list: none } }
      login logout adduser: credential.change
      token: credential.read
      config c set get:
        op: none
        options:
          "*_authToken* *_password*": { op: credential.read }
          "registry=* @*:registry=*": package.source
        verbs: { "registry @*:registry npmRegistryServer": { operands: package.source } }
      ? ls list ll view info show outdated audit why explain search pack init version cache doctor fund root bin prefix
        whoami ping help pkg query diff docs repo stop restart store licenses
      : { op: none, operands: text }
  pnpm yarn:
    { like: npm, op: build.run, operands: task, bare: package.install, options: { openclaw openclaw-guard: tool } }
  corepack: { op: package.install, operands: name }
  npx pnpx bunx uvx: { operands: tool, options: { -p --package --from --with --python: text, -c --call: shell } }
  bun deno:
    op: build.run
    operands: tool
    options: { <<: *npm-options, -e --eval -p --print: javascript }
    commands:
      <<: *npm-commands
      run task: { op: build.run, operands: runnable }
      eval: { operands: [javascript, parameter] }
      build fmt lint check compile bench pm: build.run

  pip pipx:
    options:
      -r --requirement -c --constraint -f --find-links -t --target -d --python: text
      -i --index-url --extra-index-url --default-index -f=http* --find-links=http*: package.source
      --dry-run: +dry-run
    commands:
      install download wheel upgrade inject sync: { op: package.install, operands: package }
      uninstall: { op: package.remove, operands: name }
      run: { operands: tool }
      config: { op: none, operands: text, verbs: { "*.index-url *.extra-index-url": { operands: package.source } } }
      list show freeze check cache index debug inspect hash help search compile tree ensurepath:
        { op: none, operands: text }
  uv poetry pipenv pdm hatch rye pixi:
    op: build.run
    options:
      --with --python -p --group --extra --project --package --env-file -r -e: text
      --index-url --extra-index-url --default-index: package.source
      --directory -C: folder
    commands:
      add install sync update: { op: package.install, operands: package }
      remove uninstall: { op: package.remove, operands: name }
      pip tool: { like: pip }
      source: { op: none, commands: { add: { operands: [text, package.source], options: { --priority: text } } } }
      run: { operands: tool, options: { -m: tool } }
      publish: { op: package.publish, options: { --dry-run: +dry-run } }
  conda mamba micromamba:
    op: none
    operands: text
    options: { -n --name -p --prefix -c --channel -f --file: text, --dry-run: +dry-run }
    verbs:
      install create update upgrade: { op: package.install, operands: package }
      remove uninstall: { op: package.remove, operands: name }
      run: { operands: tool }
      shell.* shell: { output: setup }
  venv virtualenv: { op: build.run, operands: file.create, options: { -p --python --prompt: text } }
  activate deactivate ensurepip pip-compile pip-sync pip-audit pipdeptree: build.run
  twine: { commands: { upload: package.publish, check: build.run } }
  nvm fnm n volta pyenv rbenv rvm asdf mise sdk rustup goenv ghcup opam direnv elan:
    op: build.run
    operands: text
    commands:
      install add update: { op: package.install, operands: package }
      init env hook activate: { output: setup }
      exec x: { operands: tool }

  gem luarocks cpan cpanm:
    op: package.install
    options: { --source --mirror: package.source }
    commands:
      { uninstall remove: package.remove, push yank upload: package.publish, list info env search build which: none }
  bundle bundler composer:
    op: build.run
    commands: { install update add require: { op: package.install, operands: package }, exec: { operands: tool } }
  huggingface-cli hf:
    commands:
      download: { op: package.install, operands: name }
      upload upload-large-folder: { op: package.publish, operands: [name, file.read +recursive, text] }
      login logout auth: credential.change
      repo repo-files: forge.admin
      whoami env version scan-cache cache: none
  ollama:
    { op: build.run, operands: text, commands: { pull: package.install, push: package.publish, rm: package.remove } }

  apt apt-get aptitude dnf yum microdnf zypper apk snap flatpak port pkg:
    options: { -t -o -c: text, -s --simulate --dry-run: +dry-run }
    commands:
      install reinstall add in upgrade full-upgrade dist-upgrade build-dep groupinstall refresh source download:
        { op: package.install +system, operands: package }
      remove purge erase del rm uninstall autoremove: { op: package.remove +system, operands: name }
      update clean autoclean search show info list policy check check-update makecache provides repolist depends version:
        { op: none, operands: text }
  brew:
    op: none
    operands: text
    commands:
      install reinstall upgrade tap bundle: { op: package.install, operands: package }
      uninstall remove rm: { op: package.remove +system, operands: name, options: *own-packages }
      services: { like: systemctl }
      shellenv: { output: setup }
  dpkg rpm:
    op: none
    options:
      -i --install -U: { op: package.install +system, operands: package }
      -r -P -e --remove --purge --erase: { op: package.remove +system, operands: name }
      -q --query: { op: none }
  pacman yay paru:
    op: none
    operands: name
    options: { -S -U: { op: package.install +system }, -R: { op: package.remove +system }, -Ss -Si -Q: { op: none } }
  apt-cache apt-file apt-mark dpkg-query dpkg-architecture: { operands: text }
  add-apt-repository apt-key dpkg-reconfigure softwareupdate installer: system.configure
  nix nix-build nix-env nix-store: build.run
  nix-shell: { op: build.run, options: { --run --command: shell } }
