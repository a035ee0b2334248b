import "./overview.css";
import type { VNode } from "preact";
import { ACTION_EVENTS } from "#dashboard/data/live.ts";
import { useResource } from "#dashboard/data/resource.ts";
import { t } from "#dashboard/text/language.ts";
import type { Summary } from "#model/api.ts";
import { Charts } from "./charts.tsx";
import { Figures } from "./figures.tsx";
import { LatestInterruptions, TopRules, Unanswerable } from "./interruptions.tsx";
import page from "./page.ts";
import { ChainsInProgress, LastScan, RecordIntegrity } from "./standing.tsx";
import { Waiting } from "./waiting.tsx";

export default function Overview(): VNode {
  const summary = useResource<Summary>("/api/summary", { on: ACTION_EVENTS });
  return (
    <>
      <h1 class="unseen">{t(page.title)}</h1>
      <Figures summary={summary.data} />
      <Waiting />
      <Charts />
      <div class="sided">
        <LatestInterruptions total={summary.data?.counts.total} />
        <TopRules summary={summary} />
      </div>
      <div class="standing">
        <Unanswerable />
        <ChainsInProgress />
        <LastScan />
        <RecordIntegrity />
      </div>
    </>
  );
}
