import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type uPlot from "uplot";
import { navigate } from "wouter-preact/use-browser-location";
import { actionsLink } from "#dashboard/actions/links.ts";
import { ACTION_EVENTS } from "#dashboard/data/live.ts";
import { useResource } from "#dashboard/data/resource.ts";
import { prefersDark, theme } from "#dashboard/data/screen.ts";
import { formatCount, formatDuration, formatTime } from "#dashboard/text/format.ts";
import { language, t } from "#dashboard/text/language.ts";
import { VERDICT_WORDS } from "#dashboard/ui/badge.tsx";
import { Panel } from "#dashboard/ui/panel.tsx";
import { Loaded } from "#dashboard/ui/states.tsx";
import type { Series } from "#model/api.ts";
import type { Phrase } from "#model/language.ts";
import { createPlot, type Line, PLOT_HEIGHT, type PlotSpec } from "./plot.ts";

interface ChartSpec extends Pick<PlotSpec, "formatValue" | "logarithmic"> {
  title: Phrase;
  lines: (Line & { column: Exclude<keyof Series, "time">; word: Phrase })[];
  /** Each line is drawn on top of those after it. */
  stacked?: boolean;
}

const VERDICTS: ChartSpec = {
  title: { en: "Verdicts", zh: "判定结果" },
  stacked: true,
  lines: (["allow", "ask", "block"] as const).map((verdict) => ({
    column: verdict,
    word: VERDICT_WORDS[verdict],
    colour: `--${verdict}-fill`,
    shape: "bars",
  })),
  formatValue: formatCount,
};

const LATENCY: ChartSpec = {
  title: { en: "Guard latency", zh: "判定耗时" },
  lines: [
    { column: "max_micros", word: { en: "Slowest", zh: "最慢" }, colour: "--line-strong", shape: "dots" },
    { column: "mean_micros", word: { en: "Mean", zh: "平均" }, colour: "--accent", shape: "dots" },
  ],
  logarithmic: true,
  formatValue: (micros) => formatDuration(micros / 1000),
};

function dataOf(series: Series, { lines, stacked }: ChartSpec): uPlot.AlignedData {
  const [first = 0, second = first] = series.time;
  const columns = lines.map(({ column }) => series[column]);
  const piled = columns.map((values, at) =>
    values.map((value, index) => value && columns.slice(at).reduce((sum, below) => sum + (below[index] ?? 0), 0)),
  );
  return [series.time.map((start) => start + (second - first) / 2), ...(stacked ? piled : columns)];
}

function Chart({ spec, series }: { spec: ChartSpec; series: Series }): VNode {
  const element = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const gaps = useRef<boolean[]>([]);
  const pointed = useSignal<number | undefined>(undefined);
  const look = [theme.value, prefersDark.value, language.value];
  gaps.current = series.allow.map((count) => count === null);

  useEffect(() => {
    const box = element.current as HTMLElement;
    const onPoint = (index: number | undefined): void => {
      pointed.value = index;
    };
    const onRange = (from: number, to: number): void =>
      navigate(actionsLink({ from: Math.floor(from) * 1000, to: Math.ceil(to) * 1000 }));
    const created = createPlot(box, { ...spec, onPoint, onRange }, () => gaps.current, language.value);
    const observer = new ResizeObserver(() => created.setSize({ width: box.clientWidth, height: PLOT_HEIGHT }));
    observer.observe(box);
    plot.current = created;
    return () => {
      observer.disconnect();
      created.destroy();
    };
  }, look);
  useEffect(() => plot.current?.setData(dataOf(series, spec)), [series, ...look]);

  const index = pointed.value ?? -1;
  const time = series.time[index];
  return (
    <figure class="chart">
      <div ref={element} role="img" aria-label={t(spec.title)} style={{ height: `${PLOT_HEIGHT}px` }} />
      <figcaption class="row muted small">
        {spec.lines.map(({ column, word, colour }) => {
          const value = series[column][index];
          return (
            <span key={column}>
              <i class="swatch" style={{ background: `var(${colour})` }} /> {t(word)}{" "}
              <strong>{typeof value === "number" && spec.formatValue(value)}</strong>
            </span>
          );
        })}
        {gaps.current.includes(true) && (
          <span>
            <i class="swatch gap" /> {t({ en: "No guard ran", zh: "防护未运行" })}
          </span>
        )}
        {time && <span class="push">{formatTime(time * 1000)}</span>}
      </figcaption>
    </figure>
  );
}

export function Charts(): VNode {
  const series = useResource<Series>("/api/series", { on: ACTION_EVENTS, everyMs: 2000 });
  const hint = t({ en: "Drag across a range to list its actions.", zh: "拖选一段时间即可列出其中的操作。" });
  return (
    <div class="sided">
      {[VERDICTS, LATENCY].map((spec) => (
        <Panel
          key={t(spec.title)}
          title={t(spec.title)}
          hint={spec.stacked && <span class="wide-only">{hint}</span>}
          flush
        >
          <Loaded from={series}>{(data) => <Chart spec={spec} series={data} />}</Loaded>
        </Panel>
      ))}
    </div>
  );
}
