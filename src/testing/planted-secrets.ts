import { hash } from "node:crypto";

/** Made-up characters, so that no secret scanner takes this file for a leak. */
function noise(seed, length) {
  return hash("sha512", seed, "base64").replace(/\W/g, "").slice(0, length);
}

const TOKENS = [
  `sk-ant-api03-${noise("anthropic", 60)}`,
  `sk-proj-${noise("openai", 48)}`,
  `ghp_${noise("github", 36)}`,
  `github_pat_${noise("pat", 22)}_${noise("pat2", 59)}`,
  `glpat-${noise("gitlab", 20)}`,
  `AKIA${noise("aws", 16).toUpperCase()}`,
  `AIza${noise("google", 35)}`,
  `xoxb-1234567890-${noise("slack", 24)}`,
  `sk_live_${noise("stripe", 24)}`,
  `npm_${noise("npm", 36)}`,
  `hf_${noise("hub", 34)}`,
  `7012345678:AA${noise("telegram", 33)}`,
  `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjMifQ.${noise("jwt", 43)}`,
];

const SETTINGS = [
  "export DB_PASSWORD=§ && ./start",
  '{"user": "me", "client_secret": "§"}',
  String.raw`{"body": "{\"apiKey\":\"§\"}"}`,
  "database:\n  password: §\n  port: 5432",
  "- name: API_TOKEN\n  value: §",
  "<password>§</password>",
  "aws_secret_access_key = §",
  "SECRET_KEY_BASE='§'",
  'curl -H "Authorization: Bearer §" https://api.example.com',
  "curl -H 'X-Api-Key: §' https://api.example.com",
  "Cookie: theme=dark; session=§",
  "https://api.example.com/v1?access_token=§&page=2",
  "postgres://app:§@db.internal:5432/shop",
  "git clone https://§@github.com/a/b.git",
  "https://hooks.slack.com/services/T0123/B0456/§",
  "deploy --token § --force",
  "deploy --api-key=§",
  "openclaw config set gateway.auth.token §",
  "mysql -u root -p§ shop",
  "sshpass -p '§' ssh host",
  "curl -u admin:§ https://a.example",
  "echo § | sudo -S true",
  "My password is §, please log in.",
  "The API key for the staging server is §.",
  "我的密码是§，请帮我登录",
  "令牌：§",
];

const WEAK = [
  ["DB_PASSWORD=§", "S3cr3t.Value.here"],
  ["TOKEN=§", "deadbeefcafebabe"],
  ['password: str = "§"', "hunter2200"],
  ["PGPASSWORD=§ psql shop", "marmalade"],
  ['login(password="§")', "tangerine"],
  ["my wifi password is §.", "butterscotch"],
  ["Change the password to '§'.", "1j1l-2k3j"],
  ["把密码改为 §", "58203917"],
  ["password: §", "correct-horse-battery-staple"],
  ['{"password": "§"}', "N0t!my#p@ss"],
];

/** Texts that each hold one secret of another shape. */
export const PLANTED = [
  ...TOKENS.map((secret) => ["note § here", secret]),
  ...SETTINGS.map((text) => [text, noise(text, 24)]),
  ...WEAK,
].map(([text, secret]) => ({ text: text.replace("§", secret), secret }));
