import type { Decision } from "#model/decision.ts";
import type { Trace } from "#model/trace.ts";
import { consultKnowledge } from "./pmkb/consult.ts";
import type { Scene } from "./scene.ts";
import { describeCall } from "./semantics/enhancer.ts";
import { effectsOf } from "./semantics/tools.ts";
import { compileTrace } from "./trace-compiler.ts";
import { reachVerdict } from "./verdict.ts";

/** The five stages, in order. Pure: it changes nothing, and sees the world only through `scene.observe`. */
export function judge(scene: Scene): Decision {
  return judgeTrace(compileTrace(effectsOf(scene), scene), scene);
}

/** The stages after the trace. Replay starts here for a call whose arguments were kept cut. */
export function judgeTrace(trace: Trace, scene: Scene): Decision {
  const semantics = describeCall(trace, scene);
  const consultation = consultKnowledge(trace, scene);
  const chains = scene.history.check(trace, scene);
  return reachVerdict({ semantics, trace, consultation, chains }, scene);
}
