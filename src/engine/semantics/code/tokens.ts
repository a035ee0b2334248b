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

interface Start {
  first: RegExp;
  /** Nothing for what is skipped. */
  kind: Token["kind"] | undefined;
  pattern: RegExp;
}

const SPACE = 32;
const NOTHING: Start[] = [];

/**
 * For each ASCII character, the tokens that it may start, in order. Any other character is a mark by itself.
 * One pattern for all of them would take several times as long.
 */
function grammar(comment: string, string: string, stringStart: RegExp, letter = "\\w"): Start[][] {
  const starts: Start[] = [
    { first: /[\t\r\\#/]/, kind: undefined, pattern: new RegExp(`[\\t\\r]+|\\\\\\n|${comment}`, "y") },
    { first: stringStart, kind: "string", pattern: new RegExp(string, "y") },
    { first: /[A-Za-z_$]/, kind: "name", pattern: new RegExp(`[A-Za-z_$]${letter}*`, "y") },
    { first: /\d/, kind: "literal", pattern: /\d[\w.]*/y },
    { first: /\n/, kind: "line", pattern: /\n[ \t]*/y },
    { first: /[-=:!<>+?]/, kind: "mark", pattern: /=>|->|::|[=!<>]=+|\+=|\?\./y },
  ];
  return Array.from({ length: 128 }, (_, code) => starts.filter(({ first }) => first.test(String.fromCharCode(code))));
}

const GRAMMARS: Record<string, Start[][]> = {
  python: grammar(
    "#.*",
    `[rRbBuUfFtT]{0,2}(?:${tripled('"')}|${tripled("'")}|${quoted('"')}|${quoted("'")})`,
    /["'rbuft]/i,
  ),
  javascript: grammar(
    "//.*|/\\*[^]*?(?:\\*/|$)|#!.*",
    `${quoted('"')}|${quoted("'")}|${quoted("`", "")}`,
    /["'`]/,
    "[\\w$]",
  ),
};
/** Perl, Ruby, PHP and Lua are near enough to each other for finding calls. */
const OTHER_GRAMMAR = grammar(
  "#.*",
  `${quoted('"', "")}|${quoted("'", "")}|${quoted("`", "")}|(?:%x|qx)[({][^)}]*.?`,
  /["'`%q]/,
);
const REGEX_LITERAL = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,100}\]){1,200}\//y;

/** Splits code into tokens, without its comments. */
export function tokenise(code: string, language: string): Token[] {
  const starts = GRAMMARS[language] ?? OTHER_GRAMMAR;
  const tokens: Token[] = [];
  for (let pos = 0, end = 1; pos < code.length; pos = end++) {
    const first = code.charCodeAt(pos);
    if (first === SPACE) continue;
    let kind: Token["kind"] | undefined = "mark";
    for (const start of starts[first] ?? NOTHING) {
      start.pattern.lastIndex = pos;
      if (!start.pattern.test(code)) continue;
      kind = start.kind;
      end = start.pattern.lastIndex;
      break;
    }
    if (!kind) continue;
    let text = code.slice(pos, end);
    if (text === "/" && language !== "python" && startsValue(tokens.at(-1))) {
      REGEX_LITERAL.lastIndex = pos;
      if (REGEX_LITERAL.test(code)) [kind, text, end] = ["literal", "0", REGEX_LITERAL.lastIndex];
    }
    tokens.push({ kind, text, pos, end });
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
