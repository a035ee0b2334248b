import type { VNode } from "preact";
import { health } from "#dashboard/data/live.ts";
import { linkFailed } from "#dashboard/data/sign-in.ts";
import { t } from "#dashboard/text/language.ts";
import { CodeBlock } from "#dashboard/ui/copy.tsx";
import { Notice } from "#dashboard/ui/states.tsx";
import { PRODUCT } from "#model/product.ts";

export function SignIn(): VNode {
  return (
    <main class="sign-in panel padded stack">
      <h1>{t({ en: "Sign in to {PRODUCT}", zh: "登录 {PRODUCT}" }, { PRODUCT })}</h1>
      {linkFailed.value && (
        <Notice tone="ask">
          {t({ en: "That link was already used or has expired.", zh: "该链接已被使用或已过期。" })}
        </Notice>
      )}
      <p>
        {t({
          en: "The record holds private data. On the machine where the guard runs, this command gives you a one-time link:",
          zh: "记录中含有私人数据。请在运行防护的机器上执行以下命令，获取一次性登录链接：",
        })}
      </p>
      <CodeBlock text={`${health.value?.command ?? PRODUCT} open`} />
      <p class="muted">{t({ en: "This browser then stays signed in.", zh: "之后此浏览器将保持登录。" })}</p>
    </main>
  );
}
