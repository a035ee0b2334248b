import { Document, isScalar, visit } from "yaml";
import { makeVisible } from "#model/language.ts";
import type { Pack } from "#model/policy/pack.ts";

/** YAML in which an agent's text stays one quoted value, with nothing in it that cannot be seen. */
export function packText(pack: Pack): string {
  const document = new Document(pack, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
    Scalar(_, scalar) {
      if (typeof scalar.value === "string" && !/^[\w./-]*$/.test(scalar.value)) scalar.type = "QUOTE_DOUBLE";
    },
  });
  const text = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false });
  return text.replace(/[^ -~\n]/gu, (char) =>
    makeVisible(char) === char && !/\s/.test(char) ? char : `\\U${char.codePointAt(0)?.toString(16).padStart(8, "0")}`,
  );
}
