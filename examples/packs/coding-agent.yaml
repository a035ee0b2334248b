# An agent that works in repositories under ~/code, may tidy up there, and leaves releases to you.
version: 1

# Programs of your own. Those that the guard already knows cannot be redefined.
programs:
  acme-lint: { operands: file.read }

rules:
  - id: coding-push-to-main
    when: { op: git.push, tag: main }
    effect: ask
    risk: medium
    reason: It pushes straight to a main branch.
    rationale: Changes should arrive through review.
    matches: git push origin main
    spares: git push origin fix-login

  - id: coding-edit-ci
    when: { op: [file.write, file.delete], target: ["*/.github/workflows/*", "*/.gitlab-ci.yml"] }
    effect: ask
    risk: high
    reason: It changes {target}, which runs with the project's secrets.
    matches: { tool: write, params: { path: .github/workflows/ci.yml, content: "on: push" } }
    spares: { tool: read, params: { path: .github/workflows/ci.yml } }

  - id: coding-no-release
    when: { op: package.publish }
    effect: block
    risk: high
    reason: Releases of {target} are made by a person.
    matches: npm publish
    spares: npm pack

exceptions:
  - id: coding-tidy-logs
    when: { op: file.delete, target: ["~/code/*.log", "~/code/*.orig"] }
    lifts: delete-outside
    matches: rm ~/code/shop/debug.log
    spares: rm ~/code/shop/main.go
