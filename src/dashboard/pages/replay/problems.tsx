import type { VNode } from "preact";
import { t } from "#dashboard/text/language.ts";
import { Notice } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Problem } from "#model/api.ts";

/** Why a pack was not tried. A fault without a file lies in the pasted text. */
export function Problems({ problems }: { problems: Problem[] }): VNode {
  return (
    <Notice tone="block">
      <div role="alert">
        {problems.map(({ file, line, message }) => (
          <p key={`${line} ${message}`}>
            <strong>
              {line ? t({ en: "Line {line}: ", zh: "第 {line} 行：" }, { line }) : file && <Text>{`${file}: `}</Text>}
            </strong>
            <Text>{message}</Text>
          </p>
        ))}
      </div>
    </Notice>
  );
}
