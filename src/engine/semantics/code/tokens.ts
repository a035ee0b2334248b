export interface Token {
  /** A `literal` is a number or a regular expression. */
  kind: "name" | "string" | "literal" | "mark" | "line";
  /** For a string, its source with prefix and quotes. For a line break, the indentation after it too. */
  text: string;
  pos: number;
  end: number;
}

/** An unclosed string ends with its line or the text, so that no quote is scanned from twice. */
const quoted = (quote: string, stop = "\\n"): string => `${quote}(?:[^${quote}\\\\${stop}]+|\\\\[^])*${quote}?`;
const tripled = (quote: string): string =>
  `${quote}{3}(?:[^${quote}\\\\]+|\\\\[^]|${quote}(?!${quote}{2}))*(?:${quote}{3})?`;

function grammar(comment: string, string: string, letter = "\\w"): RegExp {
  const mark = "=>|->|::|[=!<>]=+|\\+=|\\?\\.|[^]";
  return new RegExp(
    `[ \\t\\r]+|\\\\\\n|${comment}|(${string})|([A-Za-z_$]${letter}*)|(\\d[\\w.]*)|(\\n[ \\t]*)|(${mark})`,
    "y",
  );
}

const GRAMMARS: Record<string, RegExp> = {
  python: grammar("#.*", `[rRbBuUfFtT]{0,2}(?:${tripled('"')}|${tripled("'")}|${quoted('"')}|${quoted("'")})`),
  javascript: grammar("//.*|/\\*[^]*?(?:\\*/|$)|#!.*", `${quoted('"')}|${quoted("'")}|${quoted("`", "")}`, "[\\w$]"),
};
/** Perl, Ruby, PHP and Lua are near enough to each other for finding calls. */
const OTHER_GRAMMAR = grammar("#.*", `${quoted('"', "")}|${quoted("'", "")}|${quoted("`", "")}|(?:%x|qx)[({][^)}]*.?`);
const REGEX_LITERAL = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,100}\]){1,200}\//y;

/** Splits code into tokens, without its comments. */
export function tokenise(code: string, language: string): Token[] {
  const pattern = GRAMMARS[language] ?? OTHER_GRAMMAR;
  const tokens: Token[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(code); match; match = pattern.exec(code)) {
    let text = match[0];
    let kind: Token["kind"] | "" | undefined = match[2]
      ? "name"
      : match[5]
        ? "mark"
        : match[4]
          ? "line"
          : match[1]
            ? "string"
            : match[3] && "literal";
    if (!kind) continue;
    if (text === "/" && language !== "python" && startsValue(tokens.at(-1))) {
      REGEX_LITERAL.lastIndex = match.index;
      if (REGEX_LITERAL.test(code)) [kind, text, pattern.lastIndex] = ["literal", "0", REGEX_LITERAL.lastIndex];
    }
    tokens.push({ kind, text, pos: match.index, end: pattern.lastIndex });
  }
  return tokens;
}

function startsValue(previous: Token | undefined): boolean {
  if (previous?.kind === "mark") return !/^[)\]}+-]/.test(previous.text);
  return !previous || previous.kind === "line" || previous.text === "return";
}

/** For each opening bracket of a Python comprehension, by index, the index of its first `for`. */
export function comprehensionsIn(tokens: Token[]): Map<number, number> {
  const loops = new Map<number, number>();
  const open: number[] = [];
  tokens.forEach(({ kind, text }, index) => {
    if (kind === "mark" && "([{".includes(text)) open.push(index);
    else if (kind === "mark" && ")]}".includes(text)) open.pop();
    else if (text === "for" && open.length > 0) loops.getOrInsert(open.at(-1) ?? 0, index);
  });
  return loops;
}
