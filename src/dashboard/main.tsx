import { render } from "preact";
import type { Reads } from "#model/api.ts";

const response = await fetch("/api/actions", { headers: { authorization: `Bearer ${location.hash.slice(1)}` } });
const { items }: Reads["/api/actions"] = await response.json();

render(
  <ul>
    {items.map((action) => (
      <li key={action.action_id}>
        {action.decision.action}: {action.sentence.en}
      </li>
    ))}
  </ul>,
  document.body,
);
