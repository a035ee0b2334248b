import type { Database } from "./database.ts";
import type { Kind } from "./schema.ts";
import { bitOf, type Clue, countPieces, type Facet, facetClue, hashPiece, SIGNATURE_BITS } from "./signature.ts";

/**
 * A shelf holds the signatures of this many pieces of text, turned on their side: one row, a slice, for each bit.
 * A search reads only the slices of its own bits. Texts that wait for a shelf are few enough to be read whole.
 */
const SHELF_PIECES = 14_000;

export interface Shelf {
  id: number;
  /** The first and last line numbers that it covers. */
  first: number;
  last: number;
}

interface Loose {
  seq: number;
  text: string;
  kind: number;
  session: string;
}

/** Stores the texts of new actions, and shelves those that wait once there are enough. */
export function addTexts(database: Database, texts: Map<number, string>): void {
  if (texts.size === 0) return;
  let pieces = 0;
  for (const [seq, text] of texts) {
    database.run("INSERT INTO texts VALUES (?, ?)", seq, text);
    pieces += countPieces(Buffer.byteLength(text));
  }
  const [loose = 0] = database.column<number>("UPDATE meta SET loose = loose + ? RETURNING loose", pieces);
  if (loose >= SHELF_PIECES) shelve(database, loose);
}

/** The shelf that covers a line, unless the line is past the last shelf. */
export function shelfAt(database: Database, seq: number): Shelf | undefined {
  return database.get("SELECT id, first, last FROM shelves WHERE last >= ? ORDER BY last LIMIT 1", seq);
}

/** The first line past the last shelf. */
export function firstLoose(database: Database): number {
  return database.column<number>("SELECT coalesce((SELECT max(last) + 1 FROM shelves), base) FROM meta")[0] as number;
}

/** The actions on a shelf that may match, newest first: each has some piece for every clue. */
export function candidatesOn(database: Database, shelf: Shelf, clues: Clue[]): number[] {
  const marked: Uint32Array[] = [];
  for (const clue of clues) {
    const pieces = piecesWith(database, shelf, clue);
    if (!pieces) return [];
    marked.push(pieces);
  }
  const owners = wordsIn(database, "SELECT owners FROM shelves WHERE id = ?", shelf.id) as Uint32Array;
  let survivors: number[] | undefined;
  for (const pieces of marked) survivors = ownersOf(pieces, owners, survivors);
  return (survivors ?? []).map((offset) => shelf.first + offset).reverse();
}

/** One bit for each piece that has all of a clue's bits, or nothing where none does. */
function piecesWith(database: Database, { id }: Shelf, clue: Clue): Uint32Array | undefined {
  let pieces: Uint32Array | undefined;
  for (const hash of clue) {
    const slice = wordsIn(database, "SELECT pieces FROM slices WHERE id = ?", sliceId(id, bitOf(hash, saltOf(id))));
    if (!slice) return undefined;
    pieces ??= slice;
    let any = 0;
    for (let at = 0; at < slice.length; at++) any |= (pieces[at] as number) &= slice[at] as number;
    if (any === 0) return undefined;
  }
  return pieces;
}

/** The distinct owners of the marked pieces, in order, but only those `among` where that is given. */
function ownersOf(pieces: Uint32Array, owners: Uint32Array, among: number[] | undefined): number[] {
  const found: number[] = [];
  for (let at = 0, next = 0, previous = -1; at < pieces.length; at++) {
    for (let bits = (pieces[at] as number) | 0; bits !== 0; bits &= bits - 1) {
      const owner = owners[at * 32 + 31 - Math.clz32(bits & -bits)] as number;
      while (among && next < among.length && (among[next] as number) < owner) next++;
      if (owner !== previous && (!among || among[next] === owner)) found.push(owner);
      previous = owner;
    }
  }
  return found;
}

function shelve(database: Database, pieces: number): void {
  const first = firstLoose(database);
  const [id = 0] = database.column<number>("SELECT coalesce(max(id), 0) + 1 FROM shelves");
  const loose = database.all<Loose>(
    `SELECT seq, text, kind, key AS session FROM texts JOIN actions USING (seq) JOIN sessions ON sessions.id = session
     WHERE seq >= ? ORDER BY seq`,
    first,
  );
  const [width, salt] = [Math.ceil(pieces / 32), saltOf(id)];
  // The signatures of 32 pieces lie together while they are marked, which keeps the marking in the nearest cache.
  const marks = new Uint32Array(width * SIGNATURE_BITS);
  const owners = new Uint32Array(pieces);
  const clues = new Map<number | string, Clue>();
  let piece = 0;
  const mark = (hash: number): void => {
    (marks[(piece >>> 5) * SIGNATURE_BITS + bitOf(hash, salt)] as number) |= 1 << (piece & 31);
  };
  for (const { seq, text, kind, session } of loose) {
    for (const hash of clues.getOrInsertComputed(kind, () => facetClue(facetsOf(database, kind)))) mark(hash);
    for (const hash of clues.getOrInsertComputed(session, () => facetClue([`session:${session}`]))) mark(hash);
    const bytes = Buffer.from(text);
    for (let part = 0, parts = countPieces(bytes.length); part < parts; part++) {
      hashPiece(bytes, part, mark);
      owners[piece++] = seq - first;
    }
  }
  const slice = new Uint32Array(width);
  for (let bit = 0; bit < SIGNATURE_BITS; bit++) {
    for (let at = 0; at < width; at++) slice[at] = marks[at * SIGNATURE_BITS + bit] as number;
    if (slice.some(Boolean)) database.run("INSERT INTO slices VALUES (?, ?)", sliceId(id, bit), slice);
  }
  database.run("INSERT INTO shelves VALUES (?, ?, ?, ?)", id, first, loose.at(-1)?.seq ?? first, owners);
  database.run("UPDATE meta SET loose = 0");
}

function facetsOf(database: Database, id: number): Facet[] {
  const { verdict, would, tool, agent, principal, rules } = database.get(
    "SELECT * FROM kinds WHERE id = ?",
    id,
  ) as Kind;
  const byRule = JSON.parse(rules).map((rule: string) => `rule:${rule}`);
  return [`verdict:${would ?? verdict}`, `tool:${tool}`, `agent:${agent}`, `principal:${principal}`, ...byRule];
}

function wordsIn(database: Database, sql: string, id: number): Uint32Array | undefined {
  const [bytes] = database.column<Uint8Array>(sql, id);
  return bytes && new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

const sliceId = (shelf: number, bit: number): number => shelf * SIGNATURE_BITS + bit;
const saltOf = (shelf: number): number => Math.imul(shelf, 0x2c1b3c6d);
