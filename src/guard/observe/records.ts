import { yaml } from "#guard/lazy-yaml.ts";
import { plainValue } from "./addresses.ts";

/** Longer YAML would stall the gateway, so none of it vouches. JSON is cheap to read. */
const LONGEST_YAML = 100_000;
const PYTHON_STRINGS = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"/gs;

/** A structured result, parted into what its system vouches for and what anyone could have typed. */
export interface Records {
  /** Whole values of the trusted fields, in their plain spelling. */
  values: Set<string>;
  /** The other strings, in lower case, a line each. */
  prose: string;
}

/**
 * Reads JSON, YAML or a Python literal. Only the structure says what is a field, so text that imitates one inside
 * a string stays prose. With no `fields`, the items of a plain list vouch. What does not parse vouches for nothing.
 */
export function readRecords(text: string, fields: string[]): Records {
  const values = new Set<string>();
  const prose: string[] = [];
  const take = (scalar: string, vouches: boolean): void => {
    if (vouches) values.add(plainValue(scalar));
    // A name can be a whole sentence, and a bare number beside an id is a size or a count.
    if (vouches ? scalar.split(/\s+/, 4).length > 3 : !/^[\d.]{1,6}$/.test(scalar)) prose.push(scalar);
  };
  const visit = (value: unknown, vouches: boolean): void => {
    if (value === null || value === undefined) return;
    if (typeof value !== "object") take(String(value), vouches);
    else if (Array.isArray(value)) for (const item of value) visit(item, vouches);
    else {
      for (const [key, item] of Object.entries(value)) {
        take(key, vouches && fields.length > 0);
        visit(item, (vouches && fields.length > 0) || fields.includes(key));
      }
    }
  };
  try {
    const structure = structureOf(text.trim());
    visit(structure, fields.length === 0 && Array.isArray(structure));
    return { values, prose: prose.join("\n").toLowerCase() };
  } catch {
    return { values: new Set(), prose: text.toLowerCase() };
  }
}

function structureOf(text: string): unknown {
  const isLiteral = /^[[{]/.test(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.length > LONGEST_YAML) throw error;
  }
  // YAML reads a Python literal, but for the backslash, which there would not keep a quote from ending its string.
  const source = isLiteral ? text.replace(PYTHON_STRINGS, (string) => JSON.stringify(string.slice(1, -1))) : text;
  return yaml().parse(source, { schema: "failsafe", uniqueKeys: !isLiteral, logLevel: "error" });
}
