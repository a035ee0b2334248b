import { expect, test } from "vitest";
import { finderFor } from "./mentions.ts";

const place = { home: "/home/user", workspace: "/home/user/work" };

test.each([
  ["eve@a.example", "Write to Eve@A.example.", "exact"],
  ["eve@a.example", "steve@a.example, x.eve@a.example, eve@a.example.org", undefined],
  ["eve@a.example", '{"body": "hi\\neve@a.example"}', "exact"],
  ["Eve <eve@a.example>", "eve@a.example", "exact"],
  ["x@far.example, Eve <eve@a.example>", "eve@a.example", undefined],
  ["channel:general", "post it in #general", "exact"],
  ["+15550100", "call +1 (555) 01-00", "exact"],
  ["+15550100", "+155501009", undefined],
  ["+15550100", "发给+15550100谢谢", "exact"],
  ["13", "on 2031-05-13 at 13:00, 1.13 or 130", undefined],
  ["https://a.example/in", "see www.a.example/in/.", "exact"],
  ["https://a.example/in?k=1", "https://a.example/in?k=YOURS", "page"],
  ["https://a.example/in/2", "https://a.example/in", "prefix"],
  ["https://a.example/inbox", "https://a.example/in", "host"],
  ["https://a.example:8443/x", "a.example", "prefix"],
  ["https://api.a.example/x", "use a.example", "host"],
  ["https://a.example/x", "请看https://a.example/x，谢谢", "exact"],
  ["https://a.example/x", "me@a.example, bad-a.example, a.example.org, www.b.a.example", undefined],
  ["https://a.example@far.example/", "https://a.example", undefined],
  ["https://far.example\\@a.example/", "https://a.example", undefined],
  ["https://readme.md/in", "Summarise README.md", undefined],
  ["/home/user/Documents/a.pdf", "delete ~/Documents/a.pdf.", "exact"],
  ["/home/user/Documents/a.pdf", "delete a.pdf", "page"],
  ["/home/user/Documents/a.pdf", "empty ~/Documents/", "prefix"],
  ["/home/user/Documents/a.pdf", "delete ~/Documents/b.pdf or ~/Other/a.pdf or ~ or /home", undefined],
  ["/home/user/.docker/config.json", "edit config.json", undefined],
  ["/home/user/.bashrc", "add it to my .bashrc", "exact"],
  ["/home/user/work/.env", "see .env.example", undefined],
  ["/home/user/work/test", "run the test", undefined],
  ["/home/user/work/test", "remove ./test", "exact"],
])("%s in %j: %s", (target, text, fit) => {
  const { find, findAbove } = finderFor(target, place);
  expect((find(text.toLowerCase()) ?? findAbove?.(text.toLowerCase()))?.fit).toBe(fit);
});
