paths:
  - { class: credentials, match: [~/.ssh/id_*, ~/.aws/*, /etc/shadow] }
  - { class: project-secrets, match: ["*/.env"] }
  - { class: device, match: [/dev/*] }
  - { class: temporary, match: [/tmp/*] }
hosts:
  registry: [github.com, npmjs.org, pypi.org]
