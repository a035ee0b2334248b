import { writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { testServer } from "#testing/server.ts";
import { signInLink } from "./sign-in.ts";

const codeFor = ({ folder, port }) => signInLink(folder, port).split("/#sign-in=")[1];
const signOut = ({ url }, token) =>
  fetch(`${url}/api/sign-out`, { method: "POST", headers: { authorization: `Bearer ${token}` } });

test("a link signs in once; the token outlives a restart and ends on sign-out", async () => {
  const first = await testServer();
  const code = codeFor(first);
  expect((await signOut(first, code)).status).toBe(401);
  const { token } = await (await first.post("/api/sign-in", { code })).json();
  expect((await first.post("/api/sign-in", { code })).status).toBe(401);
  await first.close();

  const second = await testServer({ folder: first.folder });
  expect((await signOut(second, token)).status).toBe(200);
  expect((await signOut(second, token)).status).toBe(401);
});

test.each([11, -11])("a code is refused with the clock %i minutes on", async (minutes) => {
  const server = await testServer();
  const code = codeFor(server);
  vi.setSystemTime(Date.now() + minutes * 60_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await (await server.post("/api/sign-in", { code })).json()).toMatchObject({ error: "sign_in_expired" });
});

test("an emptied token file lets nobody in", async () => {
  const first = await testServer();
  await first.close();
  writeFileSync(first.folder.readToken, "\n");
  expect((await signOut(await testServer({ folder: first.folder }), "")).status).toBe(401);
});

test("the demo needs no sign-in", async () => {
  expect((await signOut(await testServer({ demo: true }), "")).status).toBe(200);
});
