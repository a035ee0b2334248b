import type { Call, Installation } from "#model/call.ts";
import type { Observe } from "#model/observation.ts";
import type { Policy } from "./policy.ts";
import type { History } from "./rv/history.ts";

/** All that a decision may depend on. The call is already masked, so spans and replay need no secret. */
export interface Scene {
  call: Call;
  policy: Policy;
  history: History;
  installation: Installation;
  observe: Observe;
  now: number;
}
