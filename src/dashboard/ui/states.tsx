import type { ComponentChildren, VNode } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { HttpError } from "#dashboard/data/http.ts";
import type { Resource } from "#dashboard/data/resource.ts";
import { t } from "#dashboard/text/language.ts";
import type { Tone } from "./badge.tsx";
import { Icon } from "./icon.tsx";
import { Text } from "./text.tsx";

export function Loading(): VNode {
  return (
    <p class="state loading" role="status">
      {t({ en: "Loading…", zh: "加载中…" })}
    </p>
  );
}

/** Says what is missing (`title`) and what to do (`children`). */
export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="state">
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}

export function explain(error: Error): string {
  if (error instanceof HttpError) return error.message;
  return t({ en: "The guard's server cannot be reached.", zh: "无法连接防护服务器。" });
}

export function Failure({ error, retry }: { error: Error; retry?: () => void }): VNode {
  return (
    <div class="state" role="alert">
      <strong>{t({ en: "This could not be loaded", zh: "加载失败" })}</strong>
      <Text>{explain(error)}</Text>
      {retry && (
        <button type="button" onClick={retry}>
          {t({ en: "Try again", zh: "重试" })}
        </button>
      )}
    </div>
  );
}

/** Draws a resource's data, or its loading or error state. */
export function Loaded<T>({ from, children }: { from: Resource<T>; children: (data: T) => ComponentChildren }): VNode {
  if (from.data !== undefined) return <>{children(from.data)}</>;
  return from.error ? <Failure error={from.error} retry={from.reload} /> : <Loading />;
}

/** Keeps one broken record from blanking what is around it. */
export function Boundary({ children }: { children: ComponentChildren }): VNode {
  const [error] = useErrorBoundary((caught) => console.error(caught));
  if (!error) return <>{children}</>;
  return (
    <span class="broken muted cut" role="alert">
      {t({ en: "This could not be shown: ", zh: "无法显示此内容：" })}
      <Text>{String(error)}</Text>
    </span>
  );
}

/** A line that stands out from the page. */
export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return (
    <div class="notice" data-tone={tone}>
      <Icon name={tone === "accent" || tone === "neutral" ? "info" : tone} />
      <div>{children}</div>
    </div>
  );
}
