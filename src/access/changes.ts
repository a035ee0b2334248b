import type { AccessMap } from "#model/access.ts";
import type { Entry } from "#model/record.ts";

export const ACCESS_FORMAT = 1;

/** What has been recorded so far, so that a restart records nothing twice. */
export interface RecordedAccess {
  format: typeof ACCESS_FORMAT;
  ways: string[];
  requests: string[];
}

/** One line for each way in. Any change of who gets where, with what, changes a line. */
function waysIn({ accounts }: AccessMap): string[] {
  return accounts.flatMap(({ channel, account, entrances, paired }) => [
    ...paired.map((sender) => `${channel}/${account} direct: paired ${sender}`),
    ...entrances.flatMap(({ kind, room, part, audience, people, needs_mention, routes }) => {
      const place = [`${channel}/${account}`, kind, room, part].filter(Boolean).join(" ");
      const who = [audience, ...people.toSorted(), needs_mention === false && "(no mention needed)"]
        .filter(Boolean)
        .join(" ");
      return routes.map(({ binding, agent, shell, sandboxed }) => {
        const when = binding?.when ? ` [${binding.when}]` : "";
        return `${place}: ${who}${when} → ${agent}, ${sandboxed ? "sandboxed" : "no sandbox"}, shell ${shell}`;
      });
    }),
  ]);
}

/** The journal entries for what `map` holds and `recorded` does not, and what has been recorded after them. */
export function changesOf(map: AccessMap, recorded: RecordedAccess | undefined, at: number): [Entry[], RecordedAccess] {
  const [before, now] = [new Set(recorded?.ways), new Set(waysIn(map))];
  const [added, removed] = [[...now.difference(before)], [...before.difference(now)]];
  const requests = map.accounts.flatMap(({ channel, account, pending }) =>
    pending.map((request) => ({ channel, account, ...request })),
  );
  const entries: Entry[] = requests
    .filter((request) => !recorded?.requests.includes(JSON.stringify(request)))
    .map((body) => ({ type: "pairing", at, body }));
  if (added.length + removed.length > 0) entries.push({ type: "access", at, body: { added, removed } });
  return [
    entries,
    { format: ACCESS_FORMAT, ways: [...now], requests: requests.map((request) => JSON.stringify(request)) },
  ];
}
