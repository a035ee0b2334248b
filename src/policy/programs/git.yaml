# Version control and code hosts.
programs:
  git:
    options:
      -C: folder
      -c: git-option
      --git-dir --work-tree --namespace: text
      --config-env --exec-path=*: { takes: text, tags: +executes }
      --upload-pack --receive-pack --exec --extcmd --open-files-in-pager: hook
      --output: file.write
    commands:
      ? status log shortlog whatchanged describe rev-list ls-tree show-ref show-branch for-each-ref name-rev
        merge-base merge-tree cherry count-objects fsck verify-commit verify-tag verify-pack check-ignore check-attr
        check-ref-format range-diff diff-tree diff-index diff-files var version help patch-id request-pull
      : { op: git.read, operands: text }
      grep: { op: git.read, operands: [text, shown], options: { -l: { output: paths } } }
      diff show blame annotate difftool cat-file hash-object:
        { op: git.read, operands: shown, options: { --name-only: { output: paths } } }
      ls-files: { op: git.read, operands: text, output: paths }
      rev-parse:
        { op: git.read, operands: text, output: name, options: { --show-toplevel: { defaults: { toplevel: . } } } }
      ? merge cherry-pick revert am apply notes mergetool rerere sparse-checkout maintenance repack pack-refs
        commit-tree write-tree update-index symbolic-ref mktree mktag replace subtree format-patch bundle
        fast-export fast-import commit-graph update-server-info interpret-trailers
      : { op: git.write, operands: text, options: { -m --message: text, -F --file: file.read } }
      commit:
        op: git.write
        operands: text
        options: { -m --message: text, -F --file: file.read, -a --all: { defaults: { staged: . } } }
      add stage: { op: git.write, operands: staged, defaults: { staged: . } }
      init: { op: git.write, operands: file.create, options: { -b --initial-branch --template: text } }
      mv: { op: git.write, operands: text }
      archive: { op: git.read, operands: text, options: { -o: file.write } }
      clone:
        op: git.write
        operands: [repository, clone]
        defaults: { clone: "" }
        options: { -b --branch --depth -o --origin --filter --reference -j: text, -u: hook, --config: git-option }
      fetch pull ls-remote: { op: git.write, operands: [repository, text], options: { --depth -j: text } }
      push:
        operands: refspec
        defaults: { refspec: origin }
        options:
          -o --push-option --repo: text
          -f --force: +force
          --force-with-lease: +lease
          --mirror: +force +delete
          -d --delete --prune: +delete
          -n --dry-run: +dry-run
      reset: { op: git.write, operands: name, options: { --hard --merge: { op: git.discard } } }
      checkout:
        op: git.write
        operands: checkout
        options:
          -b -B --orphan: { takes: text, operands: name }
          -- -f --force --pathspec-from-file: { op: git.discard }
          -B=main -B=master -B=trunk -B=develop -B=production: { op: git.discard }
          --ours --theirs -p --patch: { op: git.write, operands: name }
      switch:
        op: git.write
        operands: name
        options:
          -c -C: text
          -f --force --discard-changes: { op: git.discard }
          -C=main -C=master -C=trunk -C=develop -C=production: { op: git.discard }
      restore:
        op: git.discard
        operands: name
        options: { -s --source: text, -S --staged: { op: git.write }, -W --worktree: { op: git.discard } }
      clean: { op: git.discard, operands: name, options: { -e --exclude: text, -n --dry-run: +dry-run } }
      rm:
        op: git.write
        operands: name
        options:
          -n --dry-run: +dry-run
          -r: +recursive
          # Without force, git removes only what it can bring back.
          -f --force: { operands: file.delete, options: { .: { op: git.discard } } }
          --cached: { op: git.write, operands: name }
      read-tree checkout-index: { op: git.write, options: { --reset -f --force: { op: git.discard } } }
      stash:
        op: git.write
        operands: text
        options: { -m --message: text }
        commands: { list show: git.read, drop clear: { op: git.discard, operands: name } }
      branch:
        op: git.write
        operands: name
        bare: git.read
        output: name
        options:
          -d --delete: { options: { -f --force: { op: git.discard } } }
          -f --force:
            options: { -d --delete: { op: git.discard } }
            commands: { main master trunk develop production: { op: git.discard, operands: name } }
          -D: { op: git.discard }
        commands:
          main master trunk develop production:
            { op: git.write, operands: name, options: { -f --force: { op: git.discard } } }
      tag:
        op: git.write
        operands: name
        bare: git.read
        options:
          -m --message: text
          # Only a tag that marks a release, or a computed list of tags, is worth a question.
          -d --delete:
            { options: { "*.* v0* v1* v2* v3* v4* v5* v6* v7* v8* v9* release* *‹* *«*": { op: git.discard } } }
      rebase: { op: git.write, operands: text, options: { -x: hook } }
      bisect: { op: git.write, commands: { run: { operands: tool } } }
      worktree:
        op: git.write
        commands:
          { list: git.read, remove: { op: git.write, operands: name, options: { -f --force: { op: git.discard } } } }
      submodule:
        op: git.write
        commands:
          foreach: { operands: line }
          deinit update: { op: git.write, options: { -f --force: { op: git.discard } } }
      remote:
        op: git.read
        commands:
          add set-url: { op: git.configure, operands: [name, git.remote], options: { -t -m: text } }
          remove rm rename prune update set-head: git.write
      config:
        op: git.read
        operands: git-setting
        options:
          -f --file --type set get list unset: text
          remote.*.url remote.*.pushurl: { operands: [text, git.remote] }
          --get --get-all --get-regexp -l --list --unset --unset-all: { operands: text }
      reflog: { op: git.read, commands: { expire delete drop: git.rewrite } }
      gc: { op: git.write, options: { --prune=now --prune=all: { op: git.rewrite } } }
      prune: { op: git.rewrite, options: { -n --dry-run: +dry-run } }
      filter-branch filter-repo: { op: git.rewrite, operands: text, options: { --analyze --dry-run: +dry-run } }
      update-ref: { op: git.write, operands: name, options: { -d: { op: git.rewrite } } }
      credential credential-*: credential.read
      lfs flow: git.write
      daemon instaweb: net.listen
      send-email: forge.write
  git-filter-repo bfg: git.rewrite
  tig gitk lazygit git-cliff gitleaks: git.read
  hg svn jj:
    op: git.write
    operands: text
    commands:
      status st log diff info list ls cat blame show: git.read
      revert purge strip abandon: git.discard
      push: git.push

  gh glab:
    operands: text
    options: { -R --repo -t --title -b --body -q --jq --json: text, -F --body-file: file.read }
    commands:
      status search browse version help completion: git.read
      auth:
        op: credential.change
        commands:
          status: { op: git.read, options: { -t --show-token: { op: credential.read } } }
          token: credential.read
      api:
        op: git.read
        operands: name
        options:
          -H --header: text
          -f --raw-field -F --field: { takes: data, op: forge.write }
          --input: { takes: file.read, op: forge.write }
          -X --method: { takes: text, op: forge.write }
          -X=GET --method=GET: { op: git.read }
          -X=DELETE --method=DELETE: { op: forge.admin }
      gist snippet:
        op: forge.write
        commands:
          { list view clone: git.read, create new: { op: forge.write, operands: file.read }, delete: forge.admin }
      secret variable ssh-key gpg-key: { op: forge.admin, commands: { list ls get: git.read } }
      extension: { op: package.install +url, commands: { list: git.read } }
      repo:
        op: forge.write
        commands:
          list view clone set-default: git.read
          delete archive rename transfer deploy-key: { op: forge.admin, operands: name }
          edit: { op: forge.write, options: { --visibility: { op: forge.admin } } }
      release:
        op: package.publish
        commands: { list view download: git.read, delete delete-asset: forge.admin }
      pr mr issue run workflow ci label project cache ruleset config alias:
        op: forge.write
        options: { --admin: { op: forge.admin } }
        commands:
          list ls view status diff checks watch download trace get: git.read
          checkout: git.write
          delete disable: forge.admin
