import "uplot/dist/uPlot.min.css";
import uPlot from "uplot";

export interface Line {
  /** A colour token, such as `--accent`. */
  colour: string;
  shape: "bars" | "dots";
}

export interface PlotSpec {
  lines: Line[];
  /** For values that span powers of ten. */
  logarithmic?: boolean;
  formatValue(value: number): string;
  /** The bucket under the pointer, or undefined once it leaves. */
  onPoint(index: number | undefined): void;
  /** A dragged range, in seconds since 1970. */
  onRange(from: number, to: number): void;
}

export const PLOT_HEIGHT = 140;
const POWERS = Array.from({ length: 8 }, (_, exponent) => 10 ** exponent);

/** A canvas knows no tokens, so the element's own colour is set to one and read back. */
function resolve(token: string, element: HTMLElement): string {
  element.style.color = `var(${token})`;
  return getComputedStyle(element).color;
}

/** Shades the buckets in which no guard ran, so that a gap never reads as zero. */
function shadeGaps(plot: uPlot, gaps: () => boolean[], colour: string): void {
  const { ctx, bbox, data } = plot;
  const width = bbox.width / data[0].length;
  ctx.save();
  ctx.beginPath();
  gaps().forEach((isGap, index) => {
    if (isGap) ctx.rect(bbox.left + index * width, bbox.top, width, bbox.height);
  });
  ctx.clip();
  ctx.beginPath();
  for (let x = -bbox.height; x < bbox.width; x += 8 * devicePixelRatio) {
    ctx.moveTo(bbox.left + x, bbox.top + bbox.height);
    ctx.lineTo(bbox.left + x + bbox.height, bbox.top);
  }
  ctx.strokeStyle = colour;
  ctx.lineWidth = devicePixelRatio;
  ctx.stroke();
  ctx.restore();
}

/** A time series whose x values are the middles of equal buckets. */
export function createPlot(element: HTMLElement, spec: PlotSpec, gaps: () => boolean[], locale: string): uPlot {
  const [muted, line] = [resolve("--muted", element), resolve("--line", element)];
  const axis = { stroke: muted, font: `11px ${getComputedStyle(element).fontFamily}`, ticks: { show: false } };
  const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  const options: uPlot.Options = {
    width: element.clientWidth,
    height: PLOT_HEIGHT,
    padding: [8, 12, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 4 } },
    scales: {
      x: {
        range: ({ data: [times] }, min, max) => {
          const half = ((times[1] ?? min) - min) / 2;
          return [min - half, max + half];
        },
      },
      y: spec.logarithmic
        ? { distr: 3, range: (_plot, min, max) => uPlot.rangeLog(min || 10, max || 1000, 10, true) }
        : { range: (_plot, _min, max) => [0, Math.max(1, max * 1.05)] },
    },
    axes: [
      {
        ...axis,
        size: 24,
        space: 70,
        grid: { show: false },
        incrs: [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map((minutes) => minutes * 60),
        values: (_plot, ticks) => ticks.map((seconds) => new Date(seconds * 1000).toLocaleTimeString(locale, clock)),
      },
      {
        ...axis,
        size: 52,
        space: 28,
        grid: { stroke: line, width: 1 },
        incrs: POWERS.flatMap((power) => [power, 2 * power, 5 * power]),
        ...(spec.logarithmic && {
          splits: (_plot, _axis, min, max) => POWERS.filter((power) => power >= min && power <= max),
        }),
        values: (_plot, ticks) => ticks.map((tick) => (tick === null ? null : spec.formatValue(tick))),
      },
    ],
    series: [
      {},
      ...spec.lines.map(({ colour, shape }): uPlot.Series => {
        const paint = resolve(colour, element);
        if (shape === "dots") return { paths: () => null, points: { show: true, size: 4, width: 0, fill: paint } };
        return { fill: paint, width: 0, paths: uPlot.paths.bars?.({ size: [0.8] }), points: { show: false } };
      }),
    ],
    hooks: {
      drawAxes: [(plot) => shadeGaps(plot, gaps, line)],
      setCursor: [(plot) => spec.onPoint(plot.cursor.idx ?? undefined)],
      setSelect: [
        (plot) => {
          const { left, width } = plot.select;
          if (width > 0) spec.onRange(plot.posToVal(left, "x"), plot.posToVal(left + width, "x"));
        },
      ],
    },
  };
  return new uPlot(options, undefined, element);
}
